package genome

import (
	"math/rand"

	"github.com/MaxHalford/eaopt"
)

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

func (s *selector) copyOf(parent int) *adapter {
	size := len(s.blank)
	if len(s.adapters) == 0 {
		block := min(len(s.scored)+1, 256) // an odd brood has one child too many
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
