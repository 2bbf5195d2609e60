package genome

import (
	"errors"
	"math"
	"math/rand"

	"github.com/MaxHalford/eaopt"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// An adapter presents a child to eaopt as an eaopt.Genome. It holds only the free genes, so no
// operator can move a pinned one or waste a cut on it.
//
// No score enters or leaves eaopt, because it minimises, and lets the second child of a
// crossover keep its parent's score.
type adapter struct {
	breeder       *breeder
	genes         []float64 // with room for the pinned ones
	parents       [2]int32
	mutated, kept bool
}

// A breeder holds the settings and buffers that all the children of a generation share.
type breeder struct {
	Breeding
	free    []int  // the genes that are not pinned
	spans   []span // by gene
	scratch scratch
}

func newBreeder(b Breeding, set Set) *breeder {
	spans := make([]span, len(set.names))
	for gene := range spans {
		spans[gene] = set.span(gene)
	}
	return &breeder{Breeding: b, free: set.free(), spans: spans}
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
	gene, bounds := &a.genes[chosen], a.breeder.spans[a.breeder.free[chosen]]
	a.mutated = true
	if a.breeder.Mutation == Reset {
		*gene = bounds.at(float64(rng.Intn(geneSteps+1)) / geneSteps)
		return
	}
	// The sum of twelve uniform draws (Irwin-Hall) is close to normal, and unlike NormFloat64 is
	// the same on every CPU.
	noise := -6.0
	for range 12 {
		noise += float64(rng.Float64())
	}
	moved := (*gene - bounds.low + float64(noise*a.breeder.MutationSD)) / (bounds.high - bounds.low)
	folded := math.Mod(math.Abs(moved), 2)
	*gene = bounds.at(min(folded, 2-folded))
}

// Crossover leaves only the cuts to eaopt. Its "uniform" crossover blends where it should
// swap, and rounds differently on arm64.
func (a *adapter) Crossover(other eaopt.Genome, rng *rand.Rand) {
	mate := other.(*adapter)
	switch kind := a.breeder.Crossover; {
	case kind == Uniform:
		for i := range a.genes {
			if rng.Intn(2) == 1 {
				a.genes[i], mate.genes[i] = mate.genes[i], a.genes[i]
			}
		}
	case kind == Blend:
		for i := range a.genes {
			shift := float64(rng.Float64() * (mate.genes[i] - a.genes[i]))
			a.genes[i], mate.genes[i] = roundGene(a.genes[i]+shift), roundGene(mate.genes[i]-shift)
		}
	case len(a.genes) < 2:
		return // there is nowhere to cut
	case kind == TwoPoint && len(a.genes) > 2:
		a.breeder.scratch.cross(a.genes, mate.genes, 2, rng)
	default:
		a.breeder.scratch.cross(a.genes, mate.genes, 1, rng)
	}
	a.parents[1], mate.parents[1] = mate.parents[0], a.parents[0]
}

// roundGene rounds to six decimals, and never gives -0.
func roundGene(gene float64) float64 { return math.Abs(math.Round(gene*geneSteps)) / geneSteps }

func (a *adapter) Clone() eaopt.Genome {
	clone := *a
	clone.genes = append(make([]float64, 0, cap(a.genes)), a.genes...)
	return &clone
}

// finish spreads the free genes to their places, last first, and fills in the pinned ones.
func (a *adapter) finish() Child {
	genome, free := a.genes[:cap(a.genes)], a.breeder.free
	for gene := len(genome) - 1; gene >= 0; gene-- {
		if last := len(free) - 1; last >= 0 && free[last] == gene {
			genome[gene], free = a.breeder.spans[gene].clamp(a.genes[last]), free[:last]
		} else {
			genome[gene] = a.breeder.spans[gene].low
		}
	}
	return Child{Genome: genome, Parents: [2]int{int(a.parents[0]), int(a.parents[1])}, Elite: a.kept, Mutated: a.mutated}
}

// A source is a rand.Source over our stream. math/rand's own would keep only 31 bits of a
// seed.
type source struct{ stream *random.Stream }

func (s source) Int63() int64    { return int64(s.stream.Uint64() >> 1) }
func (s source) Seed(seed int64) { *s.stream = random.New(uint64(seed)) }

// A selector is an eaopt.Selector over a ranking made once per generation.
// eaopt's own selectors cost O(population) a pair and are unfair on ties.
type selector struct {
	*breeder
	scored []Scored
	first  int // the position of scored in the whole population
	pick   func() int
	// Children are cut from these blocks, which spares two allocations each.
	adapters []adapter
	genes    []float64
	// The model copies what Apply returns before it asks again.
	selected  eaopt.Individuals
	positions []int
}

func (s *selector) Apply(n uint, _ eaopt.Individuals, _ *rand.Rand) (eaopt.Individuals, []int, error) {
	if len(s.selected) != int(n) {
		s.selected, s.positions = make(eaopt.Individuals, n), make([]int, n)
	}
	for i := range s.selected {
		s.positions[i] = s.pick()
		s.selected[i] = eaopt.Individual{Genome: s.copyOf(s.positions[i])}
	}
	return s.selected, s.positions, nil
}

func (s *selector) Validate() error { return nil }

// copyOf returns a new child with a parent's free genes.
func (s *selector) copyOf(parent int) *adapter {
	size := len(s.spans)
	if len(s.adapters) == 0 {
		block := min(len(s.scored)+1, 256) // for an odd population, eaopt breeds one child too many
		s.adapters, s.genes = make([]adapter, block), make([]float64, block*size)
	}
	child, genes := &s.adapters[0], s.genes[:len(s.free):size]
	s.adapters, s.genes = s.adapters[1:], s.genes[size:]
	for i, gene := range s.free {
		genes[i] = s.scored[parent].Genome[gene]
	}
	*child = adapter{breeder: s.breeder, genes: genes, parents: [2]int32{int32(s.first + parent), -1}}
	return child
}

// A scratch is reusable memory for eaopt's crossover. With eaopt's own Float64Slice, every
// part that it copies or cuts is an allocation.
type scratch struct {
	views []view
	genes []float64
}

// A view is an eaopt.Slice that is valid until its scratch's next crossover.
type view struct {
	eaopt.Float64Slice
	scratch *scratch
}

// cross swaps every other run of genes between that many random cuts.
func (s *scratch) cross(a, b []float64, cuts uint, rng *rand.Rand) {
	s.views, s.genes = s.views[:0], s.genes[:0]
	eaopt.CrossGNX(s.newView(a), s.newView(b), cuts, rng)
}

func (s *scratch) newView(genes []float64) *view {
	s.views = append(s.views, view{genes, s})
	return &s.views[len(s.views)-1]
}

func (v *view) Slice(from, to int) eaopt.Slice { return v.scratch.newView(v.Float64Slice[from:to]) }

func (v *view) Replace(with eaopt.Slice) { copy(v.Float64Slice, with.(*view).Float64Slice) }

func (v *view) Copy() eaopt.Slice {
	s := v.scratch
	s.genes = append(s.genes, v.Float64Slice...)
	return s.newView(s.genes[len(s.genes)-v.Len():])
}
