package outline

import (
	"slices"
	"strings"
)

// rewrite replaces the whole value that a node starts, for a layout that allows no smaller edit.
func (s *source) rewrite(v *span, n *Node) splice {
	if v == nil {
		return splice{}
	}
	part := (&Outline{Root: n}).Clone()
	part.dropComments()
	st := s.styleNear(v.start, v.flow, func(*span) bool { return true })
	var w writer
	switch indent := strings.Repeat(" ", s.column(v.lead)); {
	case v.parent == nil:
		return s.rewriteTop(v, part.Root, st)
	case v.flow:
		return splice{v.start, v.end, s.inline(n, st)}
	case v.isItem():
		w.items(indent, part.Root)
		return splice{v.lead, v.parent.end, strings.TrimSpace(w.String())}
	default:
		w.branch(indent, indent+s.step(v.start), s.text[v.lead:v.keyEnd], part.Root)
		return splice{v.lead, v.end, strings.TrimSpace(w.String())}
	}
}

// rewriteTop replaces the condition at the top of a file, and keeps the keys beside it.
func (s *source) rewriteTop(top *span, root *Node, st style) splice {
	if top.entry("if") == nil || len(top.children) < 2 {
		return splice{}
	}
	written := st.key("first") + ": [" + s.inline(root, st) + "]"
	if root.IsCondition() && !top.flow {
		var w writer
		w.body(s.margin(top), root, Notes{})
		written = strings.TrimSpace(w.String())
	}
	endOf := func(entry *span) int {
		if top.flow {
			return entry.end
		}
		return s.lineEnd(entry.end) // with its comment
	}
	var entries []string
	for _, entry := range top.children {
		if entry == top.entry("if") {
			entries = append(entries, written)
		} else if !slices.Contains([]*span{top.entry("then"), top.entry("else")}, entry) {
			entries = append(entries, s.text[entry.lead:endOf(entry)])
		}
	}
	end := endOf(top.children[len(top.children)-1])
	return splice{top.children[0].lead, end, strings.Join(entries, s.punctuation(top.children[0].end, top.children[1].lead))}
}

func (o *Outline) dropComments() {
	o.Header, o.Footer, o.Format, o.Section = nil, nil, Notes{}, Notes{}
	o.Walk(func(place **Node) { (*place).Key, (*place).Own = Notes{}, Notes{} })
}
