package estimate

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/inference"
)

// A Verdict is what the evidence shows of a change. Files hold these words.
type Verdict string

// The verdicts. Small and unsure are different answers.
const (
	Differs        Verdict = "differs"          // it is clear, and may be larger than the margin
	DiffersALittle Verdict = "differs_a_little" // it is clear, and its whole interval is within the margin
	Close          Verdict = "close"            // its sign is unsure, but its whole interval is within the margin
	Identical      Verdict = "identical"        // every value is the same on both sides
	CannotTell     Verdict = "cannot_tell"
)

// IsClear reports whether the sign of the change is known.
func (v Verdict) IsClear() bool { return v == Differs || v == DiffersALittle }

// Judge gives the verdict on a change from its p-value, which the caller may have corrected for other tests.
func (c Change) Judge(p float64) Verdict {
	isSmall := c.Reach() < c.margin
	isClear := p < Level && (c.Interval == nil || ExcludesZero(*c.Interval))
	switch {
	case c.identical:
		return Identical
	case c.exact && !isSmall:
		return Differs
	case isClear && isSmall:
		return DiffersALittle
	case isClear:
		return Differs
	case isSmall && (c.exact || c.Interval != nil):
		return Close
	}
	return CannotTell
}

// Reach is the largest size that the change may have: the far end of its interval.
func (c Change) Reach() float64 {
	if c.Interval == nil {
		return math.Abs(c.Difference)
	}
	return max(-c.Interval[0], c.Interval[1])
}

// SamplesNeeded estimates how many samples in all would settle a change that cannot be told, four
// times in five, if its size and spread stay as they are. It is settled once it is clear, as
// one of a number of tests, or within the margin. It is 0 if nothing is known of the spread.
func (c Change) SamplesNeeded(tests int) int {
	const least, most = 5, 100_000      // under five, the approximation is too hopeful
	corrected := Level / float64(tests) // Bonferroni's, which is the strictest step of Holm's
	size := math.Abs(c.Difference)
	var needs float64
	switch {
	case c.Interval == nil && c.P == 1:
		return 0
	case c.Interval == nil: // each further sample halves the sign test's p-value
		needs = math.Floor(2 - math.Log2(corrected))
	case size < c.margin:
		needs = min(inference.SampleSize(size, c.sd, corrected), inference.SampleSize(c.margin-size, c.sd, Level))
	default:
		needs = inference.SampleSize(size, c.sd, corrected)
	}
	return max(least, c.samples+1, int(min(needs, most)))
}
