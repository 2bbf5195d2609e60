package experiments

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
)

// A find is a genome that random search has scored.
type find struct {
	genome.Scored
	id int
}

// drawAfter makes the next generation of a random search. Each is new and
// random but the last, which is the best of all before it, scored afresh. So it
// scores as many genomes as breeding would.
func (g *generation) drawAfter(last *generation) {
	for class, scored := range last.scored {
		var finds []find
		if last.finds != nil {
			finds = last.finds[class]
		}
		for position, s := range scored {
			finds = append(finds, find{s, last.id(class, position)})
		}
		slices.SortStableFunc(finds, func(a, b find) int {
			return cmp.Or(cmp.Compare(a.BarredShare, b.BarredShare), cmp.Compare(b.Fitness, a.Fitness))
		})
		g.finds = append(g.finds, finds[:g.population])
	}
	g.genomes = g.drawPopulations(g.sets(), g.population, g.seed(forGenomes))
	if g.number < g.generations {
		return
	}
	for class, finds := range g.finds {
		for position, f := range finds {
			g.genomes[class][position] = f.Genome
		}
	}
}
