package balance

import (
	"maps"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	// Tolerance is how far a win rate may be from its target.
	Tolerance = 0.03
	// A test that looks after every batch stops on the 99% interval, so that its 95% one still holds.
	stoppingZ = stats.RoughZ99
)

// meetTarget searches with two thirds of the budget at most, and then judges the answer on fresh episodes.
func (s *session) meetTarget(r *Report, target float64) error {
	const usual, mostForSide, mostForVerdict = 14_000, 2000, 30_000
	s.evaluator.Expect(min(s.budget, usual))
	search := newTargetSearch(s, target)
	found, err := search.run()
	if err != nil {
		return err
	}
	r.Change = &Change{Target: target, Rules: found.changes, OldRules: values{}, RanOut: search.ranOut}
	for _, rule := range s.rules {
		if _, isChanged := found.changes[rule.Name]; isChanged {
			r.OldRules[rule.Name] = rule.Default
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.OldRules)) {
		r.Arguments = append(r.Arguments, "--set", "rules."+name+"="+number(r.OldRules[name]))
	}

	few := max(1, min(s.left()/10, mostForSide))
	fresh := func(changes values) *sample { return s.newSample(changes, eval.Measuring, forVerdict) }
	before, after := fresh(values{}), fresh(found.changes)
	if len(found.changes) == 0 {
		before = after
	}
	var sides []*sample
	if gap := search.gap; gap != nil {
		sides = []*sample{fresh(gap.near.changes), fresh(gap.far.changes)}
		for i, side := range []values{gap.near.changes, gap.far.changes} {
			if maps.Equal(side, found.changes) { // so that one setting has one figure
				sides[i] = after
			}
		}
	}
	if err := s.fill(few, append(sides, before)...); err != nil {
		return err
	}
	if err := s.settle(after, target, after.episodes()+min(s.left(), mostForVerdict)); err != nil {
		return err
	}
	figure := after.figure()
	r.WinRate, r.Interval, r.Measured, r.Before = figure.WinRate, figure.Interval, figure.Episodes, before.figure()
	r.Verdict = estimate.JudgeTarget(r.Interval, target, Tolerance)
	// Small samples hide a rule's effect, and the search then ends early with episodes left.
	r.RanOut = r.RanOut || r.Verdict != estimate.Met && s.budget < usual
	if gap := search.gap; gap != nil && r.Verdict != estimate.Met {
		// The search may have been misled by chance, so the fresh sides must also lie across the target.
		if cliff := newCliff(gap.rule, gap.near.value, gap.far.value, sides[0], sides[1]); (cliff.WinRates[0] < target) != (cliff.WinRates[1] < target) && estimate.ExcludesZero(cliff.Interval) {
			r.Cliffs = append(r.Cliffs, cliff)
		}
	}
	r.experiment, err = s.experiment.With(config.Change{Rules: found.changes})
	return err
}

// settle plays a sample until its verdict is clear, or it has the most episodes allowed.
func (s *session) settle(m *sample, target float64, most int) error {
	const first, batch = 2000, 500
	for episodes := first; ; episodes += batch {
		if err := s.fill(min(episodes, most), m); err != nil || episodes >= most {
			return err
		}
		reach := float64(stoppingZ * m.standardError())
		if estimate.JudgeTarget([2]float64{m.rate() - reach, m.rate() + reach}, target, Tolerance) != estimate.Inconclusive {
			return nil
		}
	}
}

// differ reports whether two samples' win rates differ by more than chance would explain.
func differ(a, b *sample) bool {
	return math.Abs(a.rate()-b.rate()) > stoppingZ*math.Sqrt(a.variance()+b.variance())
}
