package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// The archive is a grid of side × side cells, each at least this deep.
const side, leastDepth = 5, 6

// An archive holds one class's genomes by what they do. A cell keeps its
// hardest and its easiest, so that one archive serves every target.
type archive struct {
	class    string
	traits   []arenas.Trait
	capacity int
	members  []*member
	model    model

	usual []stats.Moments // of each trait, among random genomes
	axes  [2]axis

	likeness [][]float64 // of each two members, once scouting is over
}

// An axis is a trait, and the values that its cells divide.
type axis struct {
	trait     int
	low, high float64
}

// A member is a genome with all that it has done. Its cell and its effects are
// worked out afresh after each round, so that a lucky start does not last.
type member struct {
	genes    genome.Genome
	choices  []int // in the situations over which variety is measured
	features []float64
	readings []eval.TraitSum // by trait
	record   record

	cell   int
	effect effect
}

// value is a member's trait, or the usual one if it has never had the chance to show it.
func (a *archive) value(m *member, trait int) float64 {
	if r := m.readings[trait]; r.Decisions > 0 {
		return r.Sum / r.Decisions
	}
	return a.usual[trait].Mean
}

// unit is a difference in a trait that would be plain to see.
func (a *archive) unit(trait int) float64 {
	return behaviour.Unit(a.traits[trait], a.usual[trait].Mean)
}

// chooseAxes takes the trait on which the founders differ most, and then the
// one that adds most to it.
func (a *archive) chooseAxes() {
	a.usual = make([]stats.Moments, len(a.traits))
	for _, m := range a.members {
		for trait, r := range m.readings {
			if r.Decisions > 0 {
				a.usual[trait].Add(r.Sum / r.Decisions)
			}
		}
	}
	together := func(one, other int) (sum float64) {
		for _, m := range a.members {
			sum += float64((a.value(m, one) - a.usual[one].Mean) * (a.value(m, other) - a.usual[other].Mean))
		}
		return sum / float64(a.unit(one)*a.unit(other))
	}
	first := best(len(a.traits), func(trait int) float64 { return together(trait, trait) })
	second := best(len(a.traits), func(trait int) float64 {
		if trait == first {
			return -1
		}
		shared := together(trait, first)
		return together(trait, trait) - float64(shared*shared)/max(together(first, first), 1e-9)
	})
	for i, trait := range [2]int{first, second} {
		values := make([]float64, len(a.members))
		for j, m := range a.members {
			values[j] = a.value(m, trait)
		}
		slices.Sort(values)
		flukes := len(values) / 40
		low, high := values[flukes], values[len(values)-1-flukes]
		a.axes[i] = axis{trait, low, max(high, low+a.unit(trait)/5)}
	}
}

// best returns the first of the numbers below count that is worth most.
func best(count int, worth func(int) float64) int {
	winner, most := 0, math.Inf(-1)
	for i := range count {
		if w := worth(i); w > most {
			winner, most = i, w
		}
	}
	return winner
}

func (x axis) bin(value float64) int {
	return int(min(max((value-x.low)/(x.high-x.low)*side, 0), side-1))
}

// rescore places every member by all its episodes so far, and returns the cells that are filled.
func (a *archive) rescore(classes int) [][]*member {
	a.model.fit()
	cells := make([][]*member, side*side)
	for _, m := range a.members {
		m.cell = side*a.axes[0].bin(a.value(m, a.axes[0].trait)) + a.axes[1].bin(a.value(m, a.axes[1].trait))
		m.effect = a.model.effectOf(m, classes)
		cells[m.cell] = append(cells[m.cell], m)
	}
	return slices.DeleteFunc(cells, func(cell []*member) bool { return len(cell) == 0 })
}

// A leaning is a way in which members can excel: an effect, upwards or downwards.
type leaning struct {
	effect int
	sign   float64
}

func (l leaning) of(m *member) float64 { return float64(l.sign * m.effect[l.effect]) }

// cull lets each leaning in turn keep its best of a cell, until the cell is
// full. Cells are as deep as the capacity allows.
func (a *archive) cull(cells [][]*member, leanings []leaning) {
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
			leaning := leanings[turn%len(leanings)]
			elite := slices.MaxFunc(cell, func(x, y *member) int { return cmp.Compare(leaning.of(x), leaning.of(y)) })
			a.members, cell = append(a.members, elite), slices.DeleteFunc(cell, func(m *member) bool { return m == elite })
		}
	}
}
