//go:build integration

package gate

import (
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/stats"
)

// Each comparison takes 20 replicates of its own from one long run of a small experiment.
func TestErrorRatesOnRealRuns(t *testing.T) {
	const comparisons, side = 200, 10
	set := []string{"replicates=4000", "population=6", "generations=2", "episodes=1", "evaluate.episodes=4", "rules.missions=1"}
	e, err := experiments.Load("fps", experiments.LoadOptions{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	all, err := e.Run(t.Context(), t.TempDir(), experiments.RunOptions{})
	if err != nil {
		t.Fatal(err)
	}
	fitness := all.Values("fitness")
	sd := stats.Of(fitness).SD()
	counts := func(drop float64) map[Verdict]int {
		counts := map[Verdict]int{}
		for i := range comparisons {
			own := fitness[2*side*i:]
			candidate := runOf(side, own[side:2*side]...)
			for _, r := range candidate.Replicates {
				r.Metrics["fitness"] -= drop
			}
			counts[compare(t, runOf(0, own[:side]...), candidate).Verdict]++
		}
		return counts
	}
	same, worse := counts(0), counts(2*sd)
	t.Logf("of %d comparisons, with no change: %v; with a drop of two standard deviations: %v", comparisons, same, worse)
	if same[Regression] > 10 || same[Pass] < 170 || worse[Regression] < 180 {
		t.Error("the error rates are too high")
	}
}
