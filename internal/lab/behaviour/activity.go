package behaviour

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A RateKind says what a [Rate] counts. Files hold these words.
type RateKind string

// The kinds of rate.
const (
	ActionRate RateKind = "action" // a share of a class's decisions
	BranchRate RateKind = "branch" // likewise, of those that end at one leaf of its tree
	EventRate  RateKind = "event"  // a mean per life
)

// Unit says what a rate of this kind is measured in.
func (k RateKind) Unit() string {
	if k == EventRate {
		return "mean in a life"
	}
	return "share of decisions"
}

// A Rate says how much one class does one thing.
type Rate struct {
	Class string   `json:"class"`
	Kind  RateKind `json:"kind"`
	Name  string   `json:"name"` // of a branch, its place and its action
	Mean  float64  `json:"mean"`
	Error float64  `json:"error"` // standard, with the episode as the unit
}

// A Change is a rate that differs between two sets of episodes.
type Change struct {
	Class  string   `json:"class"`
	Kind   RateKind `json:"kind"`
	Name   string   `json:"name"`
	Before float64  `json:"before"`
	After  float64  `json:"after"`
}

// Changes lists the rates that differ beyond noise, the largest first. It is a z-test of each, with Holm's correction.
func Changes(before, after []Rate) []Change {
	const level = 0.05
	var all []Change
	var p []float64
	for _, old := range before {
		i := slices.IndexFunc(after, func(r Rate) bool { return r.Class == old.Class && r.Kind == old.Kind && r.Name == old.Name })
		if i < 0 || after[i].Mean == old.Mean {
			continue
		}
		difference := after[i].Mean - old.Mean
		reach := float64(stats.Z95 * math.Sqrt(float64(old.Error*old.Error)+float64(after[i].Error*after[i].Error)))
		all = append(all, Change{old.Class, old.Kind, old.Name, old.Mean, after[i].Mean})
		p = append(p, inference.IntervalP(difference, [2]float64{difference - reach, difference + reach}))
	}
	changes := []Change{}
	for i, corrected := range inference.Holm(p) {
		if corrected < level {
			changes = append(changes, all[i])
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(b.Size(), a.Size()) })
	return changes
}

// Size puts the kinds on one scale. An event has no natural one, so its change counts as a share of the larger mean.
// That is scaled down, since an event that halves says about as much as an action that loses ten points.
func (c Change) Size() float64 {
	const eventScale = 0.2
	difference := math.Abs(c.After - c.Before)
	if c.Kind != EventRate {
		return difference
	}
	// Below one in a life, a rare event would otherwise outrank all else.
	return eventScale * difference / max(math.Abs(c.Before), math.Abs(c.After), 1)
}

// Figures gives the rate before and after, as people read them.
func (c Change) Figures() (before, after string) {
	if c.Kind == EventRate {
		return fmt.Sprintf("%.2f", c.Before), fmt.Sprintf("%.2f", c.After)
	}
	return output.Percent(c.Before, 1), output.Percent(c.After, 1)
}

func (c Change) String() string {
	before, after := c.Figures()
	switch c.Kind {
	case EventRate:
		return fmt.Sprintf("%s: %s goes from %s to %s in a life", c.Class, c.Name, before, after)
	case BranchRate:
		return fmt.Sprintf("%s: the branch at %s goes from %s to %s of decisions", c.Class, c.Name, before, after)
	}
	return fmt.Sprintf("%s: %s goes from %s to %s of decisions", c.Class, c.Name, before, after)
}
