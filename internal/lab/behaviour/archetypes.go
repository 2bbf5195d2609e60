package behaviour

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
)

const (
	maxArchetypes = 4
	maxPhrases    = 3
	// notable is the least difference from random genomes that is put into words, in a trait's units.
	notable = 0.3
)

// An Archetype is members of a class's cast who act alike.
type Archetype struct {
	Class string  `json:"class"`
	Words string  `json:"words"` // how they differ from random genomes
	Share float64 `json:"share"` // of the class's cast
	// Traits are their means, the most unusual first.
	Traits   []Trait            `json:"traits"`
	Emotions map[string]float64 `json:"emotions"`
}

func (a Archetype) String() string {
	return fmt.Sprintf("%s, %2.0f%%: %s", a.Class, 100*a.Share, a.Words)
}

// A Trait is an archetype's mean of one, beside that of random genomes.
type Trait struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
	Random float64 `json:"random"`
}

// A Member is a genome of a cast, with its value of each trait.
type Member struct {
	Genes  genome.Genome
	Values []float64
}

// A Yardstick is what the members of one class are held against.
type Yardstick struct {
	Class    string
	Emotions []string
	Traits   []arenas.Trait
	Usual    []float64 // each trait's mean among random genomes
}

// Unit is a difference in a trait that would be plain to see, given its mean among random genomes.
func Unit(trait arenas.Trait, usual float64) float64 {
	if len(trait.Actions) == 0 {
		return max(math.Abs(usual)/2, 1e-9)
	}
	return 0.25
}

// valueAt undoes the scaling of a centre. Rounding must not take a trait below
// 0 unless a member is, nor give an event to a group that never met it.
func (y Yardstick) valueAt(centre []float64, trait int, group []Member) float64 {
	value, t := y.Usual[trait]+float64(centre[trait]*y.unit(trait)), y.Traits[trait]
	switch {
	case slices.ContainsFunc(group, func(m Member) bool { return m.Values[trait] < 0 }):
		return value
	case t.Sense == "" && len(t.Actions) == 0 && !slices.ContainsFunc(group, func(m Member) bool { return m.Values[trait] > 0 }):
		return 0
	}
	return max(0, value)
}

func (y Yardstick) unit(trait int) float64 { return Unit(y.Traits[trait], y.Usual[trait]) }

// Widest returns the trait on which the members differ most.
func (y Yardstick) Widest(members []Member) int {
	spreads, middle := make([]float64, len(y.Traits)), y.centre(members)
	for _, m := range members {
		for trait, own := range y.centre([]Member{m}) {
			spreads[trait] += float64((own - middle[trait]) * (own - middle[trait]))
		}
	}
	return slices.Index(spreads, slices.Max(spreads))
}

// Archetypes clusters members by their traits, starting along one of them.
// Clusters that earn the same words are one.
func (y Yardstick) Archetypes(members []Member, along int) []Archetype {
	var groups [][]Member
	for _, cluster := range y.cluster(slices.Clone(members), along) {
		same := slices.IndexFunc(groups, func(group []Member) bool {
			return slices.Equal(slices.Sorted(slices.Values(y.phrases(group))), slices.Sorted(slices.Values(y.phrases(cluster))))
		})
		if same < 0 {
			groups = append(groups, cluster)
		} else {
			groups[same] = append(groups[same], cluster...)
		}
	}
	slices.SortStableFunc(groups, func(a, b []Member) int { return cmp.Compare(len(b), len(a)) })
	var archetypes []Archetype
	for _, group := range groups {
		a := Archetype{
			Class: y.Class, Words: cmp.Or(strings.Join(y.phrases(group), ", "), "does a little of everything"),
			Share: float64(len(group)) / float64(len(members)), Emotions: map[string]float64{},
		}
		centre := y.centre(group)
		for _, trait := range mostUnusual(centre) {
			a.Traits = append(a.Traits, Trait{y.Traits[trait].Name, y.valueAt(centre, trait, group), y.Usual[trait]})
		}
		for _, m := range group {
			for gene, name := range y.Emotions {
				a.Emotions[name] += m.Genes[gene] / float64(len(group))
			}
		}
		archetypes = append(archetypes, a)
	}
	return archetypes
}

func (y Yardstick) phrases(group []Member) []string {
	var phrases []string
	centre := y.centre(group)
	for _, trait := range mostUnusual(centre) {
		switch {
		case len(phrases) == maxPhrases:
		case centre[trait] >= notable:
			phrases = append(phrases, y.Traits[trait].High)
		case centre[trait] <= -notable:
			phrases = append(phrases, y.Traits[trait].Low)
		}
	}
	return phrases
}

func mostUnusual(centre []float64) []int {
	traits := make([]int, len(centre))
	for i := range traits {
		traits[i] = i
	}
	slices.SortStableFunc(traits, func(i, j int) int { return cmp.Compare(math.Abs(centre[j]), math.Abs(centre[i])) })
	return traits
}

// centre is how far a group's mean of each trait lies from that of random genomes, in the trait's units.
func (y Yardstick) centre(group []Member) []float64 {
	centre := make([]float64, len(y.Traits))
	for _, m := range group {
		for trait := range centre {
			centre[trait] += (m.Values[trait] - y.Usual[trait]) / y.unit(trait) / float64(len(group))
		}
	}
	return centre
}

// cluster is k-means. It starts from equal slices along one trait, so no luck enters.
func (y Yardstick) cluster(members []Member, along int) [][]Member {
	const passes = 20
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(a.Values[along], b.Values[along]) })
	clusters := slices.Collect(slices.Chunk(members, (len(members)+maxArchetypes-1)/maxArchetypes))
	for range passes {
		centres := make([][]float64, len(clusters))
		for i, cluster := range clusters {
			centres[i], clusters[i] = y.centre(cluster), nil
		}
		for _, m := range members {
			own, distances := y.centre([]Member{m}), make([]float64, len(centres))
			for i, centre := range centres {
				for trait, value := range centre {
					distances[i] += float64((value - own[trait]) * (value - own[trait]))
				}
			}
			nearest := slices.Index(distances, slices.Min(distances))
			clusters[nearest] = append(clusters[nearest], m)
		}
		clusters = slices.DeleteFunc(clusters, func(cluster []Member) bool { return len(cluster) == 0 })
	}
	return clusters
}
