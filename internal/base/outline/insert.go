package outline

import (
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// insert puts a rule in the place of a node, which becomes its "else".
func (s *source) insert(r rule, v *span) splice {
	switch {
	case v == nil:
	case itemOf(v) != nil:
		return s.insertItem(r, itemOf(v))
	case v.Kind == document.Scalar && v.flow:
		return s.insertBraces(r, v)
	case v.Kind == document.Scalar:
		return s.insertBlock(r, v)
	case isUsual(v):
		return s.insertOuter(r, v)
	}
	return splice{}
}

// insertItem adds an item to a list, before another and its comments.
func (s *source) insertItem(r rule, next *span) splice {
	list := next.parent
	st := s.styleNear(next.start, list.flow, func(m *span) bool { return m.parent == list || len(list.children) == 1 && m.flow == list.flow })
	if r.entries == "" || list.flow {
		r = s.restyled(r, st)
	}
	indent := s.indent(next.lead)
	dash, margin, comma := "", indent, ","
	if !list.flow {
		dash, comma = s.punctuation(next.lead, next.start), ""
		if strings.Contains(dash, "&") {
			dash = "- "
		}
		if !r.flow || strings.Contains(dash, "\n") {
			margin = strings.Repeat(" ", len(indent+dash)-strings.LastIndexByte(indent+dash, '\n')-1)
		}
	}
	text := dash + reindent(r.opening+r.entries+r.closing, r.margin, margin)
	if !s.startsLine(next.lead) {
		separator := ", "
		if len(list.children) > 1 {
			separator = s.punctuation(list.children[0].end, list.children[1].lead)
		}
		return splice{next.lead, next.lead, text + separator}
	}
	text = r.commentLines(indent) + indent + text + comma + r.beside + "\n"
	if s.isSpaced(list) {
		text += "\n"
	}
	return splice{s.above(next.lead), s.above(next.lead), text}
}

// insertBraces turns a name within brackets into a condition.
func (s *source) insertBraces(r rule, name *span) splice {
	r = s.restyled(r, s.styleNear(name.start, true, func(m *span) bool { return m.flow }))
	head := r.opening + r.entries + r.between + r.key("else") + r.colon
	return splice{name.start, name.end, reindent(head+s.text[name.start:name.end]+r.closing, r.margin, s.indent(name.start))}
}

// insertBlock turns a name into a condition with a line for each key.
func (s *source) insertBlock(r rule, name *span) splice {
	r = s.restyled(r, s.styleNear(name.start, false, func(m *span) bool { return !m.flow }))
	from, margin, text := s.lineStart(name.start), s.margin(name), ""
	if !s.startsLine(name.start) {
		from, margin, text = name.afterColon, strings.Repeat(" ", s.column(name.lead))+s.step(name.start), "\n"
	}
	text += r.commentLines(margin) + margin + reindent(r.entries, r.margin, margin) + r.beside + "\n"
	return splice{from, name.start, text + margin + r.key("else") + r.colon}
}

// insertOuter nests a condition that is not in a list one level deeper.
func (s *source) insertOuter(r rule, m *span) splice {
	st, _ := s.styleOf(m)
	r = s.restyled(r, st)
	from, to := firstOf(m).lead, m.entry("else").end
	margin, entries := st.margin, reindent(r.entries, r.margin, st.margin)
	if m.flow {
		inner := st.opening + s.text[from:to] + st.closing
		if strings.Contains(st.between, "\n") {
			inner = reindent(inner, margin, s.indent(m.entry("else").lead))
		}
		return splice{from, to, entries + st.between + st.key("else") + st.colon + inner}
	}
	from = s.above(from)
	inner := reindent("\n"+s.text[from:to], margin, margin+s.step(from))
	return splice{from, to, r.commentLines(margin) + margin + entries + r.beside + "\n" + margin + st.key("else") + ":" + inner}
}
