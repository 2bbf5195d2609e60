package genome

import (
	"errors"
	"math"
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"

	"github.com/npc-emotion-lab/genie/internal/random"
)

// An adapter is a child in the making, as an eaopt.Genome. It holds the free
// genes only, so no operator can move a pinned one or waste a cut on it.
//
// No score enters or leaves eaopt, which minimises and lets the second child
// of a crossover keep its parent's.
type adapter struct {
	breeding      *Breeding
	genes         []float64
	spans         []span // of those genes
	parents       [2]int
	mutated, kept bool
}

func (a *adapter) Evaluate() (float64, error) {
	return 0, errors.New("a genome is scored by playing, not while breeding")
}

// Mutate changes one gene. eaopt's own mutation leaves [0,1] and never moves a 0.
func (a *adapter) Mutate(rng *rand.Rand) {
	if len(a.genes) == 0 {
		return
	}
	chosen := rng.Intn(len(a.genes))
	gene, bounds := &a.genes[chosen], a.spans[chosen]
	if a.mutated = true; a.breeding.Mutation == Reset {
		*gene = bounds.at(float64(rng.Intn(geneSteps+1)) / geneSteps)
		return
	}
	// Twelve uniform draws are close to normal, and unlike NormFloat64 the same on every CPU.
	noise := -6.0
	for range 12 {
		noise += float64(rng.Float64())
	}
	moved := (*gene - bounds.low + float64(noise*a.breeding.MutationSD)) / (bounds.high - bounds.low)
	folded := math.Mod(math.Abs(moved), 2)
	*gene = bounds.at(min(folded, 2-folded))
}

// Crossover swaps and blends by itself. eaopt's "uniform" crossover blends, and
// rounds differently on arm64.
func (a *adapter) Crossover(other eaopt.Genome, rng *rand.Rand) {
	mate := other.(*adapter)
	switch kind := a.breeding.Crossover; {
	case kind == Uniform:
		for i := range a.genes {
			if rng.Intn(2) == 1 {
				a.genes[i], mate.genes[i] = mate.genes[i], a.genes[i]
			}
		}
	case kind == Blend:
		for i := range a.genes {
			shift := float64(rng.Float64() * (mate.genes[i] - a.genes[i]))
			a.genes[i], mate.genes[i] = onStep(a.genes[i]+shift), onStep(mate.genes[i]-shift)
		}
	case len(a.genes) < 2:
		return // there is nowhere to cut
	case kind == TwoPoint && len(a.genes) > 2:
		eaopt.CrossGNXFloat64(a.genes, mate.genes, 2, rng)
	default:
		eaopt.CrossGNXFloat64(a.genes, mate.genes, 1, rng)
	}
	a.parents[1], mate.parents[1] = mate.parents[0], a.parents[0]
}

func onStep(gene float64) float64 { return math.Abs(math.Round(gene*geneSteps)) / geneSteps }

func (a *adapter) Clone() eaopt.Genome {
	clone := *a
	clone.genes = slices.Clone(a.genes)
	return &clone
}

// into finishes the child in a genome that already holds the pinned values.
func (a *adapter) into(genome Genome, free []int) Child {
	for i, gene := range free {
		genome[gene] = a.spans[i].clamp(a.genes[i])
	}
	return Child{Genome: genome, Parents: a.parents, Elite: a.kept, Mutated: a.mutated}
}

// A selector is an eaopt.Selector over a ranking made once per generation.
// eaopt's own selectors cost O(population) a pair and are unfair on ties.
type selector struct {
	breeding *Breeding
	scored   []Scored
	first    int // the position of scored in the whole population
	free     []int
	spans    []span
	pick     func() int
	// Children are cut from these blocks, which spares two allocations each.
	adapters []adapter
	genes    []float64
}

func (s *selector) Apply(n uint, _ eaopt.Individuals, _ *rand.Rand) (eaopt.Individuals, []int, error) {
	selected, positions := make(eaopt.Individuals, n), make([]int, n)
	for i := range selected {
		positions[i] = s.pick()
		selected[i].Genome = s.copyOf(positions[i])
	}
	return selected, positions, nil
}

func (s *selector) Validate() error { return nil }

func (s *selector) copyOf(parent int) *adapter {
	const block = 64
	if len(s.adapters) == 0 {
		s.adapters, s.genes = make([]adapter, block), make([]float64, block*len(s.free))
	}
	child := &s.adapters[0]
	*child = adapter{breeding: s.breeding, genes: s.genes[:len(s.free)], spans: s.spans, parents: [2]int{s.first + parent, -1}}
	s.adapters, s.genes = s.adapters[1:], s.genes[len(s.free):]
	for i, gene := range s.free {
		child.genes[i] = s.scored[parent].Genome[gene]
	}
	return child
}

// A source feeds eaopt from our stream. math/rand's own keeps 31 bits of a seed.
type source struct{ stream *random.Stream }

func (s source) Int63() int64    { return int64(s.stream.Uint64() >> 1) }
func (s source) Seed(seed int64) { *s.stream = random.New(uint64(seed)) }
