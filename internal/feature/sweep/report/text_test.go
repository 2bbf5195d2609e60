package report

import (
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
)

func TestATraitIsShownSignedAndAnEndlessLifeNotAtAll(t *testing.T) {
	table := &sweep.Table{}
	for run, means := range [][]float64{{0.1, 0.3}, {0.6, 0.7}} {
		summary := &result.Summary{Plan: result.Plan{Signed: []string{"openness"}}}
		for _, mean := range means {
			metrics := map[string]float64{"npc_lifespan": 48, "episode_seconds": 48, "villager.openness_mean": mean}
			summary.Replicates = append(summary.Replicates, result.Replicate{Figures: result.Figures{Metrics: metrics}})
		}
		table.Add(run, "", summary)
	}
	if len(table.Rows) != 2 {
		t.Fatalf("got %+v", table.Rows)
	}
	stored := table.Rows[1]
	shown := stored.Shown()
	if show(shown, shown.Mean) != "+0.30" || showDifference(shown) != "+0.9" || !testenv.Near(stored.Effect.Difference, 0.45, 1e-9) {
		t.Errorf("%+v is shown as %+v", stored, shown)
	}
}
