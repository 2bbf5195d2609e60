package genome

import (
	"math/rand"

	"github.com/MaxHalford/eaopt"
)

// A scratch lends eaopt's crossover its memory. With eaopt's own Float64Slice,
// every part that it copies or cuts is an allocation.
type scratch struct {
	views []scratchSlice
	genes []float64
}

// A scratchSlice is an eaopt.Slice that lasts until its scratch's next crossover.
type scratchSlice struct {
	eaopt.Float64Slice
	scratch *scratch
}

// cross swaps every other run of genes between that many random cuts.
func (s *scratch) cross(a, b []float64, cuts uint, rng *rand.Rand) {
	s.views, s.genes = s.views[:0], s.genes[:0]
	eaopt.CrossGNX(s.view(a), s.view(b), cuts, rng)
}

func (s *scratch) view(genes []float64) *scratchSlice {
	s.views = append(s.views, scratchSlice{genes, s})
	return &s.views[len(s.views)-1]
}

func (p *scratchSlice) Slice(from, to int) eaopt.Slice {
	return p.scratch.view(p.Float64Slice[from:to])
}

func (p *scratchSlice) Replace(with eaopt.Slice) {
	copy(p.Float64Slice, with.(*scratchSlice).Float64Slice)
}

func (p *scratchSlice) Copy() eaopt.Slice {
	s := p.scratch
	s.genes = append(s.genes, p.Float64Slice...)
	return s.view(s.genes[len(s.genes)-p.Len():])
}
