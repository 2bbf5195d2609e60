package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// GridSide is the number of cells along each axis of an archive.
const GridSide = 5

// An archive holds the genomes from which one class's cast is picked. Reports place them
// on a grid, by the two traits of their behaviour on which random genomes differ most.
type archive struct {
	class      string
	traits     []arenas.Trait
	members    []*member
	random     int         // the first so many members stand for random genomes
	origin     []float64   // their mean features, from which every member's are measured
	agreement  [][]float64 // of each two members, in their choices
	similarity [][]float64 // likewise, but less for how different they look
	looks      covariance  // of the appearances of the class's lives

	usual []stats.Moments // of each trait, among random genomes
	axes  [2]axis
}

// An axis is a trait, and the values that its cells divide.
type axis struct {
	trait     int
	low, high float64
}

// A member is a genome with all that it has done.
type member struct {
	genes       genome.Genome
	choices     []int // in the situations over which variety is measured
	features    []float64
	traitSums   []eval.TraitSum // by trait
	episodes    int             // in which it played
	lastEpisode int
	effect      effect
	sides       []float64 // its effects on the side goals of the cast that is being aimed
	events      lifeSums
	appearances lifeSums
}

// add returns the position of a genome, which it adds if it is new.
func (a *archive) add(genes genome.Genome) int {
	position := slices.IndexFunc(a.members, func(m *member) bool { return slices.Equal(m.genes, genes) })
	if position >= 0 {
		return position
	}
	a.members = append(a.members, &member{genes: genes, traitSums: make([]eval.TraitSum, len(a.traits))})
	return len(a.members) - 1
}

// describe finds the choices, features and similarities of the members that have none yet. The features
// are the genes, their squares, which allow for a best value in the middle, and how often each action is picked.
func (a *archive) describe(variety *measure.Variety, class int) {
	added := a.members[len(a.agreement):]
	for _, m := range added {
		m.choices, m.features = variety.Choices(class, m.genes), slices.Clone(m.genes)
		for _, gene := range m.genes {
			m.features = append(m.features, 2*stats.Squared(gene-0.5))
		}
		shares := make([]float64, len(variety.Experiment.Arena.Spec.Actions))
		for _, action := range m.choices {
			shares[action] += 1 / float64(len(m.choices))
		}
		m.features = append(m.features, shares...)
	}
	if a.origin == nil {
		a.origin = make([]float64, len(added[0].features))
		for _, m := range added[:a.random] {
			linear.AddScaled(a.origin, m.features, 1/float64(a.random))
		}
	}
	for _, m := range added {
		linear.AddScaled(m.features, a.origin, -1)
		var row []float64
		for i := range a.agreement {
			row = append(row, m.agreementWith(a.members[i]))
			a.agreement[i] = append(a.agreement[i], row[i])
		}
		a.agreement = append(a.agreement, append(row, 1))
	}
	a.compareLooks()
}

// agreementWith is the share of situations in which two members pick the same action, which is one
// minus their variety. Where the game makes every decision itself, it compares their genes.
func (m *member) agreementWith(other *member) (similarity float64) {
	if len(m.choices) == 0 {
		for i, gene := range m.genes {
			similarity += (1 - math.Abs(gene-other.genes[i])) / float64(len(m.genes))
		}
		return similarity
	}
	agreeing := 0
	for situation, action := range m.choices {
		if other.choices[situation] == action {
			agreeing++
		}
	}
	return float64(agreeing) / float64(len(m.choices))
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

// chooseAxes takes the trait with the most variance among the members,
// and then the one with the most variance that the first does not explain.
func (a *archive) chooseAxes() {
	a.usual = make([]stats.Moments, len(a.traits))
	for _, m := range a.members[:a.random] {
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

func (a *archive) cell(m *member) int {
	return GridSide*a.axes[0].bin(a.value(m, a.axes[0].trait)) + a.axes[1].bin(a.value(m, a.axes[1].trait))
}
