package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
)

// A Reading is a trait added up over the decisions that count for it.
type Reading struct{ Sum, Decisions float64 }

// A meter is a trait with its names looked up. A sense of -1 is none.
type meter struct {
	counts       []float64 // for each action, 1 if the trait lists it
	sense, while int
}

// traits returns the arena's own, or else one for each action.
func (e *Experiment) traits() []arenas.Trait {
	spec := &e.arena.Spec
	if len(spec.Traits) > 0 {
		return slices.Clone(spec.Traits)
	}
	var traits []arenas.Trait
	for _, name := range arenas.Names(spec.Actions) {
		words := strings.ReplaceAll(name, "_", " ")
		traits = append(traits, arenas.Trait{Name: name, Actions: []string{name}, Low: "seldom picks " + words, High: "often picks " + words})
	}
	return traits
}

func (e *Experiment) newMeters() ([]meter, error) {
	senses, actions := arenas.Names(e.arena.Spec.Senses), arenas.Names(e.arena.Spec.Actions)
	var meters []meter
	for _, trait := range e.traits() {
		m := meter{counts: make([]float64, len(actions)), sense: slices.Index(senses, trait.Sense), while: slices.Index(senses, trait.While)}
		known := (m.sense >= 0 || trait.Sense == "") && (m.while >= 0 || trait.While == "")
		for _, name := range trait.Actions {
			action := slices.Index(actions, name)
			if known = known && action >= 0; known {
				m.counts[action] = 1
			}
		}
		if !known {
			return nil, fmt.Errorf("the trait %s names a sense or an action that the arena %s lacks", trait.Name, e.arena.Spec.Name)
		}
		meters = append(meters, m)
	}
	return meters, nil
}

// watch has a worker's minds add each decision to the match's traits.
func (c *crew) watch(w *worker, m *match) {
	for place, readings := range m.traits {
		clear(readings)
		w.minds[place].observe = func(s *arenas.Situation, action int) {
			for i := range c.meters {
				meter := &c.meters[i]
				if meter.while >= 0 && s.Senses[meter.while] <= 0 {
					continue
				}
				if readings[i].Decisions++; meter.sense >= 0 {
					readings[i].Sum += s.Senses[meter.sense]
				} else {
					readings[i].Sum += meter.counts[action]
				}
			}
		}
	}
}

func (w *worker) unwatch() {
	for _, mind := range w.minds {
		mind.observe = nil
	}
}
