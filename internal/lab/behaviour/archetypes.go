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
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// An Archetype is a cluster of a class's genomes that act alike. A record of the first release has no ID, members, events or claims.
type Archetype struct {
	ID    string  `json:"id,omitempty"` // unique in its cast
	Class string  `json:"class"`
	Words string  `json:"words"` // its claims, joined
	Share float64 `json:"share"` // of the class's cast
	// Members are positions in the class's cast, in order.
	Members []int              `json:"members,omitempty"`
	Events  map[string]float64 `json:"events,omitempty"` // the mean amount of each in a life
	Claims  []Claim            `json:"claims,omitempty"` // the largest difference first
	// Traits are the members' means, the furthest from random genomes first.
	Traits   []Trait            `json:"traits"`
	Emotions map[string]float64 `json:"emotions"`
	Example  *Example           `json:"example,omitempty"`
}

func (a Archetype) String() string {
	return fmt.Sprintf("%s, %3s: %s", a.Class, output.Percent(a.Share, 0), a.Words)
}

// Fits reports whether its members, in a class's cast, are still the genomes that were measured.
func (a Archetype) Fits(cast []genome.Genome, emotions []string) bool {
	if len(a.Members) == 0 || slices.Min(a.Members) < 0 || slices.Max(a.Members) >= len(cast) {
		return false
	}
	for gene, name := range emotions {
		mean := 0.0
		for _, position := range a.Members {
			mean += cast[position][gene] / float64(len(a.Members))
		}
		if math.Abs(mean-a.Emotions[name]) > 1e-6 {
			return false
		}
	}
	return true
}

// A Trait is an archetype's mean of one behaviour descriptor, beside the mean of random genomes.
type Trait struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
	Random float64 `json:"random"`
}

// TraitScale is the scale that makes traits comparable: a difference that would be plain to see.
// It is 0.25 for a share of decisions, and otherwise half the mean among random genomes.
func TraitScale(trait arenas.Trait, usual float64) float64 {
	if len(trait.Actions) == 0 {
		return max(math.Abs(usual)/2, 1e-9)
	}
	return shareScale
}

// shareScale is the scale of any share, of decisions or of lives.
const shareScale = 0.25

// A Member is one distinct genome of a cast.
type Member struct {
	Genes     genome.Genome
	Positions []int // of its copies in the cast
	Weight    int   // its copies among the genomes that played
	Tally     *Tally
}

// A Cast is one class's members, and what they are compared with.
type Cast struct {
	Class    string
	Spec     *arenas.Spec
	Emotions []string
	Traits   []arenas.Trait
	Random   []stats.Moments // of each trait, over random genomes
	Members  []Member
	Episodes int // in which they were tallied
	// Similarity, from 0 to 1, lets a member with few lives borrow from those that are like it. Nil compares genes.
	Similarity func(member, other int) float64
}

// A group is some members of a cast, with what their fresh lives show.
type group struct {
	members []int
	sums    []sum
	claims  []Claim
}

// features counts the traits, and then the events. The value of an event is the share of the lives that have it.
func (c *Cast) features() int { return len(c.Traits) + len(c.Spec.Events) }

func (c *Cast) scale(feature int) float64 {
	if feature >= len(c.Traits) {
		return shareScale
	}
	return TraitScale(c.Traits[feature], c.Random[feature].Mean)
}

// pool adds up one half of the lives of some members.
func (c *Cast) pool(members []int, half int) []sum {
	sums := make([]sum, c.features()+len(c.Spec.Events))
	for _, member := range members {
		for i, own := range c.Members[member].Tally[half] {
			sums[i].merge(own.perLife())
		}
	}
	return sums
}

func (c *Cast) weight(members []int) (weight float64) {
	for _, member := range members {
		weight += float64(c.Members[member].Weight)
	}
	return weight
}

// others lists the members that are not among some.
func (c *Cast) others(members []int) (others []int) {
	for member := range c.Members {
		if !slices.Contains(members, member) {
			others = append(others, member)
		}
	}
	return others
}

// groups clusters the members, and then merges clusters until each has a name of its own and no near twin. The largest comes first.
func (c *Cast) groups(points [][]float64) []group {
	clusters := c.cluster(points)
	for {
		slices.SortStableFunc(clusters, func(a, b []int) int { return cmp.Compare(c.weight(b), c.weight(a)) })
		groups := make([]group, len(clusters))
		for i, members := range clusters {
			groups[i] = group{members: members, sums: c.pool(members, heldOut)}
			groups[i].claims = c.claims(groups[i], points)
		}
		var isMerged bool
		clusters, isMerged = c.mergeNearest(points, clusters, func(i, j int) bool { return c.areTwins(groups[i], groups[j]) })
		if !isMerged {
			clusters, isMerged = c.mergeNearest(points, clusters, func(i, j int) bool { return len(groups[i].claims) == 0 || len(groups[j].claims) == 0 })
		}
		if !isMerged {
			return groups
		}
	}
}

// areTwins reports whether two groups make the same claims, or are not shown to differ plainly in any feature.
func (c *Cast) areTwins(a, b group) bool {
	const plainGap = 0.7
	if len(a.claims) > 0 && slices.Equal(gist(a.claims), gist(b.claims)) {
		return true
	}
	for feature := range c.features() {
		scale := c.scale(feature)
		if differs(a.sums[feature].estimate(scale), b.sums[feature].estimate(scale), plainGap*scale) {
			return false
		}
	}
	return true
}

func (c *Cast) archetype(g group) Archetype {
	a := Archetype{Class: c.Class, Words: "shows no clear habit", Claims: g.claims, Emotions: map[string]float64{}, Events: map[string]float64{}}
	a.Share = c.weight(g.members) / c.weight(c.others(nil))
	var phrases []string
	for _, claim := range g.claims {
		phrases = append(phrases, claim.Words)
	}
	a.Words = cmp.Or(strings.Join(phrases, ", "), a.Words)
	for _, member := range g.members {
		a.Members = append(a.Members, c.Members[member].Positions...)
	}
	slices.Sort(a.Members)
	for _, member := range g.members {
		m := c.Members[member]
		for gene, name := range c.Emotions {
			a.Emotions[name] += float64(m.Genes[gene]*float64(len(m.Positions))) / float64(len(a.Members))
		}
	}
	// The lives that formed a group flatter it, so they count only where there are no others.
	sums := c.pool(g.members, forGrouping)
	for i, own := range g.sums {
		if own.lives > 0 {
			sums[i] = own
		}
	}
	for event, entry := range c.Spec.Events {
		if amount := sums[c.features()+event]; amount.lives > 0 {
			a.Events[entry.Name] = amount.mean()
		}
	}
	a.Traits = c.traitsOf(sums)
	return a
}

func (c *Cast) traitsOf(sums []sum) []Trait {
	traits, distances := make([]Trait, len(c.Traits)), map[string]float64{}
	for i, trait := range c.Traits {
		traits[i] = Trait{trait.Name, c.Random[i].Mean, c.Random[i].Mean}
		if sums[i].lives > 0 {
			traits[i].Value = sums[i].mean()
		}
		distances[trait.Name] = math.Abs(traits[i].Value-traits[i].Random) / c.scale(i)
	}
	slices.SortStableFunc(traits, func(a, b Trait) int { return cmp.Compare(distances[b.Name], distances[a.Name]) })
	return traits
}

// Describe gives each class of a record its archetypes, from the cast at the same position, and finds
// an example of each among some episodes. A class whose cast has no members gets none.
func (r *Record) Describe(casts []Cast, watched []Watched) {
	var searches []exampleSearch
	for class := range casts {
		c := &casts[class]
		if len(c.Members) == 0 {
			continue
		}
		points := c.points()
		groups := c.groups(points)
		archetypes := make([]Archetype, len(groups))
		for i, g := range groups {
			archetypes[i] = c.archetype(g)
			searches = append(searches, exampleSearch{&archetypes[i], c.bestLives(g, points, watched)})
		}
		r.Classes[class].Archetypes = archetypes
	}
	Identify(r)
	r.pickExamples(searches, watched)
}

// Archetypes lists those of all the classes.
func (r *Record) Archetypes() (all []*Archetype) {
	for _, class := range r.Classes {
		for i := range class.Archetypes {
			all = append(all, &class.Archetypes[i])
		}
	}
	return all
}
