package config

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
)

// Traits returns the measures by which NPCs are told apart: the arena's own,
// or else one for each action. A game that decides for itself
// need not report its actions, so there events count too.
func (e *Experiment) Traits() []arenas.Trait {
	spec := &e.Arena.Spec
	if len(spec.Traits) > 0 {
		return slices.Clone(spec.Traits)
	}
	var traits []arenas.Trait
	for _, name := range arenas.Names(spec.Actions) {
		words := strings.ReplaceAll(name, "_", " ")
		traits = append(traits, arenas.Trait{Name: name, Actions: []string{name}, Low: "seldom picks " + words, High: "often picks " + words})
	}
	if !slices.ContainsFunc(e.Classes, func(c *Class) bool { return !c.Decides() }) {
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
