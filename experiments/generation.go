package experiments

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A generation is the populations of one replicate at one time.
type generation struct {
	*Experiment
	replicate, number int
	genomes           populations
	births            [][]genome.Child // nil unless it was bred
	finds             [][]find         // under random search, each class's best so far

	// These are known once it has been scored.
	scored [][]genome.Scored
	lived  [][]int // each genome's lives
	tally  *tally  // nil if the scores were restored
}

func (e *Experiment) firstGeneration(replicate int) *generation {
	g := &generation{Experiment: e, replicate: replicate, genomes: e.drawPopulations(e.sets(), e.population, e.replicateSeed(replicate))}
	start := e.start
	if start == nil && e.villagers != nil {
		start = Cast{e.classes[0].Name: e.villagers}
	}
	if start == nil {
		return g
	}
	// A file of another size is sampled, or dealt round again, as evenly as can be.
	for class, name := range e.classNames() {
		luck, given := random.New(g.seed(forGenomes, uint64(class))), slices.Clone(start[name])
		if len(given) != e.population {
			random.Shuffle(&luck, given)
		}
		for position := range e.population {
			g.genomes[class][position] = given[position%len(given)]
		}
	}
	return g
}

func (g *generation) seed(purpose uint64, path ...uint64) uint64 {
	return random.Derive(random.Derive(g.replicateSeed(g.replicate), forGeneration, uint64(g.number), purpose), path...)
}

func (g *generation) selection() series {
	return series{seed: g.seed(forSelection), player: g.player, selection: true}
}

// id numbers the genomes of a replicate in the order of individuals.csv.
func (g *generation) id(class, position int) int {
	return (g.number*len(g.classes)+class)*g.population + position
}

func (g *generation) parentID(class, position int) int {
	return g.id(class, position) - len(g.classes)*g.population
}

// maxTurns bounds the turns that one genome is promised in a generation. It is
// enough for all its lives even if only a third of the turns are reached.
func (e *Experiment) maxTurns() int { return 6*e.lives + 30 }

// score plays until every genome has had its lives, or all its turns. The table of lives may be nil.
func (g *generation) score(ctx context.Context, c *crew, lives *table) error {
	g.tally = g.newTally(g.genomes)
	if lives != nil {
		g.tally.onLife = func(m *match, place int, score fitness.Score) { lives.Add(g.lifeRow(m, place, score)) }
	}
	dealer := g.newDealer(g.selection(), g.genomes)
	promised := make([]int, len(g.classes)*g.population)
	for {
		before := dealer.dealt
		for class, accounts := range g.tally.byGenome {
			for position, account := range accounts {
				sofar := &promised[class*g.population+position]
				turns := min(g.tally.byClass[class].turnsFor(g.lives-account.lives), g.maxTurns()-*sofar)
				*sofar += turns
				dealer.owe(class, position, turns)
			}
		}
		if err := c.play(ctx, g.genomes, dealer.dealOwed, g.tally.add); err != nil {
			return g.nameGenomes(err, g.genomes, g.id)
		}
		if dealer.dealt == before {
			break
		}
	}
	for class, accounts := range g.tally.byGenome {
		g.scored, g.lived = append(g.scored, g.settle(class)), append(g.lived, make([]int, len(accounts)))
		for position, account := range accounts {
			g.lived[class][position] = account.lives
		}
	}
	return nil
}

// turnsFor estimates the turns that give that many lives, from the share reached so far.
func (g *group) turnsFor(lives int) int {
	if lives <= 0 {
		return 0
	}
	return max(lives, lives*(g.turns+1)/(g.lives+1))
}

// settle gives each genome its mean score and its barred share. One that never
// lived gets its class's median of each, which neither helps nor harms it.
func (g *generation) settle(class int) []genome.Scored {
	accounts := g.tally.byGenome[class]
	scored := make([]genome.Scored, len(accounts))
	var fitness, barred []float64
	for position, account := range accounts {
		s := &scored[position]
		if s.Genome = g.genomes[class][position]; account.lives > 0 {
			s.Fitness, s.BarredShare = account.points/float64(account.lives), float64(account.barred)/float64(min(account.lives, g.lives))
			fitness, barred = append(fitness, s.Fitness), append(barred, s.BarredShare)
		}
	}
	if len(fitness) > 0 && len(fitness) < len(accounts) {
		medianFitness, medianBarred := stats.Median(fitness), stats.Median(barred)
		for position, account := range accounts {
			if account.lives == 0 {
				scored[position].Fitness, scored[position].BarredShare = medianFitness, medianBarred
			}
		}
	}
	return scored
}

// barred counts the genomes of a class that may not breed.
func (g *generation) barred(class int) int {
	count := 0
	for _, s := range g.scored[class] {
		if s.BarredShare > 0 {
			count++
		}
	}
	return count
}

// unreached counts the genomes of a class that never lived.
func (g *generation) unreached(class int) int {
	count := 0
	for _, lives := range g.lived[class] {
		if lives == 0 {
			count++
		}
	}
	return count
}

func (g *generation) breed() (*generation, error) {
	next := &generation{Experiment: g.Experiment, replicate: g.replicate, number: g.number + 1}
	if g.search == randomSearch {
		next.drawAfter(g)
		return next, nil
	}
	for class, scored := range g.scored {
		children, err := g.breeding.Next(g.classes[class].genes, scored, random.Derive(g.replicateSeed(g.replicate), forBreeding, uint64(class)), g.number)
		if err != nil {
			return nil, err
		}
		genomes := make([]genome.Genome, len(children))
		for i, child := range children {
			genomes[i] = child.Genome
		}
		next.births, next.genomes = append(next.births, children), append(next.genomes, genomes)
	}
	return next, nil
}
