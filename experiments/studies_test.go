//go:build integration

package experiments_test

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

var studySeed = flag.String("seed", "1", "the seed of the studies that docs/evidence/evolution.md reports")

// finalFigures runs an experiment, and lists each metric and action share over its replicates.
func finalFigures(t *testing.T, name string, set ...string) map[string][]float64 {
	_, summary := labtest.Evolve(t, labtest.Load(t, name, append(set, "seed="+*studySeed)...), 0)
	figures := map[string][]float64{}
	for _, r := range summary.Replicates {
		maps.Copy(r.Metrics, r.Actions)
		for metric, value := range r.Metrics {
			figures[metric] = append(figures[metric], value)
		}
	}
	return figures
}

// beatsNoSelection checks that selection raises each metric, against the control.
func beatsNoSelection(t *testing.T, name string, set []string, leastA12 float64, metrics ...string) {
	selected, control := finalFigures(t, name, set...), finalFigures(t, name, slices.Concat(set, []string{"evolution.selection=random"})...)
	for _, metric := range metrics {
		a12 := stats.A12(selected[metric], control[metric])
		t.Logf("%s: %.3f with selection, %.3f without, A12 %.3f", metric, stats.Of(selected[metric]).Mean, stats.Of(control[metric]).Mean, a12)
		if !(a12 >= leastA12) {
			t.Errorf("%s: A12 is under %v", metric, leastA12)
		}
	}
	worst := slices.Max(selected["timeout_rate"])
	t.Logf("the highest time-out rate of a replicate: %.3f", worst)
	if !(worst < 0.05) {
		t.Error("too many episodes time out")
	}
}

func TestPredictionSkilledPlayerBreedsFear(t *testing.T) {
	beatsNoSelection(t, "../examples/skilled-player.yaml", nil, 0.8, "soldier.afraid_mean", "take_cover", "npc_lifespan")
}

// With the names afraid and bold swapped in the tree, bold rises instead. So the
// prediction shows that cover prolongs life, and not that fear emerges.
func TestPredictionFollowsTheTreeAndNotTheName(t *testing.T) {
	beatsNoSelection(t, "../examples/swapped-names", nil, 0.8, "soldier.bold_mean", "take_cover", "npc_lifespan")
}

func TestPredictionBarringKillersHelpsAWeakPlayer(t *testing.T) {
	beatsNoSelection(t, "../examples/weak-player.yaml", nil, 0.8, "player_win_rate")
}

func TestSelectionRaisesFitness(t *testing.T) {
	replicates := "replicates=10"
	if testing.Short() {
		replicates = "replicates=4"
	}
	for _, arena := range experiments.Arenas() {
		t.Run(arena.Spec.Name, func(t *testing.T) {
			beatsNoSelection(t, arena.Spec.Name, []string{replicates, "evaluate.episodes=300"}, 0.9, "fitness")
		})
	}
}

func TestScoringDecidesWhichEmotionsEvolve(t *testing.T) {
	for _, c := range []struct {
		arena, example string
		higher, lower  []string // than under the preset's scoring, over all classes
	}{
		{"fps", "fps-brawlers", []string{"angry", "bold"}, nil},
		{"stealth", "stealth-alarmists", nil, []string{"bold"}},
		{"stealth", "stealth-unflappable", []string{"forgetful"}, []string{"paranoid"}},
		{"rpg", "rpg-hosts", []string{"considerate", "panicked"}, nil},
		{"roguelike", "roguelike-survivors", []string{"coward"}, []string{"greedy"}},
	} {
		t.Run(c.example, func(t *testing.T) {
			set := []string{"replicates=4", "evaluate.episodes=100"}
			// The examples are files, so the preset must have the rules that they have.
			preset, other := finalFigures(t, labtest.Released(t, c.arena), set...), finalFigures(t, "../examples/"+c.example+".yaml", set...)
			plan := labtest.Load(t, c.arena).Plan()
			for _, emotion := range plan.Emotions {
				var before, after []float64
				for _, class := range plan.Classes {
					before, after = append(before, preset[class+"."+emotion+"_mean"]...), append(after, other[class+"."+emotion+"_mean"]...)
				}
				shift := stats.Of(after).Mean - stats.Of(before).Mean
				t.Logf("%s: %s %.2f, against the preset's %.2f", c.example, emotion, stats.Of(after).Mean, stats.Of(before).Mean)
				if slices.Contains(c.higher, emotion) && !(shift >= 0.2) || slices.Contains(c.lower, emotion) && !(shift <= -0.2) {
					t.Errorf("%s moves %s by only %.2f", c.example, emotion, shift)
				}
			}
		})
	}
}
