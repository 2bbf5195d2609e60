package planning

import (
	"math"
	"math/bits"

	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A step is a node in a goal's tree of plans: an action, and a link to the step that follows
// it. Which actions can lead to a goal does not depend on the world, so the tree is built
// once, backwards from the goal. It is stored in preorder, each step before those that
// prepare it.
type step struct {
	action    int
	following int     // the next step of the plan, or none
	remaining int     // how many steps follow
	end       int     // the position after all the steps that prepare this one
	before    factSet // what the rest of the plan needs, until this step has begun
	during    factSet // and from then on
}

// regress is goal regression: it adds a step for every action that gives a part of what is
// wanted, and recurses on what that step needs. It reports false if there are too many
// steps.
func (d *design) regress(g *goal, wanted factSet, following, remaining int) bool {
	for i := range d.actions {
		a := &d.actions[i]
		rest := wanted.without(a.gives)
		s := step{action: i, following: following, remaining: remaining, during: rest.and(a.needs)}
		s.before = s.during.and(a.toStart)
		if rest == wanted || !wanted.and(a.gives).isPossible() || !s.before.isPossible() || g.isRedundant(s) {
			continue
		}
		at := len(g.steps)
		g.steps = append(g.steps, s)
		if at == maxSteps || remaining+1 < maxPlan && !d.regress(g, s.before, at, remaining+1) {
			return false
		}
		g.steps[at].end = len(g.steps)
	}
	return true
}

// isRedundant reports whether a step needs all that a later one does, and so could be left out.
func (g *goal) isRedundant(s step) bool {
	for later := s.following; later != none; later = g.steps[later].following {
		if s.before.includes(g.steps[later].before) {
			return true
		}
	}
	return s.before.includes(g.until)
}

// search returns the first step of the cheapest plan that can start now, or none. It is a
// depth-first branch and bound. No cost is negative, so it skips the subtree of a plan that
// can already start, or that costs as much as the best so far.
func (m *mind) search(g *goal, v *worldState) (first int, cost float64) {
	var costs [maxPlan + 1]float64 // of the last so many steps of the plan in hand
	first, cost = none, math.Inf(1)
	seed := m.rng.Uint64()
	for at := 0; at < len(g.steps); {
		s := &g.steps[at]
		total := costs[s.remaining] + m.actionCost(s.action, v, seed)
		switch {
		case total >= cost:
			at = s.end
		case v.meets(s.before):
			first, cost = at, total
			at = s.end
		default:
			costs[s.remaining+1] = total
			at++
		}
	}
	return first, cost
}

// actionCost is an action's cost with random noise, which the seed keeps the same throughout
// one search. It is infinite for an action that was recently blocked.
func (m *mind) actionCost(action int, v *worldState, seed uint64) float64 {
	if m.blockedActions>>action&1 != 0 && float32(m.time) < m.retryAt[action] {
		return math.Inf(1)
	}
	if cost := v.value(m.actions[action].cost); cost > 0 {
		return float64(cost * (1 + float64(m.whim*random.At(seed, uint64(action)))))
	}
	return 0
}

// A worldState is the facts during one decision. It is lazy: it tests a fact only if asked,
// and only once.
type worldState struct {
	facts         []fact
	senses, genes []float64
	tested, held  uint64
}

// firstUnmet returns the first fact that is not as c says, or none.
func (v *worldState) firstUnmet(c factSet) int {
	for rest := c.facts(); rest != 0; rest &= rest - 1 {
		fact, bit := bits.TrailingZeros64(rest), rest&-rest
		if v.tested&bit == 0 {
			v.tested |= bit
			if v.holds(v.facts[fact].test) {
				v.held |= bit
			}
		}
		if (v.held^c.yes)&bit != 0 {
			return fact
		}
	}
	return none
}

func (v *worldState) meets(c factSet) bool { return v.firstUnmet(c) == none }

func (v *worldState) holds(e *formula.Expr) bool {
	switch e.Op {
	case formula.And:
		return v.holds(e.Left) && v.holds(e.Right)
	case formula.Or:
		return v.holds(e.Left) || v.holds(e.Right)
	case formula.Not:
		return !v.holds(e.Left)
	}
	return e.Accepts&formula.OutcomeOf(v.value(e.Left), v.value(e.Right)) != 0
}

// value reads the senses and the genes where they lie, so that a mind needs no copy of them.
func (v *worldState) value(e *formula.Expr) float64 {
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
