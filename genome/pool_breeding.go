package genome

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const (
	// Each replacement tries this many members who might leave against this many children and
	// newcomers who might join, and takes the best pair.
	leaverCount, childCount, newcomerCount = 3, 3, 3
	// spreadWeight scales an error in a gene's variance to compare with one in its mean.
	spreadWeight = 4
)

// A classPool is the part of a pool for one class of NPC.
type classPool struct {
	name     string
	set      Set
	free     []int
	rungs    [][]Genome
	profiles [][]moments // of each rung, by gene
	slope    []float64   // of each gene's mean along the ladder, if that is long enough to tell

	cast   []*member
	mean   Genome // of the cast
	scores scoreCovariance
}

// A member is a genome of a cast, with its mean score. One that was replaced is kept while an
// NPC that has it is still to be reported.
type member struct {
	class *classPool
	genes Genome
	lives int
	score float64 // the mean
}

func newClassPool(name string, set Set) *classPool {
	return &classPool{name: name, set: set, free: set.free(), scores: scoreCovariance{Covariance: make([]float64, len(set.names))}}
}

func (m *member) addScore(score float64) {
	m.lives++
	m.score += (score - m.score) / float64(m.lives)
	m.class.scores.add(m.genes, m.class.mean, score)
}

// fill makes the first cast, taking evenly from the two nearest rungs.
func (c *classPool) fill(size int, at position, rng *random.Stream) {
	fromHarder := int(float64(at.share*float64(size)) + 0.5)
	for _, part := range [][2]int{{at.easier, size - fromHarder}, {at.harder, fromHarder}} {
		shuffled := slices.Clone(c.rungs[part[0]])
		random.Shuffle(rng, shuffled)
		for i := range part[1] {
			c.cast = append(c.cast, &member{class: c, genes: shuffled[i%len(shuffled)]})
		}
	}
	c.updateMean()
}

func (c *classPool) updateMean() {
	genomes := make([]Genome, len(c.cast))
	for i, m := range c.cast {
		genomes[i] = m.genes
	}
	c.mean = meanOf(genomes)
}

// breed does greedy moment matching: it replaces members one at a time, so that each gene's
// mean and variance over the cast come nearer to the goal.
func (c *classPool) breed(at position, replacements int, rng *random.Stream) {
	goal := c.goal(at)
	surplus := make([]moments, len(goal))
	for _, m := range c.cast {
		for gene, value := range m.genes {
			surplus[gene] = surplus[gene].plus(goal[gene].missedBy(value), 1)
		}
	}
	// Breed from high scorers on the hard half of the ladder, and from low ones on the easy half.
	// If the scores disagree with the ladder about which genes are harder, trust the ladder and
	// reverse that.
	high := at.high == (dot(c.scores.Covariance, c.geneSlopes()) >= 0)
	candidates := make([]Genome, childCount+newcomerCount)
	for range replacements {
		for i := range candidates {
			if i < childCount {
				candidates[i] = c.child(high, rng)
			} else {
				candidates[i] = c.newcomer(at, rng)
			}
		}
		place, joiner := c.bestExchange(goal, surplus, candidates, rng)
		for gene := range surplus {
			surplus[gene] = surplus[gene].exchanged(goal[gene], c.cast[place].genes[gene], joiner[gene])
		}
		c.cast[place] = &member{class: c, genes: joiner}
	}
	c.updateMean()
}

// bestExchange returns the member to replace, out of a random few, and the candidate that
// together leave the least squared error. surplus is the cast's present error, by gene.
func (c *classPool) bestExchange(goal, surplus []moments, candidates []Genome, rng *random.Stream) (place int, joiner Genome) {
	least := math.Inf(1)
	for range leaverCount {
		leaver := rng.Intn(len(c.cast))
		for _, candidate := range candidates {
			miss := 0.0
			for gene, value := range candidate {
				left := surplus[gene].exchanged(goal[gene], c.cast[leaver].genes[gene], value)
				miss += float64(left.mean*left.mean) + float64(float64(spreadWeight*left.variance)*left.variance)
			}
			if miss < least {
				least, place, joiner = miss, leaver, candidate
			}
		}
	}
	return place, joiner
}

// child applies the operators of [DefaultBreeding] to two parents.
func (c *classPool) child(high bool, rng *random.Stream) Genome {
	rates := DefaultBreeding()
	genes, mate := slices.Clone(c.parent(high, rng)), c.parent(high, rng)
	if len(c.free) > 1 && rng.Chance(rates.CrossoverRate) {
		cut := c.free[1+rng.Intn(len(c.free)-1)]
		copy(genes[cut:], mate[cut:])
	}
	if len(c.free) > 0 && rng.Chance(rates.MutationRate) {
		gene := random.Pick(rng, c.free)
		genes[gene] = c.set.span(gene).draw(rng)
	}
	return genes
}

// parent holds a tournament of two. The higher score wins if high is set, and otherwise the
// lower.
func (c *classPool) parent(high bool, rng *random.Stream) Genome {
	a, b := random.Pick(rng, c.cast), random.Pick(rng, c.cast)
	if (c.expected(b) > c.expected(a)) == high {
		return b.genes
	}
	return a.genes
}

// expected returns a member's mean score or, if it has none yet, the class's.
func (c *classPool) expected(m *member) float64 {
	if m.lives == 0 {
		return c.scores.Mean
	}
	return m.score
}

// newcomer returns a genome of a nearby rung, which keeps breeding from using up the variety.
func (c *classPool) newcomer(at position, rng *random.Stream) Genome {
	if rng.Chance(at.share) {
		return random.Pick(rng, c.rungs[at.harder])
	}
	return random.Pick(rng, c.rungs[at.easier])
}
