package gate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const (
	// allActions is the metric that holds every action of every class.
	allActions = "behaviour"
	// defaultShare is the smallest change in a share of decisions that fails allActions, unless another is given.
	defaultShare = 0.02
)

// behaviourMetrics lists the names of the limits that can be put on a summary's behaviour.
func behaviourMetrics(s *result.Summary) []string {
	names := []string{allActions}
	for _, action := range slices.Sorted(maps.Keys(s.Replicates[0].Actions)) {
		names = append(names, "action."+action)
	}
	for _, event := range slices.Sorted(maps.Keys(s.Replicates[0].Events)) {
		names = append(names, "event."+event)
	}
	return names
}

// behaviourMetric returns such a name as it is stored, or "" if neither side has it.
func behaviourMetric(name string, before, after *result.Summary) string {
	known := append(behaviourMetrics(before), behaviourMetrics(after)...)
	if i := input.Index(known, name); i >= 0 {
		return known[i]
	}
	return ""
}

// namesLike lists the names that an unknown one may have been meant for.
func namesLike(name string, metrics []string, s *result.Summary) []string {
	kind, _, _ := strings.Cut(input.Fold(name), ".")
	if like := slices.DeleteFunc(behaviourMetrics(s), func(known string) bool { return !strings.HasPrefix(known, strings.TrimSuffix(kind, "s")+".") }); len(like) > 0 {
		return like
	}
	return append(metrics, allActions)
}

// check holds behaviour to a limit, in each class.
func (e evidence) check(limit Limit) Check {
	if e.isSame {
		return Check{Limit: limit, Verdict: Pass, Note: "the same seeds gave the same actions and events", isUnmeasured: true}
	}
	c := judge(limit, e.tests)
	if e.lacks != "" && c.Verdict != Regression {
		c.Verdict, c.Note = Inconclusive, "a verdict needs "+e.lacks
	}
	isOpen := c.Verdict == Inconclusive || c.Verdict == Pass && limit.Effect == 0
	if atStart := judge(limit, e.atStart); isOpen && atStart.Verdict == Regression {
		atStart.Subject = "in generation 0, " + atStart.Subject
		return atStart
	}
	return c
}

// judge gives the worst verdict of the rates that a limit covers. With an effect it follows the rule of any other metric.
// With none it fails on a change beyond noise, and otherwise says how large a change the noise could hide.
func judge(limit Limit, tests []behaviour.Test) Check {
	tests = slices.DeleteFunc(slices.Clone(tests), func(t behaviour.Test) bool { return !limit.covers(t.Change) })
	if len(tests) == 0 {
		return Check{Limit: limit, Verdict: Inconclusive, Note: "it was not measured on both sides, with its spread", isUnmeasured: true}
	}
	harm := func(t behaviour.Test) float64 {
		return map[Direction]float64{Drop: -t.Difference.Mean, Rise: t.Difference.Mean, Both: math.Abs(t.Difference.Mean)}[limit.Direction]
	}
	reach := func(t behaviour.Test) float64 {
		return harm(t) + t.Difference.Bounds(confidence)[1] - t.Difference.Mean
	}
	smallest := 0.0
	if limit.Effect == 0 && limit.Metric == allActions {
		smallest = defaultShare
	}
	sure := behaviour.BeyondNoise(tests, noiseLevel)
	failed := slices.DeleteFunc(slices.Clone(tests), func(t behaviour.Test) bool {
		return !slices.Contains(sure, t.Change) || harm(t) <= smallest || reach(t) < limit.Effect
	})
	c, worst := Check{Limit: limit}, slices.MaxFunc(tests, func(a, b behaviour.Test) int { return cmp.Compare(reach(a), reach(b)) })
	switch {
	case len(failed) > 0:
		worst = slices.MaxFunc(failed, func(a, b behaviour.Test) int { return cmp.Compare(harm(a), harm(b)) })
		c.Verdict, c.Note = Regression, "that is beyond noise"
	case limit.Effect == 0 && reach(worst) >= smallest:
		c.Verdict, c.Note = Pass, fmt.Sprintf("nothing clearly fails, though noise could hide a %s of %s", limit.Direction.noun(), limit.amount(reach(worst)))
		smallest = 0 // the pass does not rule that out
	case limit.Effect == 0 || reach(worst) < limit.Effect:
		c.Verdict, c.Note = Pass, fmt.Sprintf("any %s is at most %s", limit.Direction.noun(), limit.amount(max(reach(worst), 0)))
	default:
		c.Verdict, c.Note = Inconclusive, fmt.Sprintf("noise could hide a %s of %s, so more samples are needed", limit.Direction.noun(), limit.amount(reach(worst)))
	}
	if matters := max(limit.Effect, smallest); matters > 0 {
		c.Note += fmt.Sprintf("; a %s of %s matters", limit.Direction.noun(), limit.amount(matters))
	}
	c.Subject, c.Baseline, c.Candidate = worst.Class+": "+worst.Name, worst.Before, worst.After
	before, after := worst.Figures()
	c.figures = before + " to " + after
	return c
}

// amount words a change in an event's mean, or in percentage points a change in a share of decisions.
func (l Limit) amount(change float64) string {
	if strings.HasPrefix(l.Metric, string(behaviour.EventRate)+".") {
		return fmt.Sprintf("%.3g", change)
	}
	return fmt.Sprintf("%.3g points", 100*change)
}

func (l Limit) covers(c behaviour.Change) bool {
	metric := input.Fold(l.Metric)
	return metric == allActions && c.Kind == behaviour.ActionRate || metric == input.Fold(string(c.Kind)+"."+c.Name)
}

func (d Direction) noun() string {
	if d == Both {
		return "change"
	}
	return string(d)
}
