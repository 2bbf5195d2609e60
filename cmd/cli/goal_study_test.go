//go:build integration && unix

package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// A study runs commands in a folder of its own.
type study struct {
	*testing.T
	dir string
}

func (s study) run(into any, format string, args ...any) {
	s.Helper()
	if err := json.Unmarshal(command(s.T, s.dir, nil, "genie", strings.Fields(fmt.Sprintf(format, args...)+" --json")...), into); err != nil {
		s.Fatal(err)
	}
}

var combatArenas = []string{"fps", "stealth", "rpg", "roguelike"}

func TestGoalsAreHeld(t *testing.T) {
	replicates, episodes, smaller, margin := 10, 1500, "", 0.04
	if testing.Short() {
		replicates, episodes, smaller, margin = 1, 500, "--set generations=12 --set goal.episodes=200", 0.12
	}
	for i, arena := range combatArenas {
		for j, goal := range []float64{0.4, 0.6} {
			if testing.Short() && i%2 != j {
				continue
			}
			t.Run(fmt.Sprint(arena, "/", goal), func(t *testing.T) {
				s := study{t, t.TempDir()}
				var run result.Summary
				s.run(&run, "run %s --win-rate %v --set replicates=%d --set evaluate.episodes=%d %s", arena, goal, replicates, episodes, smaller)
				var misses, kept, tuned []float64
				for i, r := range run.Replicates {
					misses = append(misses, math.Abs(r.Metrics["player_win_rate"]-goal))
					kept = append(kept, r.Metrics["variety"]/r.Start.Metrics["variety"])
					var played struct{ Fitness float64 }
					tryGenie(t, strings.Fields(fmt.Sprintf("tune %s --win-rate %v --budget 1000 --set seed=%d --out %s/%[3]d", arena, goal, i, s.dir))...) // it may miss a little
					s.run(&played, "play %s --population %d --episodes 400", arena, i)
					tuned = append(tuned, played.Fitness)
				}
				winRate, fitness := stats.Of(run.Values("player_win_rate")), run.Values("fitness")
				within := len(slices.DeleteFunc(slices.Clone(misses), func(miss float64) bool { return miss > 0.04 }))
				t.Logf("the player wins %.1f%% (SD %.1f; %d within 4 points, the worst %.1f off); variety at least %.1f%%; fitness %.2f against %.2f tuned, A12 %.2f",
					100*winRate.Mean, 100*winRate.SD(), within, 100*slices.Max(misses), 100*slices.Min(kept), stats.Of(fitness).Mean, stats.Of(tuned).Mean, stats.A12(fitness, tuned))
				leastA12 := 0.8
				if arena != "fps" { // ten replicates fix an A12 only to about 0.1, and the others' are 0.68 to 0.92
					leastA12 = 0.5
				}
				if !testenv.Near(winRate.Mean, goal, margin) || slices.Min(kept) < 0.8 || !testing.Short() && stats.A12(fitness, tuned) < leastA12 {
					t.Fail()
				}
			})
		}
	}
}

func TestPooledRankingBeatsOwnAndRandomSearch(t *testing.T) {
	arenas, replicates, leastWins := combatArenas, 20, 3
	if testing.Short() {
		arenas, replicates, leastWins = []string{"fps", "roguelike"}, 4, 1
	}
	var p []float64
	wins := 0
	for _, arena := range arenas {
		s := study{t, t.TempDir()}
		fitnessUnder := func(set string) []float64 {
			var run result.Summary
			s.run(&run, "run %s --set replicates=%d --set population=30 --set generations=15 --set episodes=6 --set evaluate.episodes=%d --set evolution.%s", arena, replicates, 25*replicates, set)
			t.Logf("%s, %s: fitness %.2f, variety %.2f", arena, set, stats.Of(run.Values("fitness")).Mean, stats.Of(run.Values("variety")).Mean)
			return run.Values("fitness")
		}
		pooled, own, random := fitnessUnder("ranking=pooled"), fitnessUnder("ranking=own"), fitnessUnder("search=random")
		t.Logf("%s: A12 %.2f over own, and %.2f over random search", arena, stats.A12(pooled, own), stats.A12(pooled, random))
		p = append(p, inference.RankP(pooled, random, true))
		if stats.A12(pooled, own) >= 0.7 {
			wins++
		}
		if stats.A12(pooled, own) < 0.5 && inference.RankP(pooled, own, true) < 0.05 {
			t.Errorf("it clearly loses in the %s", arena)
		}
	}
	t.Logf("against random search, Holm's p are %.2g", inference.Holm(p))
	if wins < leastWins || !testing.Short() && slices.Max(inference.Holm(p)) > 0.05 {
		t.Fail()
	}
}
