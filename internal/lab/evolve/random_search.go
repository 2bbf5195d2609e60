package evolve

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A candidate is a genome that random search has scored.
type candidate struct {
	genome.Scored
	id int
}

// drawAfter makes the next generation of a random search. Each is new and
// random but the last, which is the best of all before it, scored afresh. So it
// scores as many genomes as breeding would.
func (g *generation) drawAfter(last *generation) {
	for class, scored := range last.scored {
		var best []candidate
		if last.best != nil {
			best = last.best[class]
		}
		for position, s := range scored {
			best = append(best, candidate{s, last.id(class, position)})
		}
		slices.SortStableFunc(best, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(a.BarredShare, b.BarredShare), cmp.Compare(b.Fitness, a.Fitness))
		})
		g.best = append(g.best, best[:g.experiment.Population])
	}
	g.genomes = g.experiment.DrawPopulations(g.experiment.Sets(), g.experiment.Population, g.seed(config.ForGenomes))
	if g.number < g.experiment.Generations {
		return
	}
	for class, best := range g.best {
		for position, f := range best {
			g.genomes[class][position] = f.Genome
		}
	}
}
