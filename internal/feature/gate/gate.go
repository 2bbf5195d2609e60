// Package gate decides whether a candidate's results are worse than a baseline's.
//
// Each metric first gets a non-inferiority test, or an equivalence test if it is held both
// ways: it passes when a one-sided 95% bound excludes the smallest change that matters.
// Otherwise it is a regression when a t-test finds a change at one-sided 2.5%, after
// Holm's correction over the metrics, and otherwise it is inconclusive. Passing needs
// no correction, since every metric must pass.
package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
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
	episodes         [2]int // of the baseline and the candidate, if they are plays
	upgrade          upgrade
	BaselineVersion  string             `json:"baseline_version,omitempty"` // of the genie that wrote it, if that is known
	Changed          []string           `json:"changed_inputs"`
	Checks           []Check            `json:"metrics"`
	Behaviour        []behaviour.Change `json:"behaviour"` // beyond noise, the largest first
	// BehaviourNotes say what could not be compared, or what was compared in its place.
	BehaviourNotes []string `json:"behaviour_notes,omitempty"`
	Doubts         []string `json:"-"` // warnings about the limits
}

// A Check is the comparison of one metric. Its Effect is the one that was used.
type Check struct {
	Limit
	Verdict      Verdict     `json:"verdict"`
	Baseline     float64     `json:"baseline"`
	Candidate    float64     `json:"candidate"`
	Bounds       *[2]float64 `json:"bounds,omitempty"` // of the change, each one-sided at 95%
	P            *float64    `json:"p,omitempty"`      // one-sided, after correction
	Needs        int         `json:"needs,omitempty"`  // replicates, or for a play episodes, that would likely settle it
	Note         string      `json:"note,omitempty"`
	Subject      string      `json:"subject,omitempty"` // in a check of behaviour, the class and the action or event that the figures are of
	figures      string      // of a subject, as the list of changes in behaviour words them
	isUnmeasured bool        // so its note is all there is to say
}

// Compare holds a candidate to a baseline. The given limits add to or replace
// the baseline's own, and those replace the defaults for the same metrics.
func Compare(baseline *Baseline, candidate *result.Summary, given []Limit) (*Result, error) {
	if baseline.Plan.Arena != candidate.Plan.Arena {
		return nil, input.Errorf("the baseline is of the arena %s and the candidate of %s; they cannot be compared", baseline.Plan.Arena, candidate.Plan.Arena)
	}
	if baseline.Kind != candidate.Kind {
		return nil, input.Errorf("the baseline comes from %q and the candidate from %q; compare two runs, or two plays", baseline.Kind, candidate.Kind)
	}
	baseline, candidate = commonSeeds(baseline, candidate)
	r := &Result{Arena: candidate.Plan.Arena, Kind: candidate.Kind, Changed: changedInputs(baseline.Inputs, candidate.Inputs), Verdict: Skipped}
	r.BaselineVersion = baseline.Version
	if r.isPlay() {
		r.episodes = [2]int{baseline.Replicates[0].Episodes, candidate.Replicates[0].Episodes}
	}
	r.Paired = candidate.SharesSeedsWith(baseline.Summary) && r.episodes[0] == r.episodes[1]
	r.nondeterministic = baseline.Plan.Nondeterministic || candidate.Plan.Nondeterministic
	r.upgrade = findUpgrade(r.Changed, baseline.Inputs, candidate.Inputs)
	rescored := slices.Contains(r.Changed, "scoring")
	defaults := r.defaults(baseline.Summary, rescored)
	limits := withDefaults(defaults, merge(baseline.Limits, given))
	r.Doubts = doubts(withDefaults(defaults, baseline.Limits), limits)
	evidence := r.explain(baseline.Summary, candidate, limits)
	for _, limit := range limits {
		known := slices.Sorted(maps.Keys(baseline.Replicates[0].Metrics))
		index := input.Index(known, limit.Metric)
		if name := behaviourMetric(limit.Metric, baseline.Summary, candidate); index < 0 && name != "" {
			limit.Metric = name
			r.Checks = append(r.Checks, evidence.check(limit))
			continue
		}
		if index < 0 && strings.HasPrefix(input.Fold(limit.Metric), "player_") && !behaviour.HasPlayer(baseline.Replicates[0].Metrics) {
			return nil, input.Errorf("the arena %s has no player, so there is no %s to hold; try fitness or variety", r.Arena, limit.Metric)
		}
		if index < 0 {
			return nil, input.Errorf("the baseline has an %s", input.Unknown("metric", limit.Metric, namesLike(limit.Metric, known, baseline.Summary)))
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
func commonSeeds(baseline *Baseline, candidate *result.Summary) (*Baseline, *result.Summary) {
	before, after := *baseline.Summary, *candidate
	common := min(len(before.Replicates), len(after.Replicates))
	before.Replicates, after.Replicates = before.Replicates[:common], after.Replicates[:common]
	if !after.SharesSeedsWith(&before) {
		return baseline, candidate
	}
	return &Baseline{Summary: &before, Version: baseline.Version, Limits: baseline.Limits}, &after
}

// followsFromCast reports whether a play's metric is the same whatever its episodes.
func followsFromCast(metric string) bool {
	return strings.HasSuffix(metric, "variety") || strings.HasSuffix(metric, "_mean")
}

func (r *Result) isPlay() bool { return r.Kind == store.Play.Name }

func changedInputs(before, after map[string]string) []string {
	names := union(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	return slices.DeleteFunc(names, func(name string) bool {
		return before[name] == after[name] || strings.HasSuffix(name, config.FirstRulesSuffix)
	})
}
