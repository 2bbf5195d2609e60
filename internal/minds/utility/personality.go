package utility

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// A personality says how genes become weights and modifiers.
type personality struct {
	influences         []influence
	traits             []int // the genes that any influence names
	weights, modifiers spread
	fade               float64 // seconds in which a felt difference wears off
}

type spread struct {
	quirk float64 // the standard deviation
	sway  float64 // how much of a draw takes effect
}

// An influence is one state's row of Eccles' tables 4.3 and 4.4.
type influence struct {
	sense            int
	weight, modifier []geneEffect
	hasModifier      bool
}

type geneEffect struct {
	gene     int
	strength float64
}

// A quirk is one NPC's weight and modifier for a state.
type quirk struct{ weight, modifier float32 }

// drawQuirks is seeded by the traits alone, so a villager gets the same quirks
// whenever it is expanded, and one that differs in any digit gets others.
func (p *personality) drawQuirks(genes []float64, into []quirk) {
	var seed uint64
	for _, gene := range p.traits {
		seed = random.Derive(seed, math.Float64bits(genes[gene]))
	}
	rng := random.New(seed)
	for i := range p.influences {
		row := &p.influences[i]
		into[i] = quirk{weight: float32(1 + float64(p.weights.quirk*rng.Normal()) + sumEffects(row.weight, genes))}
		if row.hasModifier {
			into[i].modifier = float32(float64(p.modifiers.quirk*rng.Normal()) + sumEffects(row.modifier, genes))
		}
	}
}

func sumEffects(effects []geneEffect, genes []float64) (total float64) {
	for _, p := range effects {
		total += float64(p.strength * minds.Signed(genes[p.gene]))
	}
	return total
}

func (p *personality) weightOf(q quirk) float64 {
	return 1 + float64(p.weights.sway*(float64(q.weight)-1))
}
