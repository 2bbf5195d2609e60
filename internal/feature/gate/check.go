package gate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// check compares one metric, unless that would mean nothing or there are too few samples.
func (r *Result) check(limit Limit, baseline, candidate *result.Summary, rescored bool) Check {
	before, after := baseline.Values(limit.Metric), candidate.Values(limit.Metric)
	c := Check{Limit: limit, Verdict: Inconclusive, Baseline: stats.Of(before).Mean, Candidate: stats.Of(after).Mean}
	switch {
	case rescored && strings.HasSuffix(limit.Metric, "fitness"):
		c.Verdict, c.Note = Skipped, "the scoring changed, so fitness means something else"
	case len(after) == 0:
		c.Verdict, c.Note = Regression, absent
	case r.Paired && len(r.Changed) == 0 && slices.EqualFunc(baseline.Replicates, candidate.Replicates, func(a, b result.Replicate) bool { return maps.Equal(a.Metrics, b.Metrics) }):
		c.Verdict, c.Note = Pass, "the same inputs, seeds and results"
	case r.isPlay():
		c.testPlay(baseline.Replicates[0], candidate.Replicates[0], r.Paired)
	case min(len(before), len(after)) < leastReplicates:
		c.Needs, c.Note = 10, fmt.Sprintf("a verdict needs at least %d replicates a side", leastReplicates)
	default:
		c.test(before, after, r.Paired && len(before) == len(after), 1)
	}
	return c
}

// testPlay uses batch means: its samples are equal blocks of the episodes.
func (c *Check) testPlay(baseline, candidate result.Replicate, paired bool) {
	before, after := baseline.Blocks[c.Metric], candidate.Blocks[c.Metric]
	if followsFromCast(c.Metric) {
		before, after = []float64{c.Baseline, c.Baseline}, []float64{c.Candidate, c.Candidate}
	}
	switch {
	case min(baseline.Episodes, candidate.Episodes) < leastEpisodes:
		c.Needs, c.Note = 4000, fmt.Sprintf("a verdict needs at least %d episodes a side", leastEpisodes)
	case len(before) < 2 || len(after) < 2:
		c.Note = "the spread of this metric was not recorded"
	default:
		c.test(before, after, paired && len(before) == len(after), min(baseline.Episodes, candidate.Episodes)/len(before))
	}
}

// test is the non-inferiority test. A metric that does not pass is left inconclusive,
// with the p-value from which conclude decides whether it is a regression.
func (c *Check) test(before, after []float64, paired bool, unitsPerValue int) {
	d := inference.Compare(after, before, paired)
	c.Effect = cmp.Or(c.Effect, defaultEffect*min(inference.PooledSD(before, after), widestSpread*stats.Of(before).SD()))
	c.Bounds = new(d.Bounds(confidence))
	harm, p := -d.Mean, d.PBelow()
	if c.Direction == Rise || c.Direction == Both && d.Mean > 0 {
		harm, p = d.Mean, d.Negated().PBelow()
	}
	c.P = &p
	if margin := c.Bounds[1] - d.Mean; harm+margin < c.Effect || harm <= 0 && margin == 0 {
		c.Verdict = Pass
		return
	}
	// Power analysis: the sample size that reaches the nearer verdict four times in five.
	const passZ, failZ, most = 1.645 + 0.842, 1.96 + 0.842, 1e6
	times := math.Inf(1)
	if harm < c.Effect {
		times = passZ * d.StandardError / (c.Effect - harm)
	}
	if harm > 0 {
		times = min(times, failZ*d.StandardError/harm)
	}
	now := min(len(before), len(after))
	c.Needs = unitsPerValue * max(now+1, int(min(most, math.Ceil(float64(now)*times*times))))
}

// conclude applies Holm's correction, and takes the worst verdict of any metric.
func (r *Result) conclude() {
	var tested []*Check
	var p []float64
	for i := range r.Checks {
		if c := &r.Checks[i]; c.P != nil {
			tested, p = append(tested, c), append(p, *c.P)
		}
	}
	for i, corrected := range inference.Holm(p) {
		c := tested[i]
		*c.P = corrected
		if c.Verdict == Inconclusive && corrected < significance {
			c.Verdict, c.Needs = Regression, 0
		}
	}
	r.excuseUpgrade()
	for _, c := range r.Checks {
		if slices.Index(severity, c.Verdict) > slices.Index(severity, r.Verdict) {
			r.Verdict = c.Verdict
		}
	}
	if r.Verdict == Skipped { // nothing was compared
		r.Verdict = Inconclusive
	}
}
