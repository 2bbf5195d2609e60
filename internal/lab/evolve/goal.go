package evolve

import (
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// Under a goal, breeding is as usual, but a child enters the population only in the place of a member, and only if
// the models predict that the population is then better: fitter, and nearer the goal. This is (μ+λ) selection with
// surrogate models. Replacing everyone at once would move the win rate by several points, by chance alone.

// A prediction is what the models expect of a member of a population, or of a child that could take a member's place.
type prediction struct {
	genome.Child
	fitness float64 // its part in the fitness of all, in standard deviations
	effect  float64 // its part in the player's log odds
	choices []int   // in the situations of its class
}

// A selection decides who is in one class's next population.
type selection struct {
	members, children []prediction
	votes             *measure.Votes
	leastVariety      float64
}

// A swap puts a child in a member's place.
type swap struct {
	selection     *selection
	member, child int
	gain          float64
}

// chooseSurvivors makes the genomes of a generation under a goal.
func (g *generation) chooseSurvivors(variety *measure.Variety) error {
	e, last := g.experiment, g.bredFrom
	gap := 0.0 // of the player's log odds, above the goal's
	if g.difficulty != nil {
		gap = g.difficulty.forecast() - stats.LogOdds(e.Goal.WinRate)
	}
	if g.firstVariety == nil {
		for class, population := range firstGeneration(e, g.replicate).genomes {
			g.firstVariety = append(g.firstVariety, variety.Votes(class, population).Variety())
		}
	}
	var selections []*selection
	for class := range e.Classes {
		c, err := last.newSelection(class, gap, variety)
		if err != nil {
			return err
		}
		c.leastVariety = e.Goal.Variety * g.firstVariety[class]
		selections = append(selections, c)
	}
	for range g.mostSwaps() {
		var best swap
		for _, c := range selections {
			if s := c.bestSwap(gap); s.selection != nil && s.gain > best.gain {
				best = s
			}
		}
		if best.selection == nil {
			break
		}
		gap += best.apply()
	}
	g.genomes, g.births, g.bredFrom = nil, nil, nil
	for _, c := range selections {
		var births []genome.Child
		for _, member := range c.members {
			births = append(births, member.Child)
		}
		g.addClass(births)
	}
	return nil
}

// mostSwaps falls with the generations. The fewer are new, the more the last win rates say of the next.
func (g *generation) mostSwaps() int {
	const firstShare, leastShare, halvedAfter = 0.5, 0.06, 4
	return max(1, int(float64(size(g.experiment))*max(leastShare, firstShare*halvedAfter/float64(halvedAfter+g.number-1))))
}

// newSelection breeds a class's children. Parents rank by fitness and, as far as the win rate is off, by their effect on it.
func (g *generation) newSelection(class int, gap float64, variety *measure.Variety) (*selection, error) {
	const rounds, gapForEqualWeight, barredFitness = 2, 0.3, -10
	e, population := g.experiment, g.genomes[class]
	effectOf := func(genes genome.Genome) float64 {
		if g.difficulty == nil {
			return 0
		}
		return g.difficulty.effect(class, genes) / float64(e.Population)
	}
	parents := g.ranked(class)
	var fitness, effects stats.Moments
	for _, parent := range parents {
		fitness.Add(parent.Fitness)
		effects.Add(effectOf(parent.Genome))
	}
	for i := range parents {
		parents[i].Fitness -= float64(min(2, max(-2, gap/gapForEqualWeight)) * effectOf(parents[i].Genome) * fitness.SD() / max(effects.SD(), 1e-12))
	}
	weight := g.weightOf(class)
	predict := func(child genome.Child) prediction {
		return prediction{child, weight * g.fitness[class].estimate(child.Genome), effectOf(child.Genome), variety.Choices(class, child.Genome)}
	}
	c := &selection{votes: variety.Votes(class, population)}
	for position, genes := range population {
		member := predict(genome.Child{Genome: genes, Parents: [2]int{position, -1}, Elite: true})
		if parents[position].BarredShare > 0 && e.Breeding.Selection != genome.Random {
			member.fitness += barredFitness / float64(size(e))
		}
		c.members = append(c.members, member)
	}
	breeding := e.Breeding
	breeding.Elites, breeding.SurvivorShare = 0, 0
	for round := range uint64(rounds) {
		children, err := breeding.Next(e.Classes[class].Genes, parents, random.Derive(g.breedingSeed(class), round), g.number)
		if err != nil {
			return nil, err
		}
		for _, child := range children {
			c.children = append(c.children, predict(child))
		}
	}
	return c, nil
}

// weightOf turns a genome's fitness into its part in the fitness of all. With no selection that is 0, so that the goal alone is a control.
func (g *generation) weightOf(class int) float64 {
	if g.experiment.Breeding.Selection == genome.Random {
		return 0
	}
	// The spread is that of the measured means, which does not vanish as the population converges.
	var spread, lives float64
	livesOf := make([]float64, len(g.scored))
	for each, scored := range g.scored {
		fitness, _ := sumUp(scored)
		for _, lived := range g.lived[each] {
			livesOf[each] += float64(lived)
		}
		spread += float64(livesOf[each] * fitness.SD())
		lives += livesOf[each]
	}
	if spread == 0 || lives == 0 {
		return 0
	}
	return livesOf[class] / spread / float64(g.experiment.Population)
}

// bestSwap weighs fitness against a quadratic penalty on the gap. Variety is a hard limit, with a barrier that
// makes it dearer as it runs out, so that it is spent where it buys most.
func (c *selection) bestSwap(gap float64) (best swap) {
	const gapPenalty, barrier, leastGain = 30, 0.002, 0.0001
	now := c.votes.Variety()
	costOf := func(variety float64) float64 {
		if c.leastVariety == 0 {
			return 0
		}
		return barrier / (variety/c.leastVariety - 1 + 0.01)
	}
	leaving := make([]float64, len(c.members))
	for m, member := range c.members {
		leaving[m] = c.votes.RiseWithout(member.choices)
	}
	best.gain = leastGain
	before := float64(gapPenalty*gap*gap) + costOf(max(now, c.leastVariety))
	for i, child := range c.children {
		with := now - c.votes.FallWith(child.choices)
		for m, member := range c.members {
			variety := with + leaving[m]
			if variety < min(c.leastVariety, now) {
				continue
			}
			newGap := gap + child.effect - member.effect
			gain := child.fitness - member.fitness + before - float64(gapPenalty*newGap*newGap) - costOf(max(variety, c.leastVariety))
			if gain > best.gain {
				best = swap{c, m, i, gain}
			}
		}
	}
	return best
}

// apply returns the change in the player's log odds.
func (s swap) apply() float64 {
	c := s.selection
	member, child := c.members[s.member], c.children[s.child]
	c.votes.Replace(member.choices, child.choices)
	c.members[s.member], c.children = child, slices.Delete(c.children, s.child, s.child+1)
	return child.effect - member.effect
}

// hasWinRateGoal reports whether genomes are also judged by how often the player wins against them.
func hasWinRateGoal(e *config.Experiment) bool { return e.Goal != nil && e.Goal.WinRate > 0 }
