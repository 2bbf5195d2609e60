package behaviour

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// Clustering finds differences even in noise. So one half of the episodes forms the groups,
// and only the other half may name them (sample splitting).
const (
	forGrouping = iota
	heldOut
)

// A Tally adds up one genome's lives, in each half of the episodes.
type Tally [2][]sum

// An Observation is what one life shows of a trait or an event: a total over some count of decisions or lives. A count of 0 shows nothing.
type Observation struct{ Total, Count float64 }

// Add counts a life in the half 0 or 1. It is an observation of each trait, then of whether each event came, and then of each event's amount.
func (t *Tally) Add(half int, life []Observation) {
	if t[half] == nil {
		t[half] = make([]sum, len(life))
	}
	for i, o := range life {
		if o.Count > 0 {
			t[half][i].merge(sum{1, o.Total, o.Count, float64(o.Total * o.Total), float64(o.Total * o.Count), float64(o.Count * o.Count)})
		}
	}
}

// IsEmpty reports whether no life has shown anything.
func (t *Tally) IsEmpty() bool {
	for _, half := range t {
		for _, s := range half {
			if s.lives > 0 {
				return false
			}
		}
	}
	return true
}

// A sum holds what a ratio estimate needs, with the life as its unit. Unlike a stats.Ratio, two can be merged.
type sum struct{ lives, total, count, totalSquared, product, countSquared float64 }

func (s *sum) merge(more sum) {
	*s = sum{s.lives + more.lives, s.total + more.total, s.count + more.count, s.totalSquared + more.totalSquared, s.product + more.product, s.countSquared + more.countSquared}
}

// perLife keeps the mean, but makes the count that of the lives. Otherwise a member that hides, and so decides for longer, would outweigh many.
func (s sum) perLife() sum {
	if s.lives == 0 {
		return s
	}
	k := s.lives / s.count
	return sum{s.lives, float64(s.total * k), s.lives, float64(s.totalSquared * k * k), float64(s.product * k * k), float64(s.countSquared * k * k)}
}

func (s sum) mean() float64 { return s.total / s.count }

// An estimate is a mean with the variance of its error, which is infinite if nothing was seen.
type estimate struct{ mean, variance float64 }

// estimate adds the scatter of two imagined lives, so that a few lives that happen to agree prove little.
func (s sum) estimate(scale float64) estimate {
	if s.lives == 0 {
		return estimate{0, math.Inf(1)}
	}
	mean := s.mean()
	scatter := max(s.totalSquared-float64(2*mean*s.product)+float64(stats.Squared(mean)*s.countSquared), 0)
	effectiveLives := stats.Squared(s.count) / s.countSquared
	return estimate{mean, scatter/stats.Squared(s.count) + float64(2*stats.Squared(2*scale/effectiveLives))}
}

// z is the number of standard errors that a claim must clear. It is high since a cast is tested for dozens of claims.
const z = 2.6

func (e estimate) margin() float64 { return float64(z * math.Sqrt(e.variance)) }

// differs reports whether two means are a gap apart, and surely a third of it.
func differs(a, b estimate, gap float64) bool {
	difference := estimate{math.Abs(a.mean - b.mean), a.variance + b.variance}
	return difference.mean >= gap && difference.mean-difference.margin() >= gap/3
}
