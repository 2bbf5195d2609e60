package outline

import "github.com/npc-emotion-lab/genie/internal/base/document"

// remove puts a usual condition's "else" in its place.
func (s *source) remove(m *span) splice {
	otherwise, from := m.entry("else"), firstOf(m).lead
	if otherwise == nil {
		return s.removeItem(m)
	}
	st, _ := s.styleOf(m)
	value := s.text[otherwise.start:otherwise.end]
	isBlock := !otherwise.flow && len(otherwise.children) > 0
	hasOtherKeys := len(m.children) > 3 // "format" or "subtrees"
	switch {
	case m.isItem():
		return splice{from, otherwise.lead, ""}
	case hasOtherKeys && otherwise.Kind == document.List:
		return splice{from, otherwise.keyEnd, st.key("first")}
	case hasOtherKeys && m.flow && isUsual(otherwise):
		entries := s.text[firstOf(otherwise).lead:otherwise.entry("else").end]
		return splice{from, otherwise.end, reindent(entries, s.margin(otherwise), st.margin)}
	case hasOtherKeys && !isBlock:
		return splice{from, otherwise.end, st.key("first") + st.colon + "[" + value + "]"}
	case m.flow:
		return splice{m.start, m.end, reindent(value, s.indent(otherwise.start), st.margin)}
	case isBlock:
		lines := s.text[s.lineEnd(otherwise.lead):otherwise.end]
		return splice{s.lineStart(from), otherwise.end, reindent(lines, s.margin(otherwise), st.margin)[1:]}
	case m.hasKey():
		return splice{m.afterColon, otherwise.start, " "}
	}
	return splice{from, otherwise.start, ""}
}

func (s *source) removeItem(m *span) splice {
	for i, next := range m.parent.children[1:] {
		if m.parent.children[i] != m {
			continue
		}
		switch {
		case !s.startsLine(m.lead) || !s.startsLine(next.lead):
			return splice{m.lead, next.lead, ""}
		case s.isSpaced(m.parent):
			return splice{s.lineStart(m.lead), s.above(next.lead), ""}
		}
		return splice{s.lineStart(m.lead), s.lineEnd(m.end) + 1, ""}
	}
	return splice{}
}

// cut is remove for a rule that moves, and takes the comments above it.
func (s *source) cut(m *span) splice {
	edit, lead := s.remove(m), leadOf(m)
	if start := s.above(lead); edit != (splice{}) && start < edit.from {
		edit.from, edit.text = start, s.text[s.lineStart(lead):edit.from]+edit.text
	}
	return edit
}
