package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/backstage"
)

// A meter is a trait with its names looked up. A sense of -1 is none.
type meter struct {
	counts       []float64 // for each action, 1 if the trait lists it
	sense, while int
	ofLife       bool // it measures an event or, for an event of -1, the lifespan
	event        int
}

// traits returns the arena's own, or else one for each action. A game that
// decides for itself need not report its actions, so there events count too.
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
	if !slices.ContainsFunc(e.classes, func(c *class) bool { return !c.decides() }) {
		return traits
	}
	add := func(name, low, high string) {
		if !slices.ContainsFunc(traits, func(t arenas.Trait) bool { return t.Name == name }) {
			traits = append(traits, arenas.Trait{Name: name, Low: low, High: high})
		}
	}
	for _, name := range arenas.Names(spec.Events) {
		words := strings.ReplaceAll(name, "_", " ")
		add(name, "is low on "+words, "is high on "+words)
	}
	add("lifespan", "has a short life", "has a long life")
	return traits
}

func (e *Experiment) newMeters() ([]meter, error) {
	senses, actions := arenas.Names(e.arena.Spec.Senses), arenas.Names(e.arena.Spec.Actions)
	var meters []meter
	for _, trait := range e.traits() {
		m := meter{counts: make([]float64, len(actions)), sense: slices.Index(senses, trait.Sense), while: slices.Index(senses, trait.While)}
		m.ofLife, m.event = trait.Sense == "" && len(trait.Actions) == 0, slices.Index(arenas.Names(e.arena.Spec.Events), trait.Name)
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
				if meter.ofLife || meter.while >= 0 && s.Senses[meter.while] <= 0 {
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

// readLives adds what is known only after a match: events, and the actions that a game chose itself.
func (c *crew) readLives(m *match) {
	for place, life := range m.result.Lives {
		reported := !c.classes[c.stage.Roster[place]].decides()
		for i, meter := range c.meters {
			switch reading := &m.traits[place][i]; {
			case !life.Reached:
			case meter.ofLife && meter.event >= 0:
				*reading = backstage.Reading{Sum: life.Events[meter.event], Decisions: 1}
			case meter.ofLife:
				*reading = backstage.Reading{Sum: life.Lifespan, Decisions: 1}
			case reported && meter.sense < 0 && meter.while < 0:
				for action, count := range m.choices[place] {
					reading.Sum += float64(meter.counts[action] * float64(count))
					reading.Decisions += float64(count)
				}
			}
		}
	}
}

func (w *worker) unwatch() {
	w.checkpoint = nil
	for _, mind := range w.minds {
		mind.observe = nil
	}
}
