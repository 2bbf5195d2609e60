package genome

import (
	"math/rand"

	"github.com/MaxHalford/eaopt"
)

// A scratch lends eaopt's crossover its memory. With eaopt's own Float64Slice,
// every part that it copies or cuts is an allocation.
type scratch struct {
	parts []part
	genes []float64
}

// A part is an eaopt.Slice that lasts until its scratch's next crossover.
type part struct {
	eaopt.Float64Slice
	scratch *scratch
}

// cross swaps every other run of genes between that many random cuts.
func (s *scratch) cross(a, b []float64, cuts uint, rng *rand.Rand) {
	s.parts, s.genes = s.parts[:0], s.genes[:0]
	eaopt.CrossGNX(s.part(a), s.part(b), cuts, rng)
}

func (s *scratch) part(genes []float64) *part {
	s.parts = append(s.parts, part{genes, s})
	return &s.parts[len(s.parts)-1]
}

func (p *part) Slice(from, to int) eaopt.Slice { return p.scratch.part(p.Float64Slice[from:to]) }

func (p *part) Replace(with eaopt.Slice) { copy(p.Float64Slice, with.(*part).Float64Slice) }

func (p *part) Copy() eaopt.Slice {
	s := p.scratch
	s.genes = append(s.genes, p.Float64Slice...)
	return s.part(s.genes[len(s.genes)-p.Len():])
}
