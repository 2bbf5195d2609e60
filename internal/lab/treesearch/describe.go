package treesearch

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/outline"
)

// Sentences says what each of a candidate's edits does. The names stand for the trees' files.
func Sentences(c, start *Candidate, names []string) (sentences []string) {
	for _, e := range c.Edits {
		original := start.Outlines[e.Tree]
		nodeOf := func(id int) *outline.Node {
			// A new rule has no line, so the next one that was there stands for it.
			for id < 0 {
				id = c.Edits[slices.IndexFunc(c.Edits, func(other Edit) bool { return other.Node == id || other.Node-1 == id && other.Kind == AddRule })].Before
			}
			return *find(original, id)
		}
		node := nodeOf(e.Node)
		var text string
		switch e.Kind {
		case SetThreshold, SetCondition:
			text = fmt.Sprintf(`change the condition "%s" to "%s"`, node.Text, e.Condition)
		case SetAction:
			text = fmt.Sprintf("change %s to %s", node.Text, e.Action)
		case AddRule:
			text = fmt.Sprintf(`add the rule "if %s then %s" before %s`, e.Condition, e.Action, nameOf(node)) + under(original, node)
		case RemoveRule:
			text = "remove " + nameOf(node)
		case MoveRule:
			text = fmt.Sprintf("move %s before %s, at line %d", nameOf(node), nameOf(nodeOf(e.Before)), nodeOf(e.Before).Line)
		}
		sentences = append(sentences, fmt.Sprintf("%s:%d: %s.", names[e.Tree], node.Line, text))
	}
	return sentences
}

func nameOf(n *outline.Node) string {
	if n.IsCondition() {
		return `the rule "if ` + n.Text + `"`
	}
	return n.Text
}

// under names the rule whose "then" a node is, since a rule that is added there applies only within that one.
func under(o *outline.Outline, n *outline.Node) (text string) {
	o.Walk(func(place **outline.Node) {
		if (*place).Then == n {
			text = ", within " + nameOf(*place)
		}
	})
	return text
}
