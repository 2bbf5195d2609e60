package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
)

const (
	// DefaultTolerance is how far a win rate may be from its target.
	DefaultTolerance = 0.03
	lengthTolerance  = 0.05 // as a share of the target
	rounding         = 1e-9

	// A search with a tolerance stops on the 99% interval. It looks after every batch, and stopping
	// as soon as the 95% interval fitted would make one verdict in twenty wrong, or more.
	stoppingZ = stats.RoughZ99
)

// beyond is how far a target lies outside an interval. It is negative inside.
func beyond(interval [2]float64, target float64) float64 {
	return max(interval[0]-target, target-interval[1])
}

// worst returns the verdict on all of some things together.
func worst(all ...estimate.TargetVerdict) estimate.TargetVerdict {
	for _, verdict := range []estimate.TargetVerdict{estimate.Missed, estimate.Inconclusive} {
		if slices.Contains(all, verdict) {
			return verdict
		}
	}
	return estimate.Met
}

// judge gives each target its verdict, and the cast the worst of those and of its limits'.
func (c *Cast) judge(tolerance float64, isExtreme, isAtLimit bool, minVariety float64) {
	c.Verdict, c.Met, c.WinRateMet, c.SecondsMet = estimate.Met, true, true, true
	isVaried := c.keepsVariety(minVariety)
	for i, t := range c.Targets {
		winRateMet, secondsMet := t.meetsWinRate(isAtLimit), t.meetsSeconds()
		verdict, needs := t.judge(tolerance, isExtreme, secondsMet && isVaried)
		isMet := winRateMet && secondsMet && isVaried
		c.Targets[i].Verdict, c.Targets[i].Met = verdict, isMet
		c.Verdict, c.Needs = worst(c.Verdict, verdict), c.Needs+needs
		c.Met, c.WinRateMet, c.SecondsMet = c.Met && isMet, c.WinRateMet && winRateMet, c.SecondsMet && secondsMet
	}
	for _, l := range c.Limits {
		c.Verdict, c.Met = worst(c.Verdict, l.Verdict), c.Met && l.excess(l.Mean) <= 0
	}
	if len(c.Targets) == 1 {
		c.Targets = nil
	}
}

// judge goes by the win rate's interval, if the length and the variety are met. Only an inconclusive verdict needs more episodes.
func (t TargetResult) judge(tolerance float64, isExtreme, isOtherwiseMet bool) (verdict estimate.TargetVerdict, needs int) {
	if !isOtherwiseMet {
		return estimate.Missed, 0
	}
	verdict = estimate.JudgeTarget(t.Interval, t.Target.WinRate, tolerance)
	if verdict == estimate.Inconclusive {
		needs = t.episodesToSettle(tolerance, isExtreme)
	}
	return verdict, needs
}

// episodesToSettle is a power analysis for a new tune with that tolerance, to two figures. It gives no
// credit for this one's episodes, which count only in part. A cast that can still move will be kept on its target.
func (t TargetResult) episodesToSettle(tolerance float64, isExtreme bool) int {
	room, noise := tolerance, max(float64(t.WinRate*(1-t.WinRate)), 0.01)
	if isExtreme {
		room = max(math.Abs(math.Abs(t.WinRate-t.Target.WinRate)-tolerance), tolerance/4)
	}
	more := int(float64(noise*stats.Squared(stoppingZ/room))/usefulShare) + leastBatch
	step := 10
	for more > 100*step {
		step *= 10
	}
	return max(more+step-1, 2*step) / step * step
}

// meetsWinRate is the rule of the key "met", on which scripts rely. It allows a miss of 3 points.
// With few episodes it is enough that the interval comes that near, unless the search could go no further.
func (t TargetResult) meetsWinRate(isAtLimit bool) bool {
	const manyEpisodes = 4000
	allowance := DefaultTolerance + rounding
	if isAtLimit {
		allowance = 0
	}
	rate := t.Target.WinRate
	return math.Abs(t.WinRate-rate) <= DefaultTolerance+rounding || t.Episodes < manyEpisodes && beyond(t.Interval, rate) <= allowance
}

func (t TargetResult) meetsSeconds() bool {
	seconds := t.Target.Seconds
	return seconds == 0 || math.Abs(t.Seconds-seconds) <= lengthTolerance*seconds || beyond(t.SecondsInterval, seconds) <= 0
}

func (c *Cast) keepsVariety(least float64) bool {
	return least == 0 || c.Diversity != nil && c.VarietyRatio >= least
}

// AddVerdicts judges the casts of a report from the first release, which has no verdicts.
func (r *Report) AddVerdicts() {
	r.Tolerance = cmp.Or(r.Tolerance, DefaultTolerance)
	for i := range r.Casts {
		if c := &r.Casts[i]; c.Verdict == "" {
			only := TargetResult{Target: c.Target, Figures: c.Figures}
			c.Verdict, c.Needs = only.judge(r.Tolerance, c.OutOfReach(), c.SecondsMet && c.keepsVariety(r.MinVariety))
		}
	}
}

// Met reports whether every cast met its target, by the rule of the key "met".
func (r *Report) Met() bool {
	return !slices.ContainsFunc(r.Casts, func(c Cast) bool { return !c.Met })
}

// Verdict is the worst of the casts'.
func (r *Report) Verdict() estimate.TargetVerdict {
	verdict := estimate.Met
	for _, c := range r.Casts {
		verdict = worst(verdict, c.Verdict)
	}
	return verdict
}

// OutOfReach reports whether the win rate was missed because no cast of the archives has it.
func (c *Cast) OutOfReach() bool {
	return !c.WinRateMet && (c.Target.WinRate < c.Hardest.WinRate || c.Target.WinRate > c.Easiest.WinRate)
}

// KnowsRange reports whether the figures of the hardest and the easiest cast say anything.
func (c *Cast) KnowsRange() bool {
	const widest = 0.6
	return max(c.Hardest.Interval[1]-c.Hardest.Interval[0], c.Easiest.Interval[1]-c.Easiest.Interval[0]) <= widest
}
