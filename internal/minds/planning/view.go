package planning

import (
	"math/bits"

	"github.com/npc-emotion-lab/genie/internal/base/formula"
)

// A view is the world during one decision. It tests a fact only if asked, and only once.
type view struct {
	facts         []fact
	senses, genes []float64
	tested, held  uint64
}

// broken returns the first fact that is not as claimed, or none.
func (v *view) broken(c claims) int {
	for rest := c.facts(); rest != 0; rest &= rest - 1 {
		fact, bit := bits.TrailingZeros64(rest), rest&-rest
		if v.tested&bit == 0 {
			if v.tested |= bit; v.is(v.facts[fact].test) {
				v.held |= bit
			}
		}
		if (v.held^c.yes)&bit != 0 {
			return fact
		}
	}
	return none
}

func (v *view) meets(c claims) bool { return v.broken(c) == none }

func (v *view) is(e *formula.Expr) bool {
	switch e.Op {
	case formula.And:
		return v.is(e.Left) && v.is(e.Right)
	case formula.Or:
		return v.is(e.Left) || v.is(e.Right)
	case formula.Not:
		return !v.is(e.Left)
	}
	return e.Accepts&formula.OutcomeOf(v.value(e.Left), v.value(e.Right)) != 0
}

// value reads the senses and the genes where they lie, so that a mind needs no copy of them.
func (v *view) value(e *formula.Expr) float64 {
	switch {
	case e.Op == formula.Number:
		return e.Number
	case e.Op != formula.Input:
		return e.Op.Apply(v.value(e.Left), v.value(e.Right))
	case e.Input < len(v.senses):
		return v.senses[e.Input]
	}
	return v.genes[e.Input-len(v.senses)]
}
