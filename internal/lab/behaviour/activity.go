package behaviour

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// A RateKind says what a [Rate] counts. Files hold these words.
type RateKind string

// The kinds of rate.
const (
	ActionRate RateKind = "action" // a share of a class's decisions
	BranchRate RateKind = "branch" // likewise, of those that take one branch of its tree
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
	Class string
	Kind  RateKind
	Name  string // of a branch, its place and its action
	// ID matches it with another. Opposite is as in [result.Branch].
	ID, Opposite string
	Mean         float64
	Error        float64 // standard; infinite if it could not be measured
	Samples      int     // the episodes or replicates behind the error
}

// Key is its name among the means of [result.Rates].
func (r Rate) Key() string { return string(r.Kind) + "." + r.ID }

// never is the rate of a branch that a tree does not have.
func (r Rate) never() Rate {
	r.Mean, r.Error = 0, 0
	return r
}

// A Change is a rate that differs between two sets of episodes.
type Change struct {
	Class  string     `json:"class"`
	Kind   RateKind   `json:"kind"`
	Name   string     `json:"name"` // a removed branch has its old place, and any other its new one
	Before float64    `json:"before"`
	After  float64    `json:"after"`
	Edit   BranchEdit `json:"edit,omitempty"`
}

// A Test is a change that may be no more than noise.
type Test struct {
	Change
	Difference inference.Difference
}

// Tests sets each rate against its match, by Welch's t-test.
func Tests(before, after []Rate) (tests []Test) {
	for _, pair := range pairRates(before, after) {
		old, now := pair.before, pair.after
		u, v := float64(old.Error*old.Error), float64(now.Error*now.Error)
		if math.IsInf(u+v, 0) || min(old.Samples, now.Samples) < 2 {
			continue
		}
		d := inference.Difference{Mean: now.Mean - old.Mean, StandardError: math.Sqrt(u + v), DegreesOfFreedom: float64(old.Samples + now.Samples - 2)}
		if u+v > 0 {
			u, v = u/(u+v), v/(u+v)
			d.DegreesOfFreedom = 1 / (float64(u*u)/float64(old.Samples-1) + float64(v*v)/float64(now.Samples-1))
		}
		tests = append(tests, Test{Change{now.Class, now.Kind, now.Name, old.Mean, now.Mean, pair.edit}, d})
	}
	return tests
}

// BeyondNoise picks the changes that are significant at a level after Holm's correction, the largest first.
func BeyondNoise(tests []Test, level float64) []Change {
	tests = slices.DeleteFunc(slices.Clone(tests), func(t Test) bool { return t.Before == t.After })
	var p []float64
	for _, t := range tests {
		p = append(p, t.Difference.P())
	}
	changes := []Change{}
	for i, corrected := range inference.Holm(p) {
		if corrected < level {
			changes = append(changes, tests[i].Change)
		}
	}
	slices.SortStableFunc(changes, LargestFirst)
	return changes
}

// Changes lists the rates that differ beyond noise, the largest first.
func Changes(before, after []Rate) []Change { return BeyondNoise(Tests(before, after), 0.05) }

// LargestFirst orders changes by their size.
func LargestFirst(a, b Change) int { return cmp.Compare(b.Size(), a.Size()) }

// Explains reports whether this is a branch that accounts for the change in its action.
func (c Change) Explains(action Change) bool {
	return c.Kind == BranchRate && action.Kind == ActionRate && c.Class == action.Class && strings.HasSuffix(c.Name, "("+action.Name+")") &&
		(c.After > c.Before) == (action.After > action.Before) && c.Size() > 0.9*action.Size()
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

func (c Change) String() string { return c.Class + ": " + c.Phrase() }

// Phrase is [Change.String] without the class.
func (c Change) Phrase() string {
	before, after := c.Figures()
	if c.Kind == EventRate {
		return fmt.Sprintf("%s goes from %s to %s in a life", c.Name, before, after)
	}
	subject := c.Name
	if c.Kind == BranchRate {
		subject = map[BranchEdit]string{"": "the", Added: "the new", Removed: "the removed", Edited: "the edited"}[c.Edit] + " branch at " + c.Name
	}
	switch {
	case c.Kind == BranchRate && c.After == 0:
		return fmt.Sprintf("%s no longer fires; it took %s of decisions", subject, before)
	case c.Edit == Added:
		return fmt.Sprintf("%s takes %s of decisions", subject, after)
	}
	return fmt.Sprintf("%s goes from %s to %s of decisions", subject, before, after)
}
