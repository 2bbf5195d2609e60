package dtree

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/formula"
)

// inspect finds dead branches, conditions that change nothing, and the emotions that the live
// conditions read. It uses interval analysis: it carries each input's possible range down the
// tree, so it also sees a branch that an earlier condition has ruled out. It may miss a dead
// branch, but never calls a live one dead.
func inspect(root *node, words Vocabulary) (warnings, emotions []string) {
	type finding struct {
		at   *node
		text string
	}
	var findings []finding
	isRead := make([]bool, len(words.inputs()))
	known := map[*node]*knowledge{root: startingKnowledge(words)}
	for _, n := range parentsFirst(root, func(n *node) (first, second *node) { return n.otherwise, n.then }) {
		here := known[n]
		if here == nil || n.condition == nil {
			continue
		}
		delete(known, n)
		ifTrue, ifFalse := here.split(n.condition)
		known[n.then] = join(known[n.then], ifTrue)
		known[n.otherwise] = join(known[n.otherwise], ifFalse)
		switch {
		case ifTrue == nil:
			findings = append(findings, finding{n, `is never true here, so its "then" is a dead branch`})
		case ifFalse == nil:
			findings = append(findings, finding{n, `is always true here, so its "else" is a dead branch`})
		case n.then == n.otherwise || n.then.condition == nil && n.otherwise.condition == nil && n.then.action == n.otherwise.action:
			findings = append(findings, finding{n, "changes nothing: both branches are the same"})
		}
		n.condition.Walk(func(e *formula.Expr) {
			if e.Op == formula.Compare && e.Right.Text == "" && e.Left.Input >= len(words.Senses) {
				findings = append(findings, finding{n, "tests " + e.Text + " by itself, which is true at any strength but 0; compare it with a number"})
			}
			if e.Op == formula.Input {
				isRead[e.Input] = true
			}
		})
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.at.place.Line, b.at.place.Line) })
	for _, f := range findings {
		warnings = append(warnings, f.at.place.Sprintf("%q %s", f.at.condition.Text, f.text))
	}
	for i, name := range words.Emotions {
		if isRead[len(words.Senses)+i] {
			emotions = append(emotions, name)
		}
	}
	return warnings, emotions
}
