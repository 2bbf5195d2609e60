package planning

import (
	"math/bits"
	"slices"
)

// checkReach refuses a goal that has no plan in any world. The world may make
// any sensed fact true, but only a step can do a deed.
func (d *design) checkReach(g *goal) error {
	missing := g.until
	for _, a := range d.actions {
		missing = missing.without(a.gives)
	}
	switch {
	case missing != claims{}:
		return g.at.Errorf("no action can reach the goal %s: none gives %s", g.name, d.firstOf(missing))
	case len(g.steps) == 0:
		return g.at.Errorf("no action can reach the goal %s: each that helps needs it to be reached already, or undoes a part of it", g.name)
	case !slices.ContainsFunc(g.steps, func(s step) bool { return s.before.yes&d.deeds == 0 }):
		return g.at.Errorf("no action can reach the goal %s in %d steps: nothing leads to the deed %s",
			g.name, maxPlan, d.firstOf(claims{yes: g.steps[len(g.steps)-1].before.yes & d.deeds}))
	}
	return nil
}

func (d *design) firstOf(c claims) string {
	fact := bits.TrailingZeros64(c.facts())
	if c.no>>fact&1 != 0 {
		return "not " + d.facts[fact].name
	}
	return d.facts[fact].name
}

func (d *design) warnOfUnused() {
	var facts, actions uint64
	for _, g := range d.goals {
		facts |= g.until.facts()
		for first, s := range g.steps {
			if s.before.yes&d.deeds != 0 {
				continue
			}
			for at := first; at != none; at = g.steps[at].following {
				actions |= 1 << g.steps[at].action
			}
		}
	}
	for i, a := range d.actions {
		if facts |= a.needs.and(a.toStart).and(a.gives).facts(); actions>>i&1 == 0 {
			d.warnings = append(d.warnings, a.at.Sprintf("the action %s is part of no plan", a.name))
		}
	}
	for i, f := range d.facts {
		if facts>>i&1 == 0 {
			d.warnings = append(d.warnings, f.at.Sprintf("no goal or action mentions the fact %s", f.name))
		}
	}
}
