package adapt

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Scenarios are the ways in which the player's skill can change.
var Scenarios = []string{"learning", "tiring", "step-up", "step-down", "steady"}

// A scenario says how far the skill is from the experiment's, at first and at
// last, in units of the change.
type scenario struct {
	name     string
	from, to float64
	sudden   bool
}

func scenariosNamed(names []string) ([]scenario, error) {
	var scenarios []scenario
	for _, name := range names {
		index := input.Index(Scenarios, name)
		if index < 0 {
			return nil, input.Errorf("%s", input.Unknown("scenario", name, Scenarios))
		}
		s := []scenario{{from: -1, to: 1}, {from: 1, to: -1}, {to: 1, sudden: true}, {to: -1, sudden: true}, {}}[index]
		if s.name = Scenarios[index]; !slices.Contains(scenarios, s) {
			scenarios = append(scenarios, s)
		}
	}
	return scenarios, nil
}

// skill returns the player's in an encounter, counted from 1.
func (l *lab) skill(s scenario, encounter int) float64 {
	within := func(offset float64) float64 {
		return min(max(l.experiment.Player.Skill+float64(offset*l.Change), 0), 1)
	}
	from, to := within(s.from), within(s.to)
	switch {
	case !s.sudden:
		return min(max(from+float64((to-from)*float64(encounter-1))/float64(l.Encounters-1), 0), 1)
	case encounter > l.StepAfter:
		return to
	}
	return from
}
