package outline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A rule is a condition and its "then", on the way into a text.
type rule struct {
	style
	node     *Node
	entries  string   // as they were written; "" for a new rule
	above    string   // whole lines of comments
	beside   string   // the comment that ends its last line
	comments []string // all that it takes along
}

var besidePattern = regexp.MustCompile(`\A[ \t]*,?([ \t]+#.*)`)

// isUsual reports whether a condition's keys stand together, with any "else" last.
func isUsual(m *span) bool {
	if m == nil {
		return false
	}
	test, then := slices.Index(m.children, m.entry("if")), slices.Index(m.children, m.entry("then"))
	otherwise := slices.Index(m.children, m.entry("else"))
	return min(test, then) >= 0 && max(test-then, then-test) == 1 && (otherwise == max(test, then)+1 || otherwise < 0 && m.isItem())
}

// firstOf returns the first of a condition's own entries. At the top of a file, others may come before.
func firstOf(m *span) *span {
	return m.children[min(slices.Index(m.children, m.entry("if")), slices.Index(m.children, m.entry("then")))]
}

// leadOf returns where a condition starts, with its dash or its brace.
func leadOf(m *span) int {
	switch {
	case m.isItem():
		return m.lead
	case m.parent == nil:
		return firstOf(m).lead
	}
	return m.start
}

// lift copies a usual condition's rule from the text, with its comments.
func (s *source) lift(m *span) (r rule) {
	r.style, _ = s.styleOf(m)
	lead, end := leadOf(m), max(m.entry("if").end, m.entry("then").end)
	r.entries = s.text[firstOf(m).lead:end]
	if m.entry("else") == nil {
		end = m.end
	}
	if match := besidePattern.FindStringSubmatch(s.text[end:]); match != nil {
		r.beside, end = match[1], s.lineEnd(end)
	}
	r.above = s.text[s.above(lead):s.lineStart(lead)]
	r.comments = s.commentsIn(s.above(lead), end)
	return r
}

// restyled writes a rule afresh, if it is new or if its text cannot stand where the style is used.
func (s *source) restyled(r rule, st style) rule {
	if r.entries != "" && r.flow == st.flow {
		return r
	}
	r.style = st
	r.entries = st.ifKey + st.colon + s.quoted(r.node.Text, st.testQuote) + st.between + st.thenKey + st.colon + s.inline(r.node.Then, st)
	return r
}

// inline writes a node on one line.
func (s *source) inline(n *Node, st style) string {
	if !n.IsCondition() {
		return s.quoted(n.Text, st.nameQuote)
	}
	return "{" + st.ifKey + ": " + s.quoted(n.Text, st.testQuote) + ", " +
		st.thenKey + ": " + s.inline(n.Then, st) + ", " + st.key("else") + ": " + s.inline(n.Else, st) + "}"
}

// commentLines returns the comments above the rule, at an indentation.
func (r rule) commentLines(indent string) string {
	own := r.above[:len(r.above)-len(strings.TrimLeft(r.above, " \t"))]
	return strings.TrimSuffix(reindent("\n"+r.above, own, indent)[1:], indent)
}

// isSpaced reports whether a blank line comes between every two items of a list.
func (s *source) isSpaced(list *span) bool {
	return len(list.children) > 1 && !slices.ContainsFunc(list.children[1:], func(item *span) bool {
		return !strings.HasSuffix(s.text[:s.above(item.lead)], "\n\n")
	})
}

// itemOf returns the item of a list that a node is, alone or after "else", or nil.
func itemOf(v *span) *span {
	if v.hasKey() && len(v.parent.Children) == 1 && v.parent.Get("else") != nil {
		v = v.parent
	}
	if v.isItem() {
		return v
	}
	return nil
}

// retext changes a condition's test, or a name.
func (s *source) retext(v *span, text string) splice {
	if v != nil && v.Kind == document.Map {
		v = v.entry("if")
	}
	if v == nil || v.Kind != document.Scalar {
		return splice{}
	}
	return splice{v.start, v.end, s.quoted(text, s.text[v.start])}
}
