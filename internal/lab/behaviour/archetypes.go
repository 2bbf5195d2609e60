package behaviour

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

const (
	maxArchetypes = 4
	maxPhrases    = 3
	// minDeviation is how far from random genomes a trait must be, in its [Unit], to earn a phrase.
	minDeviation = 0.3
)

// An Archetype is a cluster of a class's genomes that act alike.
type Archetype struct {
	Class string  `json:"class"`
	Words string  `json:"words"` // how they differ from random genomes
	Share float64 `json:"share"` // of the class's cast
	// Traits are the members' means, the most unusual first.
	Traits   []Trait            `json:"traits"`
	Emotions map[string]float64 `json:"emotions"`
}

func (a Archetype) String() string {
	return fmt.Sprintf("%s, %3s: %s", a.Class, output.Percent(a.Share, 0), a.Words)
}

// A Trait is an archetype's mean of one behaviour descriptor, beside the mean of random genomes.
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

// A Reference is the reference for one class: how its random genomes behave.
type Reference struct {
	Class       string
	Emotions    []string
	Traits      []arenas.Trait
	RandomMeans []float64 // each trait's mean among random genomes
}

// TraitScale is the scale that makes traits comparable: a difference that would be plain to see.
// It is 0.25 for a share of decisions, and otherwise half the mean among random genomes.
func TraitScale(trait arenas.Trait, usual float64) float64 {
	if len(trait.Actions) == 0 {
		return max(math.Abs(usual)/2, 1e-9)
	}
	return 0.25
}

// valueAt converts one coordinate of a centroid back to the trait's own scale. It corrects
// for rounding: a value is negative only if some member's is, and an event that no member met is 0.
func (r Reference) valueAt(centroid []float64, trait int, group []Member) float64 {
	value, t := r.RandomMeans[trait]+float64(centroid[trait]*r.unit(trait)), r.Traits[trait]
	switch {
	case slices.ContainsFunc(group, func(m Member) bool { return m.Values[trait] < 0 }):
		return value
	case t.Sense == "" && len(t.Actions) == 0 && !slices.ContainsFunc(group, func(m Member) bool { return m.Values[trait] > 0 }):
		return 0
	}
	return max(0, value)
}

func (r Reference) unit(trait int) float64 { return TraitScale(r.Traits[trait], r.RandomMeans[trait]) }

// MostVariedTrait returns the trait with the largest scaled variance among the members.
func (r Reference) MostVariedTrait(members []Member) int {
	spreads, mean := make([]float64, len(r.Traits)), r.centroid(members)
	for _, m := range members {
		for trait, own := range r.centroid([]Member{m}) {
			spreads[trait] += float64((own - mean[trait]) * (own - mean[trait]))
		}
	}
	return slices.Index(spreads, slices.Max(spreads))
}

// Archetypes clusters members by k-means, seeded along one trait. Clusters that get the same phrases are merged.
func (r Reference) Archetypes(members []Member, along int) []Archetype {
	var groups [][]Member
	for _, cluster := range r.cluster(slices.Clone(members), along) {
		same := slices.IndexFunc(groups, func(group []Member) bool {
			return slices.Equal(slices.Sorted(slices.Values(r.phrases(group))), slices.Sorted(slices.Values(r.phrases(cluster))))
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
			Class: r.Class, Words: cmp.Or(strings.Join(r.phrases(group), ", "), "does a little of everything"),
			Share: float64(len(group)) / float64(len(members)), Emotions: map[string]float64{},
		}
		centroid := r.centroid(group)
		for _, trait := range mostUnusual(centroid) {
			a.Traits = append(a.Traits, Trait{r.Traits[trait].Name, r.valueAt(centroid, trait, group), r.RandomMeans[trait]})
		}
		for _, m := range group {
			for gene, name := range r.Emotions {
				a.Emotions[name] += m.Genes[gene] / float64(len(group))
			}
		}
		archetypes = append(archetypes, a)
	}
	return archetypes
}

// phrases describes a group by the traits in which it differs most from random genomes.
func (r Reference) phrases(group []Member) []string {
	var phrases []string
	centroid := r.centroid(group)
	for _, trait := range mostUnusual(centroid) {
		switch {
		case len(phrases) == maxPhrases:
		case centroid[trait] >= minDeviation:
			phrases = append(phrases, r.Traits[trait].High)
		case centroid[trait] <= -minDeviation:
			phrases = append(phrases, r.Traits[trait].Low)
		}
	}
	return phrases
}

// mostUnusual orders the traits by their distance from random genomes, the furthest first.
func mostUnusual(centroid []float64) []int {
	traits := make([]int, len(centroid))
	for i := range traits {
		traits[i] = i
	}
	slices.SortStableFunc(traits, func(i, j int) int { return cmp.Compare(math.Abs(centroid[j]), math.Abs(centroid[i])) })
	return traits
}

// centroid is a group's mean of each trait, less that of random genomes, divided by the trait's [Unit].
func (r Reference) centroid(group []Member) []float64 {
	centroid := make([]float64, len(r.Traits))
	for _, m := range group {
		for trait := range centroid {
			centroid[trait] += (m.Values[trait] - r.RandomMeans[trait]) / r.unit(trait) / float64(len(group))
		}
	}
	return centroid
}

// cluster is k-means (Lloyd's algorithm). The first clusters are equal slices of the members
// sorted by one trait, so it needs no random numbers.
func (r Reference) cluster(members []Member, along int) [][]Member {
	const passes = 20
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(a.Values[along], b.Values[along]) })
	clusters := slices.Collect(slices.Chunk(members, (len(members)+maxArchetypes-1)/maxArchetypes))
	for range passes {
		centroids := make([][]float64, len(clusters))
		for i, cluster := range clusters {
			centroids[i], clusters[i] = r.centroid(cluster), nil
		}
		for _, m := range members {
			own, distances := r.centroid([]Member{m}), make([]float64, len(centroids))
			for i, centroid := range centroids {
				for trait, value := range centroid {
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
