package config

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

func (r *reader) checkDraw(file *document.Node) {
	if r.draw == drawTraits && (r.Feelings == nil || !r.Feelings.HasTraits()) {
		r.OK(file.Get("draw").Place.Errorf("drawing traits needs a file under the key feelings that lists some"))
	}
}

// RandomPopulations draws each gene uniformly within its bounds.
func RandomPopulations(sets []genome.Set, size int, seed uint64) Populations {
	genomes := make(Populations, len(sets))
	for class, set := range sets {
		genomes[class] = set.Random(size, random.Derive(seed, ForGenomes, uint64(class)))
	}
	return genomes
}

// DrawPopulations draws random genomes as the key "draw" says. A personality drawn
// from traits is scaled to each gene's bounds. Genes other than the five factors stay uniform.
func (e *Experiment) DrawPopulations(sets []genome.Set, size int, seed uint64) Populations {
	genomes := RandomPopulations(sets, size, seed)
	if e.draw != drawTraits {
		return genomes
	}
	const steps = 1e6 // as many decimals as any other gene
	for class, set := range sets {
		rng, names := random.New(seed, ForGenomes, uint64(class), 1), set.Names()
		for _, genes := range genomes[class] {
			for factor, share := range e.Feelings.Draw(&rng) {
				if gene := slices.Index(names, feelings.Factors[factor]); gene >= 0 {
					low, high := set.Bounds(names[gene])
					genes[gene] = max(low, min(high, math.Round((low+float64(share*(high-low)))*steps)/steps))
				}
			}
		}
	}
	return genomes
}
