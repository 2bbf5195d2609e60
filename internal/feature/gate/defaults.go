package gate

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// defaults hold a cast within bands both ways, since an unbeatable enemy is no improvement.
func (r *Result) defaults(baseline *result.Summary, rescored bool) []Limit {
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
			limits = slices.Insert(limits, 0, Limit{behaviour.EndingMetric(name), Both, 0.05})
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
