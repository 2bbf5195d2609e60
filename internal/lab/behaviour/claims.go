package behaviour

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const (
	// usualClaims are in a name. Events that mark a group may add to them.
	usualClaims = 3
	// These gaps, in units of a feature's scale, earn a claim.
	traitGap, eventGap = 0.4, 0.8
	// An event marks a group if it is in this share of its lives, and in clearly more than of the others'.
	// That is under a half, so that noise does not hide one which is in most.
	markingShare = 0.42
	// "Most" and "seldom" must surely lie beyond these shares of the lives.
	mostShare, seldomShare = 0.52, 0.2
	// agreeingShare of a group's members must each differ as the group does.
	agreeingShare = 0.7
)

// A Claim is one phrase of an archetype's name, with the figures behind it.
type Claim struct {
	Words string `json:"words"`
	// It is about one of these. The figures of an event are shares of the lives.
	Trait string  `json:"trait,omitempty"`
	Event string  `json:"event,omitempty"`
	Value float64 `json:"value"`
	// Others is the figure for the rest of the class's cast or, if the archetype is all of it, for random genomes.
	Others float64 `json:"others"`

	feature int
	label   string // its part of an ID
	marks   bool
}

func (c Claim) isHigh() bool { return c.Value > c.Others }

// gist is the same for two names that differ only in order or degree.
func gist(claims []Claim) (labels []string) {
	for _, claim := range claims {
		labels = append(labels, claim.label)
	}
	return slices.Sorted(slices.Values(labels))
}

// claims lists what the fresh lives show to set a group apart, the largest difference first.
func (c *Cast) claims(g group, points [][]float64) (kept []Claim) {
	rest := c.others(g.members)
	ofRest := c.pool(rest, heldOut)
	var all []Claim
	for feature := range c.features() {
		own, others := g.sums[feature].estimate(c.scale(feature)), ofRest[feature].estimate(c.scale(feature))
		claim, holds := Claim{}, false
		switch {
		case feature >= len(c.Traits):
			claim, holds = c.eventClaim(feature, own, others, g.sums[feature].lives)
		case len(rest) > 0:
			claim, holds = c.traitClaim(feature, own, others)
		default:
			claim, holds = c.traitClaim(feature, own, c.ofRandom(feature))
		}
		if holds && (claim.marks || len(rest) == 0 || c.mostAgree(g.members, points, claim)) {
			all = append(all, claim)
		}
	}
	size := func(claim Claim) float64 { return math.Abs(claim.Value-claim.Others) / c.scale(claim.feature) }
	slices.SortStableFunc(all, func(a, b Claim) int { return cmp.Compare(size(b), size(a)) })
	room := usualClaims
	for _, claim := range all {
		if claim.marks {
			room--
		}
	}
	for i, claim := range all {
		// Lacking an event that few others have is worth saying only if nothing says more.
		isWeak := claim.Event != "" && !claim.isHigh() && claim.Others < 0.5
		repeats := slices.ContainsFunc(all, func(other Claim) bool { return claim.Trait != "" && other.Event == claim.Trait && other.marks })
		isSaid := slices.ContainsFunc(kept, func(other Claim) bool { return other.Trait+other.Event == claim.Trait+claim.Event })
		switch {
		case isSaid && !claim.marks: // in a game that decides for itself, each event is a trait too
		case claim.marks:
			kept = append(kept, claim)
		case i == 0 || room > 0 && !isWeak && !repeats:
			kept = append(kept, claim)
			room--
		}
	}
	return kept
}

func (c *Cast) ofRandom(trait int) estimate {
	const leastGenomes = 3
	random := c.Random[trait]
	if random.N < leastGenomes {
		return estimate{random.Mean, math.Inf(1)}
	}
	return estimate{random.Mean, stats.Squared(random.SD()) / float64(random.N-2)}
}

// mostAgree keeps a few extreme members from naming a whole group.
func (c *Cast) mostAgree(members []int, points [][]float64, claim Claim) bool {
	agreeing := slices.DeleteFunc(slices.Clone(members), func(member int) bool {
		return points[member][claim.feature] > claim.Others/c.scale(claim.feature) != claim.isHigh()
	})
	return c.weight(agreeing) >= agreeingShare*c.weight(members)
}

func (c *Cast) traitClaim(feature int, own, others estimate) (_ Claim, holds bool) {
	trait := c.Traits[feature]
	claim := Claim{Words: trait.Low, Trait: trait.Name, Value: own.mean, Others: others.mean, feature: feature}
	if claim.isHigh() {
		claim.Words = trait.High
	}
	claim.label = claim.Words
	// The least aggressive of a fierce cast may still be fiercer than random genomes.
	if random := c.Random[feature]; random.N > 0 && own.mean > random.Mean != claim.isHigh() {
		claim.Words += " (for this cast)"
	}
	return claim, differs(own, others, traitGap*c.scale(feature))
}

func (c *Cast) eventClaim(feature int, own, others estimate, lives float64) (_ Claim, holds bool) {
	event := c.Spec.Events[feature-len(c.Traits)].Name
	claim := Claim{Event: event, Value: own.mean, Others: others.mean, feature: feature, label: event}
	claim.marks = claim.isHigh() && own.mean >= markingShare && others.mean < 0.5
	if !claim.isHigh() {
		claim.label = "less " + event
	}
	switch does := eventPhrase(c.Spec, event); {
	case claim.marks && own.mean > mostShare+c.marginAt(mostShare, lives):
		claim.Words = does + " in most lives"
	case claim.isHigh():
		claim.Words = does + " more often"
	case own.mean < seldomShare-c.marginAt(seldomShare, lives):
		claim.Words = "seldom " + does
	default:
		claim.Words = does + " less often"
	}
	return claim, differs(own, others, eventGap*shareScale)
}

// marginAt is how far a share of some lives may stray from a true one (a score test). The lives
// of one episode go alike, which cancels in a gap between groups, but not in a share.
func (c *Cast) marginAt(share, lives float64) float64 {
	const episodeSD = 0.2
	return estimate{variance: share*(1-share)/lives + stats.Squared(episodeSD)/float64(max(c.Episodes/2, 1))}.margin()
}
