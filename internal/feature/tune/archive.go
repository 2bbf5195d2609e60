package tune

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// GridSide is the number of cells along each axis of an archive.
const GridSide = 5

// An archive is a MAP-Elites grid of one class's genomes, placed by two traits of their
// behaviour. A cell keeps its hardest and its easiest, so that one archive serves every target.
type archive struct {
	class     string
	traits    []arenas.Trait
	capacity  int
	members   []*member
	surrogate surrogate

	usual []stats.Moments // of each trait, among random genomes
	axes  [2]axis

	similarity [][]float64 // of each two members, once the archive is filled
}

// An axis is a trait, and the values that its cells divide.
type axis struct {
	trait     int
	low, high float64
}

// A member is a genome with all that it has done. Its cell and its effects are
// worked out afresh after each round, so that a lucky start does not last.
type member struct {
	genes     genome.Genome
	choices   []int // in the situations over which variety is measured
	features  []float64
	traitSums []eval.TraitSum // by trait
	record    record

	cell   int
	effect effect
}

// value is a member's trait, or the usual one if it has never had the chance to show it.
func (a *archive) value(m *member, trait int) float64 {
	if r := m.traitSums[trait]; r.Decisions > 0 {
		return r.Sum / r.Decisions
	}
	return a.usual[trait].Mean
}

// unit is a difference in a trait that would be plain to see.
func (a *archive) unit(trait int) float64 {
	return behaviour.TraitScale(a.traits[trait], a.usual[trait].Mean)
}

// chooseAxes takes the trait with the most variance among the first random genomes,
// and then the one with the most variance that the first does not explain.
func (a *archive) chooseAxes() {
	a.usual = make([]stats.Moments, len(a.traits))
	for _, m := range a.members {
		for trait, r := range m.traitSums {
			if r.Decisions > 0 {
				a.usual[trait].Add(r.Sum / r.Decisions)
			}
		}
	}
	covariance := func(one, other int) (sum float64) {
		for _, m := range a.members {
			sum += float64((a.value(m, one) - a.usual[one].Mean) * (a.value(m, other) - a.usual[other].Mean))
		}
		return sum / float64(a.unit(one)*a.unit(other))
	}
	first := argmax(len(a.traits), func(trait int) float64 { return covariance(trait, trait) })
	second := argmax(len(a.traits), func(trait int) float64 {
		if trait == first {
			return -1
		}
		shared := covariance(trait, first)
		return covariance(trait, trait) - float64(shared*shared)/max(covariance(first, first), 1e-9)
	})
	for i, trait := range [2]int{first, second} {
		values := make([]float64, len(a.members))
		for j, m := range a.members {
			values[j] = a.value(m, trait)
		}
		slices.Sort(values)
		outliers := len(values) / 40
		low, high := values[outliers], values[len(values)-1-outliers]
		a.axes[i] = axis{trait, low, max(high, low+a.unit(trait)/5)}
	}
}

// argmax returns the first of the numbers below count that has the greatest value.
func argmax(count int, value func(int) float64) int {
	return slices.MaxFunc(indices(count), func(i, j int) int { return cmp.Compare(value(i), value(j)) })
}

func (x axis) bin(value float64) int {
	return int(min(max((value-x.low)/(x.high-x.low)*GridSide, 0), GridSide-1))
}

// rescore places every member by all its episodes so far, and returns the cells that are filled.
func (a *archive) rescore(classes int) [][]*member {
	a.surrogate.fit()
	cells := make([][]*member, GridSide*GridSide)
	for _, m := range a.members {
		m.cell = GridSide*a.axes[0].bin(a.value(m, a.axes[0].trait)) + a.axes[1].bin(a.value(m, a.axes[1].trait))
		m.effect = a.surrogate.effectOf(m, classes)
		cells[m.cell] = append(cells[m.cell], m)
	}
	return slices.DeleteFunc(cells, func(cell []*member) bool { return len(cell) == 0 })
}

// An objective is an effect to maximise or, with a sign of -1, to minimise.
type objective struct {
	effect int
	sign   float64
}

func (l objective) of(m *member) float64 { return float64(l.sign * m.effect[l.effect]) }

// cull keeps the elites of each cell: the best by each objective in turn, until the
// cell is full. All cells have one depth, the least that fills the archive.
func (a *archive) cull(cells [][]*member, objectives []objective) {
	const leastDepth = 6
	kept := func(depth int) (count int) {
		for _, cell := range cells {
			count += min(len(cell), depth)
		}
		return count
	}
	depth := leastDepth
	for kept(depth) < min(a.capacity, len(a.members)) {
		depth++
	}
	a.members = nil
	for _, cell := range cells {
		for turn := range min(depth, len(cell)) {
			objective := objectives[turn%len(objectives)]
			elite := slices.MaxFunc(cell, func(x, y *member) int { return cmp.Compare(objective.of(x), objective.of(y)) })
			a.members = append(a.members, elite)
			cell = slices.DeleteFunc(cell, func(m *member) bool { return m == elite })
		}
	}
}
