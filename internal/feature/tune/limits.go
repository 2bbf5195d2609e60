package tune

import (
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
)

// A Bound says which way a limit holds.
type Bound string

// The bounds.
const (
	AtMost  Bound = "at_most"
	AtLeast Bound = "at_least"
)

// Flag is the name of the flag that sets such a limit.
func (b Bound) Flag() string { return strings.ReplaceAll(string(b), "_", "-") }

// A Limit is on an event's mean in a life, over all classes.
type Limit struct {
	Event  string  `json:"event"`
	Bound  Bound   `json:"bound"`
	Amount float64 `json:"amount"`
}

// A LimitResult is how a cast keeps to a limit.
type LimitResult struct {
	Limit
	Mean     float64                `json:"mean"`
	Interval [2]float64             `json:"interval"`
	Verdict  estimate.TargetVerdict `json:"verdict"`
}

// excess is how far an amount passes the limit. It is negative within it.
func (l Limit) excess(amount float64) float64 {
	if l.Bound == AtMost {
		return amount - l.Amount
	}
	return l.Amount - amount
}

// checkLimits gives each event the arena's spelling.
func (t *tuner) checkLimits() error {
	events := arenas.Names(t.experiment.Arena.Spec.Events)
	t.Limits = slices.Clone(t.Limits)
	for i := range t.Limits {
		l := &t.Limits[i]
		event := input.Index(events, l.Event)
		if event < 0 {
			return input.Errorf("for a limit: %s", input.Unknown("event", l.Event, events))
		}
		l.Event = events[event]
		for _, earlier := range t.Limits[:i] {
			switch {
			case earlier.Event != l.Event:
			case earlier.Bound == l.Bound:
				return input.Errorf("%s has two limits of the same kind", l.Event)
			case earlier.excess(l.Amount) >= 0:
				return input.Errorf("the limits on %s leave no room between them", l.Event)
			}
		}
	}
	return nil
}

func (t *tuner) eventOf(l Limit) int {
	return slices.Index(arenas.Names(t.experiment.Arena.Spec.Events), l.Event)
}

// eventMean estimates an event's mean in a life of a cast. It takes the mean of the recent lives,
// and adds the difference that is predicted between their casts and this one.
func (a *aiming) eventMean(copies [][]int, event int) normal {
	predicted := func(copies [][]int) (sum float64) {
		for class, own := range copies {
			for member, n := range own {
				sum += float64(float64(n)*a.eventEffects[class][member][event]) / float64(a.castSize)
			}
		}
		return sum
	}
	seen, exists := a.recent.events[event].Mean()
	if !exists {
		return normal{predicted(copies), stats.Squared(predicted(copies))}
	}
	shift := predicted(copies)
	for _, played := range a.recent.casts {
		shift -= float64(float64(played.episodes)*predicted(played.copies)) / float64(a.recent.Episodes())
	}
	bounds, _ := a.recent.events[event].Interval()
	unseen := stats.RoughZ95 / float64(a.recent.lives) // as in a Wilson interval, for an event too rare to have come
	return normal{max(seen+shift, min(seen, 0)), stats.Squared((bounds[1]-bounds[0])/(2*stats.RoughZ95)) + stats.Squared(shift/2) + stats.Squared(unseen)}
}

// limitUnit is the amount of an event that weighs as much as 1 in log odds: half of its mean in the first lives, or of the limit.
func (a *aiming) limitUnit(l Limit) float64 {
	var sum, lives float64
	for _, own := range a.archives {
		for _, m := range own.members[:own.random] {
			if m.events.lives > 0 {
				sum, lives = sum+math.Abs(m.events.sums[a.eventOf(l)]), lives+m.events.lives
			}
		}
	}
	return max(sum/max(lives, 1), math.Abs(l.Amount), 1e-6) / 2
}

// limitMiss is how far, in its unit, a cast is expected to pass a limit or the room that is kept inside it for noise.
func (a *aiming) limitMiss(l Limit, copies [][]int) float64 {
	mean := a.eventMean(copies, a.eventOf(l))
	room := min(max(float64(2.5*math.Sqrt(mean.variance)), math.Abs(l.Amount)/10), math.Abs(l.Amount)/4)
	for _, other := range a.Limits {
		if other.Event == l.Event && other.Bound != l.Bound {
			room = min(room, math.Abs(other.Amount-l.Amount)/2)
		}
	}
	return (l.excess(mean.mean) + room) / a.limitUnit(l)
}

func (a *aiming) judgeLimits() (results []LimitResult) {
	for _, l := range a.Limits {
		mean := a.eventMean(a.cast.copies(), a.eventOf(l))
		r := LimitResult{Limit: l, Mean: mean.mean, Interval: mean.bounds(stats.RoughZ95), Verdict: estimate.Inconclusive}
		if r.Mean >= 0 {
			r.Interval[0] = max(r.Interval[0], 0)
		}
		if first, second := l.excess(r.Interval[0]), l.excess(r.Interval[1]); max(first, second) <= 0 {
			r.Verdict = estimate.Met
		} else if min(first, second) > 0 {
			r.Verdict = estimate.Missed
		}
		results = append(results, r)
	}
	return results
}
