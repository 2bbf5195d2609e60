package tune

import "github.com/npc-emotion-lab/genie/internal/lab/behaviour"

// archetypes describes the cast by what its members did while scouting.
func (p *part) archetypes(emotions []string) []behaviour.Archetype {
	yardstick := behaviour.Yardstick{Class: p.class, Emotions: emotions, Traits: p.traits}
	for _, usual := range p.usual {
		yardstick.Usual = append(yardstick.Usual, usual.Mean)
	}
	var members []behaviour.Member
	for _, m := range p.chosen() {
		values := make([]float64, len(p.traits))
		for trait := range values {
			values[trait] = p.value(m, trait)
		}
		members = append(members, behaviour.Member{Genes: m.genes, Values: values})
	}
	return yardstick.Archetypes(members, p.axes[0].trait)
}
