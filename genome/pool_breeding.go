package genome

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const (
	// Each replacement is the best pairing of a few who might leave with a few who might join.
	leavers, children, newcomers = 3, 3, 3
	// spreadWeight puts a miss in a gene's variance on a par with one in its mean.
	spreadWeight = 4
)

// A troupe is one class of a pool.
type troupe struct {
	name     string
	set      Set
	free     []int
	rungs    [][]Genome
	profiles [][]moments // of each rung, by gene
	slope    []float64   // of each gene's mean along the ladder, if that is long enough to tell

	cast   []*member
	mean   Genome // of the cast
	lesson lesson
}

// A member is a genome of a cast, with what it has earned. It may outlive its
// place there, while an NPC that has it is still to be reported.
type member struct {
	troupe *troupe
	genes  Genome
	lives  int
	score  float64 // the mean
}

func newTroupe(name string, set Set) *troupe {
	free, _ := set.free()
	return &troupe{name: name, set: set, free: free, lesson: lesson{Trend: make([]float64, len(set.names))}}
}

func (m *member) earn(score float64) {
	m.lives++
	m.score += (score - m.score) / float64(m.lives)
	m.troupe.lesson.learn(m.genes, m.troupe.mean, score)
}

// fill makes the first cast, taking evenly from the two nearest rungs.
func (t *troupe) fill(size int, at position, luck *random.Stream) {
	fromHarder := int(float64(at.share*float64(size)) + 0.5)
	for _, part := range [][2]int{{at.easier, size - fromHarder}, {at.harder, fromHarder}} {
		deck := slices.Clone(t.rungs[part[0]])
		random.Shuffle(luck, deck)
		for i := range part[1] {
			t.cast = append(t.cast, &member{troupe: t, genes: deck[i%len(deck)]})
		}
	}
	t.measure()
}

func (t *troupe) measure() {
	genomes := make([]Genome, len(t.cast))
	for i, m := range t.cast {
		genomes[i] = m.genes
	}
	t.mean = meanOf(genomes)
}

// breed replaces members so that the cast's genes near the goal, in mean and in spread.
func (t *troupe) breed(at position, replacements int, luck *random.Stream) {
	goal := t.goal(at)
	surplus := make([]moments, len(goal))
	for _, m := range t.cast {
		for gene, value := range m.genes {
			surplus[gene] = surplus[gene].plus(goal[gene].missedBy(value), 1)
		}
	}
	// A game's scores may run against its ladder, which knows better.
	high := at.high == (dot(t.lesson.Trend, t.harder()) >= 0)
	candidates := make([]Genome, children+newcomers)
	for range replacements {
		for i := range candidates {
			if i < children {
				candidates[i] = t.child(high, luck)
			} else {
				candidates[i] = t.newcomer(at, luck)
			}
		}
		place, joiner := t.bestExchange(goal, surplus, candidates, luck)
		for gene := range surplus {
			surplus[gene] = surplus[gene].exchanged(goal[gene], t.cast[place].genes[gene], joiner[gene])
		}
		t.cast[place] = &member{troupe: t, genes: joiner}
	}
	t.measure()
}

func (t *troupe) bestExchange(goal, surplus []moments, candidates []Genome, luck *random.Stream) (place int, joiner Genome) {
	least := math.Inf(1)
	for range leavers {
		leaver := luck.Intn(len(t.cast))
		for _, candidate := range candidates {
			miss := 0.0
			for gene, value := range candidate {
				left := surplus[gene].exchanged(goal[gene], t.cast[leaver].genes[gene], value)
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
func (t *troupe) child(high bool, luck *random.Stream) Genome {
	rates := DefaultBreeding()
	genes, mate := slices.Clone(t.parent(high, luck)), t.parent(high, luck)
	if len(t.free) > 1 && luck.Chance(rates.CrossoverRate) {
		cut := t.free[1+luck.Intn(len(t.free)-1)]
		copy(genes[cut:], mate[cut:])
	}
	if len(t.free) > 0 && luck.Chance(rates.MutationRate) {
		gene := random.Pick(luck, t.free)
		genes[gene] = t.set.span(gene).draw(luck)
	}
	return genes
}

// parent is the higher scorer of two, or the lower.
func (t *troupe) parent(high bool, luck *random.Stream) Genome {
	a, b := random.Pick(luck, t.cast), random.Pick(luck, t.cast)
	if (t.expected(b) > t.expected(a)) == high {
		return b.genes
	}
	return a.genes
}

func (t *troupe) expected(m *member) float64 {
	if m.lives == 0 {
		return t.lesson.Mean
	}
	return m.score
}

// newcomer comes from a nearby rung, which keeps breeding from using up the variety.
func (t *troupe) newcomer(at position, luck *random.Stream) Genome {
	if luck.Chance(at.share) {
		return random.Pick(luck, t.rungs[at.harder])
	}
	return random.Pick(luck, t.rungs[at.easier])
}
