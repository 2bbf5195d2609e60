package gate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// A Direction is the way in which a metric must not move.
type Direction string

// The directions.
const (
	Drop Direction = "drop"
	Rise Direction = "rise"
	Both Direction = "both"
)

// A Limit holds one metric.
type Limit struct {
	Metric    string    `json:"metric"`
	Direction Direction `json:"direction"`
	// Effect is the smallest change that matters, in the metric's units. At 0
	// it is defaultEffect pooled standard deviations.
	Effect float64 `json:"effect,omitempty"`
}

// ParseLimit reads NAME, NAME=EFFECT, NAME:DIRECTION or NAME:DIRECTION=EFFECT.
func ParseLimit(text string) (Limit, error) {
	at := input.Place{File: "--metric " + text}
	name, effect, hasEffect := strings.Cut(text, "=")
	name, direction, _ := strings.Cut(name, ":")
	limit := Limit{Metric: strings.TrimSpace(name), Direction: Direction(input.Fold(direction))}
	if limit.Direction == "" {
		limit.Direction = usualDirection(limit.Metric)
	}
	if hasEffect {
		var err error
		if strings.HasSuffix(strings.TrimSpace(effect), "%") {
			limit.Effect, err = input.Rate(effect)
		} else {
			limit.Effect, err = strconv.ParseFloat(strings.TrimSpace(effect), 64)
		}
		if err != nil || limit.Effect == 0 {
			return limit, at.Errorf("the smallest change that matters must be a number above 0, not %s", input.Quote(effect))
		}
	}
	return limit, at.Locate(limit.check())
}

func usualDirection(metric string) Direction {
	switch folded := input.Fold(metric); {
	case strings.HasSuffix(folded, "fitness"):
		return Drop
	case strings.HasSuffix(folded, "timeout_rate"):
		return Rise
	}
	return Both
}

func (l Limit) check() error {
	if directions := []string{string(Drop), string(Rise), string(Both)}; !slices.Contains(directions, string(l.Direction)) {
		return input.Errorf("%s", input.Unknown("direction", string(l.Direction), directions))
	}
	if !(l.Effect >= 0) || math.IsInf(l.Effect, 0) {
		return input.Errorf("the smallest change that matters must be a number above 0, not %v", l.Effect)
	}
	return nil
}

// defaults are the limits when none is given. They hold a fixed cast both ways,
// since an unbeatable enemy is no improvement.
func (r *Result) defaults(baseline *result.Summary, rescored bool) []Limit {
	limits := []Limit{{Metric: "fitness", Direction: Drop}}
	metrics := baseline.Replicates[0].Metrics
	switch {
	case r.isPlay() && behaviour.AllSurvive(metrics): // with no outcome to hold, only the score says how it went
		limits = append(limits, Limit{"variety", Both, 0.05})
	case r.isPlay():
		limits = []Limit{{"player_win_rate", Both, 0.05}, {"variety", Both, 0.05}, {"timeout_rate", Rise, 0.02}}
	case rescored:
		limits = append(limits, Limit{"player_win_rate", Both, 0}, Limit{"npc_lifespan", Both, 0}, Limit{"variety", Both, 0})
	}
	if r.isPlay() {
		for _, name := range slices.Backward(baseline.Plan.Endings) {
			limits = slices.Insert(limits, 0, Limit{behaviour.EndingMetric(name), Both, 0.05})
		}
	}
	return slices.DeleteFunc(limits, func(l Limit) bool {
		return len(baseline.Values(l.Metric)) == 0 || l.Metric == "npc_lifespan" && behaviour.AllSurvive(metrics)
	})
}

// withDefaults adds the defaults for the metrics on which no limit was chosen. A chosen limit with no effect takes its default's.
func withDefaults(defaults, chosen []Limit) (limits []Limit) {
	chosen = slices.Clone(chosen)
	for _, usual := range defaults {
		before := len(limits)
		for _, limit := range chosen {
			if limit.isOn(usual.Metric) {
				limit.Effect = cmp.Or(limit.Effect, usual.Effect)
				limits = append(limits, limit)
			}
		}
		if len(limits) == before {
			limits = append(limits, usual)
		}
		chosen = slices.DeleteFunc(chosen, func(l Limit) bool { return l.isOn(usual.Metric) })
	}
	return append(limits, chosen...)
}

// merge returns every given limit, and the stored ones that none of those replaces. A limit on rises alone
// never replaces one on drops alone, nor the reverse. One with no effect keeps that of the limit it replaces.
func merge(stored, given []Limit) (limits []Limit) {
	given = slices.Clone(given)
	for _, old := range stored {
		isKept := true
		for i, limit := range given {
			if limit.isOn(old.Metric) && (limit.Direction == old.Direction || limit.Direction == Both || old.Direction == Both) {
				given[i].Effect, isKept = cmp.Or(limit.Effect, old.Effect), false
			}
		}
		if isKept {
			limits = append(limits, old)
		}
	}
	for _, limit := range given {
		if !slices.Contains(limits, limit) {
			limits = append(limits, limit)
		}
	}
	return limits
}

func (l Limit) isOn(metric string) bool { return input.Fold(l.Metric) == input.Fold(metric) }

// doubts warn of limits that guard less than the user may think: one that nothing could
// break, as when 3 is typed for 3 points, and one way that is left open by a limit on the other.
func doubts(before, limits []Limit) (warnings []string) {
	guards := func(limits []Limit, metric string, way Direction) bool {
		return slices.ContainsFunc(limits, func(l Limit) bool { return l.isOn(metric) && (l.Direction == way || l.Direction == Both) })
	}
	for _, l := range limits {
		if name := input.Fold(l.Metric); l.Effect >= 1 && (strings.HasSuffix(name, "_rate") || strings.HasSuffix(name, "variety") || name == allActions || strings.HasPrefix(name, "action.")) {
			warnings = append(warnings, fmt.Sprintf("%s runs from 0 to 1, so a change of %v can never show; for %[2]v points, write %v", l.Metric, l.Effect, l.Effect/100))
		}
		for _, way := range []Direction{Drop, Rise} {
			if guards(before, l.Metric, way) && !guards(limits, l.Metric, way) {
				warnings = append(warnings, fmt.Sprintf("any %s in %s now passes; to hold it too, add --metric %[2]s:%[1]s", way, l.Metric))
			}
		}
	}
	return warnings
}
