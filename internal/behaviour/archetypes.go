package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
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

// archetypes clusters the cast by its traits. Clusters that earn the same words are one.
func (p *part) archetypes(emotions []string) []Archetype {
	var groups [][]*member
	for _, cluster := range p.cluster(p.chosen()) {
		same := slices.IndexFunc(groups, func(group []*member) bool {
			return slices.Equal(slices.Sorted(slices.Values(p.phrases(group))), slices.Sorted(slices.Values(p.phrases(cluster))))
		})
		if same < 0 {
			groups = append(groups, cluster)
		} else {
			groups[same] = append(groups[same], cluster...)
		}
	}
	slices.SortStableFunc(groups, func(a, b []*member) int { return cmp.Compare(len(b), len(a)) })
	var archetypes []Archetype
	for _, group := range groups {
		a := Archetype{
			Class: p.class, Words: cmp.Or(strings.Join(p.phrases(group), ", "), "does a little of everything"),
			Share: float64(len(group)) / float64(len(p.chosen())), Emotions: map[string]float64{},
		}
		centre := p.centre(group)
		for _, trait := range mostUnusual(centre) {
			usual := p.usual[trait].Mean
			a.Traits = append(a.Traits, Trait{p.traits[trait].Name, max(0, usual+float64(centre[trait]*p.unit(trait))), usual})
		}
		for _, m := range group {
			for gene, name := range emotions {
				a.Emotions[name] += m.genes[gene] / float64(len(group))
			}
		}
		archetypes = append(archetypes, a)
	}
	return archetypes
}

func (a *archive) phrases(group []*member) []string {
	var phrases []string
	centre := a.centre(group)
	for _, trait := range mostUnusual(centre) {
		switch {
		case len(phrases) == maxPhrases:
		case centre[trait] >= notable:
			phrases = append(phrases, a.traits[trait].High)
		case centre[trait] <= -notable:
			phrases = append(phrases, a.traits[trait].Low)
		}
	}
	return phrases
}

func mostUnusual(centre []float64) []int {
	traits := indices(len(centre))
	slices.SortStableFunc(traits, func(i, j int) int { return cmp.Compare(math.Abs(centre[j]), math.Abs(centre[i])) })
	return traits
}

// centre is how far a group's mean of each trait lies from that of random genomes, in the trait's units.
func (a *archive) centre(group []*member) []float64 {
	centre := make([]float64, len(a.traits))
	for _, m := range group {
		for trait := range centre {
			centre[trait] += (a.value(m, trait) - a.usual[trait].Mean) / a.unit(trait) / float64(len(group))
		}
	}
	return centre
}

// cluster is k-means. It starts from equal slices along the archive's first axis, so no luck enters.
func (a *archive) cluster(members []*member) [][]*member {
	const passes = 20
	along := a.axes[0].trait
	slices.SortStableFunc(members, func(x, y *member) int { return cmp.Compare(a.value(x, along), a.value(y, along)) })
	clusters := slices.Collect(slices.Chunk(members, (len(members)+maxArchetypes-1)/maxArchetypes))
	for range passes {
		centres := make([][]float64, len(clusters))
		for i, cluster := range clusters {
			centres[i], clusters[i] = a.centre(cluster), nil
		}
		for _, m := range members {
			own := a.centre([]*member{m})
			nearest := best(len(centres), func(i int) (nearness float64) {
				for trait, value := range centres[i] {
					nearness -= float64((value - own[trait]) * (value - own[trait]))
				}
				return nearness
			})
			clusters[nearest] = append(clusters[nearest], m)
		}
		clusters = slices.DeleteFunc(clusters, func(cluster []*member) bool { return len(cluster) == 0 })
	}
	return clusters
}
