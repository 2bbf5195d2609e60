package export

import (
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// trace follows a first decision, and lists the comparisons that it makes. One
// of them may be given the wrong answer, to see whether that matters.
func (t Tree) trace(at situation, wrong *formula.Expr) (action int, made []finding) {
	var holds func(*formula.Expr) bool
	holds = func(e *formula.Expr) bool {
		accepts := e.Accepts
		switch e.Op {
		case formula.Not:
			return !holds(e.Left)
		case formula.And:
			return holds(e.Left) && holds(e.Right)
		case formula.Or:
			return holds(e.Left) || holds(e.Right)
		case formula.Chance:
			accepts = formula.Less
		default:
		}
		outcome := t.outcome(at, e)
		made = append(made, finding{comparison: e, outcome: outcome})
		return (accepts&outcome != 0) != (e == wrong)
	}
	node := &t.Nodes[0]
	for node.Action == nil {
		if holds(node.condition) {
			node = &t.Nodes[node.Then]
		} else {
			node = &t.Nodes[node.Else]
		}
	}
	return *node.Action, made
}

// outcome sets a comparison's left side against its right, or a chance's draw against its probability.
func (t Tree) outcome(at situation, e *formula.Expr) formula.Outcomes {
	if e.Op == formula.Chance {
		return formula.OutcomeOf(random.At(random.Derive(at.seed), uint64(t.Draws+e.Draw)), e.Left.Value(at.inputs))
	}
	return formula.OutcomeOf(e.Left.Value(at.inputs), e.Right.Value(at.inputs))
}
