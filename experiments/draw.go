package experiments

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// A draw is how random genomes are made.
type draw string

const (
	drawUniform draw = "uniform"
	drawTraits  draw = "traits"
)

func (r *reader) readDraw(file *document.Node) {
	r.draw = drawUniform
	choose(r, &r.draw, file.Get("draw"), drawUniform, drawTraits)
	if r.draw == drawTraits && (r.feelings == nil || !r.feelings.HasTraits()) {
		r.OK(file.Get("draw").Place.Errorf("drawing traits needs a file under the key feelings that lists some"))
	}
}

// drawPopulations stretches a drawn personality over each gene's bounds, as a
// uniform draw is. Genes other than the five factors stay uniform.
func (e *Experiment) drawPopulations(sets []genome.Set, size int, seed uint64) populations {
	genomes := randomPopulations(sets, size, seed)
	if e.draw != drawTraits {
		return genomes
	}
	const steps = 1e6 // as many decimals as any other gene
	for class, set := range sets {
		luck, names := random.New(seed, forGenomes, uint64(class), 1), set.Names()
		for _, genes := range genomes[class] {
			for factor, share := range e.feelings.Draw(&luck) {
				if gene := slices.Index(names, feelings.Factors[factor]); gene >= 0 {
					low, high := set.Bounds(names[gene])
					genes[gene] = max(low, min(high, math.Round((low+float64(share*(high-low)))*steps)/steps))
				}
			}
		}
	}
	return genomes
}
