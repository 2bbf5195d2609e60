//go:build integration

package gate

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// Each comparison takes 20 replicates of its own from one long run of a small experiment.
func TestErrorRatesOnRealRuns(t *testing.T) {
	const comparisons, side = 200, 10
	set := []string{"replicates=4000", "population=6", "generations=2", "episodes=1", "evaluate.episodes=4", "rules.missions=1"}
	_, all := labtest.Evolve(t, labtest.Load(t, "fps", set...), 0)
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

var everyArena = flag.Bool("every-arena", false, "measure the gate of a fixed cast in all arenas with a player, not only the first")

// Another seed stands for a harmless edit at its worst: one that changes the random draws of every episode.
func TestErrorRatesOnAFixedCast(t *testing.T) {
	const seeds = 7
	for i, arena := range experiments.Arenas() {
		if i > 0 && !*everyArena || !arena.Spec.HasPlayer() {
			continue
		}
		var cast config.Cast
		play := func(seed int, skill float64) *result.Summary {
			set := []string{fmt.Sprint("seed=", seed), fmt.Sprint("player.skill=", skill), "generations=0", "episodes=1", "evaluate.episodes=1"}
			e := labtest.Load(t, arena.Spec.Name, set...)
			if cast == nil {
				dir, _ := labtest.Evolve(t, e, 0)
				var err error
				if cast, err = e.ReadCast(dir); err != nil {
					t.Fatal(err)
				}
			}
			summary, err := measure.Play(t.Context(), e, measure.PlayOptions{Episodes: 4000, Cast: cast})
			if err != nil {
				t.Fatal(err)
			}
			return summary
		}
		var plays []*result.Summary
		harmless := map[Verdict]int{}
		for seed := range seeds {
			plays = append(plays, play(seed, 0.5))
			for _, earlier := range plays[:seed] {
				harmless[compare(t, earlier, plays[seed]).Verdict]++
			}
		}
		t.Logf("%s: harmless edits: %v", arena.Spec.Name, harmless)
		if harmless[Pass] < seeds*(seeds-1)/2-2 {
			t.Error("too many did not pass")
		}
		for _, skill := range []float64{0.4, 0.6} {
			moved := play(seeds, skill)
			caught, shift := 0, 0.0
			for _, baseline := range plays {
				r := compare(t, baseline, moved)
				shift += (r.Checks[0].Candidate - r.Checks[0].Baseline) / seeds
				if r.Verdict == Regression {
					caught++
				}
			}
			t.Logf("%s: a move of %+.1f points is caught against %d of %d baselines", arena.Spec.Name, 100*shift, caught, seeds)
			if caught < seeds && math.Abs(shift) >= 0.08 || !(math.Abs(shift) >= 0.04) {
				t.Error("a move was missed, or was too small to tell")
			}
		}
	}
}
