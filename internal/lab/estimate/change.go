package estimate

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const (
	// Level is the p-value under which a change is clear.
	Level = 0.05
	// LeastP is the smallest p-value that is reported. No test is exact so far out, and none gives 0.
	LeastP = 1e-16
)

// A Change is the mean of one sample minus that of another.
type Change struct {
	Difference float64     `json:"difference"`
	Interval   *[2]float64 `json:"interval,omitempty"` // 95%; nil if there is no spread to estimate it from
	P          float64     `json:"p"`                  // two-sided

	margin    float64 // a change under this is small
	samples   int     // replicates or, within one replicate, episodes
	sd        float64 // the standard error, times the root of samples
	identical bool    // every value is the same on both sides
	exact     bool    // there is no sampling error
}

// Compare returns after minus before, with the replicate as the unit. Each sample needs at
// least two. The test is the paired t-test or Welch's.
func Compare(after, before Sample, paired bool) Change {
	c := newChange(after, before, min(after.N, before.N))
	d := inference.Compare(after.Values, before.Values, paired)
	if isNothing(d.StandardError, max(math.Abs(after.Mean), math.Abs(before.Mean))) {
		c.testWithoutSpread()
	} else {
		c.Interval, c.P = new(after.Kind.cutDifference(d.Bounds(1-Level/2))), d.P()
		c.sd = d.StandardError * math.Sqrt(float64(c.samples))
	}
	if after.countsEpisodes() && before.countsEpisodes() {
		c.allowForEpisodes(after, before)
	}
	c.P = max(c.P, LeastP)
	return c
}

// CompareWithin returns after minus before for two populations of one replicate, with the
// episode as the unit. It says nothing of what another replicate would do.
func CompareWithin(after, before Sample) Change {
	c := newChange(after, before, min(after.Episodes, before.Episodes))
	if after.Kind.followsFromGenomes() {
		c.exact, c.identical = true, c.Difference == 0
		return c
	}
	if after.ofEpisodes == nil || before.ofEpisodes == nil {
		return c
	}
	bounds := stats.DifferenceInterval(after.Mean, *after.ofEpisodes, before.Mean, *before.ofEpisodes)
	if isNothing(bounds[1]-bounds[0], after.Mean) {
		c.testWithoutSpread()
		return c
	}
	c.Interval, c.sd = &bounds, c.sdOf(bounds)
	c.P = max(inference.IntervalP(c.Difference, bounds), LeastP)
	return c
}

func newChange(after, before Sample, samples int) Change {
	c := Change{P: 1, margin: before.Kind.margin(before.Mean), samples: samples}
	if difference := after.Mean - before.Mean; !isNothing(difference, before.Mean) {
		c.Difference = difference
	}
	return c
}

// testWithoutSpread is the exact sign test, for samples that all differ by the same amount.
// A t-test would divide by 0.
func (c *Change) testWithoutSpread() {
	if c.Difference == 0 {
		c.Interval, c.identical = &[2]float64{}, true
		return
	}
	c.P = math.Pow(0.5, float64(c.samples-1))
}

// allowForEpisodes makes a change in a share no surer than its pooled episodes allow, by
// Newcombe's interval and a chi-squared test, since a few replicates can agree by chance.
func (c *Change) allowForEpisodes(after, before Sample) {
	pooled := func(s Sample) [2]float64 { return stats.WilsonOfShare(s.Mean, float64(s.Episodes)) }
	bounds := stats.DifferenceInterval(after.Mean, pooled(after), before.Mean, pooled(before))
	p := inference.SharesP(after.Mean, after.Episodes, before.Mean, before.Episodes)
	c.sd = max(c.sd, c.sdOf(bounds))
	if c.Interval != nil {
		bounds = [2]float64{min(bounds[0], c.Interval[0]), max(bounds[1], c.Interval[1])}
		p = max(p, c.P)
	}
	c.Interval, c.P, c.identical = &bounds, p, false
}

// sdOf works back from the longer arm of a normal interval.
func (c *Change) sdOf(bounds [2]float64) float64 {
	return max(c.Difference-bounds[0], bounds[1]-c.Difference) / stats.Z95 * math.Sqrt(float64(c.samples))
}

// ExcludesZero reports whether the interval of a change gives its sign.
func ExcludesZero(bounds [2]float64) bool { return bounds[0] > 0 || bounds[1] < 0 }
