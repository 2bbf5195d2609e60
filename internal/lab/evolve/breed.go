package evolve

import (
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// breed makes the generation after a scored one. Under a goal, that has no genomes yet.
func (g *generation) breed() (*generation, error) {
	e := g.experiment
	for class, model := range g.fitness {
		model.learn(g.genomes[class], g.scored[class], g.lived[class])
	}
	if g.difficulty != nil {
		g.difficulty.learn(g)
	}
	next := &generation{experiment: e, replicate: g.replicate, number: g.number + 1, models: g.models}
	switch {
	case e.Search == config.RandomSearch:
		next.drawAfter(g)
	case e.Goal != nil:
		next.bredFrom = g
	default:
		for class := range e.Classes {
			children, err := e.Breeding.Next(e.Classes[class].Genes, g.ranked(class), g.breedingSeed(class), g.number)
			if err != nil {
				return nil, err
			}
			next.addClass(children)
		}
	}
	return next, nil
}

// completeBreeding gives a generation under a goal its genomes, where the tables do not hold them.
func (g *generation) completeBreeding(pending measure.PendingVariety) error {
	if g.bredFrom == nil {
		return nil
	}
	variety, err := pending()
	if err != nil {
		return err
	}
	return g.chooseSurvivors(variety)
}

// ranked returns a copy of a class's genomes, with the fitness that ranks them.
func (g *generation) ranked(class int) []genome.Scored {
	ranked := slices.Clone(g.scored[class])
	if g.experiment.Ranking == config.PooledRanking {
		for i := range ranked {
			ranked[i].Fitness = g.fitness[class].estimate(ranked[i].Genome)
		}
	}
	return ranked
}

func (g *generation) breedingSeed(class int) uint64 {
	return random.Derive(g.experiment.ReplicateSeed(g.replicate), config.ForBreeding, uint64(class))
}

func (g *generation) addClass(children []genome.Child) {
	genomes := make([]genome.Genome, len(children))
	for i, child := range children {
		genomes[i] = child.Genome
	}
	g.births, g.genomes = append(g.births, children), append(g.genomes, genomes)
}
