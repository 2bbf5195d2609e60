// Package gate decides whether a candidate's results are worse than a baseline's.
//
// A metric passes when a one-sided 95% bound excludes a change of the smallest
// size that matters. Otherwise it is a regression when it has changed at
// one-sided 2.5%, after Holm's correction over the metrics, and otherwise it is
// inconclusive. Passing needs no correction, since every metric must pass.
package gate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/behaviour"
	"github.com/npc-emotion-lab/genie/internal/ending"
	"github.com/npc-emotion-lab/genie/internal/inference"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/stats"
)

const (
	defaultEffect = 1.5 // pooled standard deviations
	// A candidate that collapses now and then must not widen its own tolerance without end.
	widestSpread    = 3 // times the baseline's standard deviation
	confidence      = 0.95
	significance    = 0.025
	leastReplicates = 3
	leastEpisodes   = 200 // below this, a play has no blocks
)

const absent = "the candidate does not have this metric"

// A Verdict is the answer for one metric, or for all.
type Verdict string

// The verdicts, from best to worst.
const (
	Skipped      Verdict = "skipped"
	Pass         Verdict = "pass"
	Inconclusive Verdict = "inconclusive"
	Regression   Verdict = "regression"
)

var severity = []Verdict{Skipped, Pass, Inconclusive, Regression}

// A Result is a whole comparison.
type Result struct {
	Verdict          Verdict `json:"verdict"`
	Arena            string  `json:"arena"`
	Kind             string  `json:"kind"`
	Paired           bool    `json:"paired"`
	nondeterministic bool
	Changed          []string `json:"changed_inputs"`
	Checks           []Check  `json:"metrics"`
}

// A Check is the comparison of one metric. Its Effect is the one that was used.
type Check struct {
	Limit
	Verdict   Verdict     `json:"verdict"`
	Baseline  float64     `json:"baseline"`
	Candidate float64     `json:"candidate"`
	Bounds    *[2]float64 `json:"bounds,omitempty"` // of the change, each one-sided at 95%
	P         *float64    `json:"p,omitempty"`      // one-sided, after correction
	Needs     int         `json:"needs,omitempty"`  // replicates, or for a play episodes, that would likely settle it
	Note      string      `json:"note,omitempty"`
}

// Compare holds a candidate to a baseline. The given limits add to or replace
// the baseline's own, and those replace the defaults for the same metrics.
func Compare(baseline *Baseline, candidate *experiments.Summary, given []Limit) (*Result, error) {
	if baseline.Plan.Arena != candidate.Plan.Arena {
		return nil, input.Errorf("the baseline is of the arena %s and the candidate of %s; they cannot be compared", baseline.Plan.Arena, candidate.Plan.Arena)
	}
	if baseline.Kind != candidate.Kind {
		return nil, input.Errorf("the baseline comes from %q and the candidate from %q; compare two runs, or two plays", baseline.Kind, candidate.Kind)
	}
	baseline, candidate = commonSeeds(baseline, candidate)
	r := &Result{Arena: candidate.Plan.Arena, Kind: candidate.Kind, Changed: changedInputs(baseline.Inputs, candidate.Inputs), Verdict: Skipped}
	r.Paired = candidate.SharesSeedsWith(baseline.Summary) && (!r.isPlay() || candidate.Replicates[0].Episodes == baseline.Replicates[0].Episodes)
	r.nondeterministic = baseline.Plan.Nondeterministic || candidate.Plan.Nondeterministic
	rescored := slices.Contains(r.Changed, "scoring")
	for _, limit := range merge(r.defaults(baseline.Summary, rescored), baseline.Limits, given) {
		known := slices.Sorted(maps.Keys(baseline.Replicates[0].Metrics))
		index := input.Index(known, limit.Metric)
		if index < 0 && strings.HasPrefix(input.Fold(limit.Metric), "player_") && !behaviour.HasPlayer(baseline.Replicates[0].Metrics) {
			return nil, input.Errorf("the arena %s has no player, so there is no %s to hold; try fitness or variety", r.Arena, limit.Metric)
		}
		if index < 0 {
			return nil, input.Errorf("the baseline has an %s", input.Unknown("metric", limit.Metric, known))
		}
		limit.Metric = known[index]
		if blocks := baseline.Replicates[0].Blocks; len(blocks) > 0 && blocks[limit.Metric] == nil && !followsFromCast(limit.Metric) {
			return nil, input.Errorf("a play does not record the spread of %s, so it cannot be held", limit.Metric)
		}
		r.Checks = append(r.Checks, r.check(limit, baseline.Summary, candidate, rescored))
	}
	r.conclude()
	return r, nil
}

// commonSeeds drops the extra replicates of a run that only has more of the same seeds, so that the rest pair off.
func commonSeeds(baseline *Baseline, candidate *experiments.Summary) (*Baseline, *experiments.Summary) {
	before, after := *baseline.Summary, *candidate
	common := min(len(before.Replicates), len(after.Replicates))
	if before.Replicates, after.Replicates = before.Replicates[:common], after.Replicates[:common]; !after.SharesSeedsWith(&before) {
		return baseline, candidate
	}
	return &Baseline{Summary: &before, Limits: baseline.Limits}, &after
}

// followsFromCast reports whether a play's metric is the same whatever its episodes.
func followsFromCast(metric string) bool {
	return strings.HasSuffix(metric, "variety") || strings.HasSuffix(metric, "_mean")
}

func (r *Result) isPlay() bool { return r.Kind == "play" }

// defaults hold a cast within bands both ways, since an unbeatable enemy is no improvement.
func (r *Result) defaults(baseline *experiments.Summary, rescored bool) []Limit {
	limits := []Limit{{Metric: "fitness", Direction: Drop}}
	metrics := baseline.Replicates[0].Metrics
	switch {
	case r.isPlay() && behaviour.AllLiveThrough(metrics): // with no outcome to hold, only the score says how it went
		limits = append(limits, Limit{"variety", Both, 0.05})
	case r.isPlay():
		limits = []Limit{{"player_win_rate", Both, 0.05}, {"variety", Both, 0.05}, {"timeout_rate", Rise, 0.02}}
	case rescored:
		limits = append(limits, Limit{"player_win_rate", Both, 0}, Limit{"npc_lifespan", Both, 0}, Limit{"variety", Both, 0})
	}
	if r.isPlay() {
		for _, name := range slices.Backward(baseline.Plan.Endings) {
			limits = slices.Insert(limits, 0, Limit{ending.Metric(name), Both, 0.05})
		}
	}
	return slices.DeleteFunc(limits, func(l Limit) bool {
		return len(baseline.Values(l.Metric)) == 0 || l.Metric == "npc_lifespan" && behaviour.AllLiveThrough(metrics)
	})
}

// merge lays lists of limits over each other, metric by metric. One without an effect keeps that beneath it.
func merge(layers ...[]Limit) []Limit {
	var merged []Limit
	for _, limit := range slices.Concat(layers...) {
		if i := slices.IndexFunc(merged, func(l Limit) bool { return input.Fold(l.Metric) == input.Fold(limit.Metric) }); i >= 0 {
			limit.Effect = cmp.Or(limit.Effect, merged[i].Effect)
			merged[i] = limit
		} else {
			merged = append(merged, limit)
		}
	}
	return merged
}

func changedInputs(before, after map[string]string) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return before[name] == after[name] })
}

func (r *Result) check(limit Limit, baseline, candidate *experiments.Summary, rescored bool) Check {
	before, after := baseline.Values(limit.Metric), candidate.Values(limit.Metric)
	c := Check{Limit: limit, Verdict: Inconclusive, Baseline: stats.Of(before).Mean, Candidate: stats.Of(after).Mean}
	switch {
	case rescored && strings.HasSuffix(limit.Metric, "fitness"):
		c.Verdict, c.Note = Skipped, "the scoring changed, so fitness means something else"
	case len(after) == 0:
		c.Verdict, c.Note = Regression, absent
	case r.Paired && len(r.Changed) == 0 && slices.EqualFunc(baseline.Replicates, candidate.Replicates, func(a, b experiments.Replicate) bool { return maps.Equal(a.Metrics, b.Metrics) }):
		c.Verdict, c.Note = Pass, "the same inputs, seeds and results"
	case r.isPlay():
		c.judgePlay(baseline.Replicates[0], candidate.Replicates[0], r.Paired)
	case min(len(before), len(after)) < leastReplicates:
		c.Needs, c.Note = 10, fmt.Sprintf("a verdict needs at least %d replicates a side", leastReplicates)
	default:
		c.judge(before, after, r.Paired && len(before) == len(after), 1)
	}
	return c
}

func (c *Check) judgePlay(baseline, candidate experiments.Replicate, paired bool) {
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
		c.judge(before, after, paired && len(before) == len(after), min(baseline.Episodes, candidate.Episodes)/len(before))
	}
}

// judge leaves a metric that does not pass inconclusive, with its p-value, for conclude to correct.
func (c *Check) judge(before, after []float64, paired bool, unitsPerValue int) {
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
	// Whichever answer is nearer should be reached four times in five.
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
		if *c.P = corrected; c.Verdict == Inconclusive && corrected < significance {
			c.Verdict, c.Needs = Regression, 0
		}
	}
	for _, c := range r.Checks {
		if slices.Index(severity, c.Verdict) > slices.Index(severity, r.Verdict) {
			r.Verdict = c.Verdict
		}
	}
	if r.Verdict == Skipped { // nothing was compared
		r.Verdict = Inconclusive
	}
}
