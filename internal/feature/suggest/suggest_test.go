package suggest

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

var run = labtest.Runner(NewPlan)

func options(aim Aim, budget int) Options {
	return Options{For: aim, Budget: budget, MinVariety: DefaultMinVariety, Cast: config.Cast{"npc": {{0.1}, {0.3}, {0.6}, {0.9}}}}
}

// withoutHole is the duel with an NPC that always hits.
func withoutHole(t testing.TB, set ...string) *config.Experiment {
	return labtest.WithTrees(t, labtest.LoadDuel(t, set...), func(_, text string) string { return strings.Replace(text, "then: rest", "then: shoot", 1) })
}

func TestEachAimIsServedWithinTheLimits(t *testing.T) {
	for aim, want := range map[Aim][2]float64{Fitness: {5.7, 6}, Harder: {0.17, 0.3}, Easier: {0.65, 1}, Variety: {0.25, 1}} {
		t.Run(string(aim), func(t *testing.T) {
			t.Parallel()
			o := options(aim, 20_000)
			r := run(t, labtest.LoadDuel(t), o, 0)
			if len(r.Suggestions) == 0 || len(r.Suggestions) > maxSuggestions || r.Episodes > o.Budget {
				t.Fatalf("got %+v", r)
			}
			if best := r.Suggestions[0]; best.After < want[0] || best.After > want[1] {
				t.Errorf("the best is %+v", best)
			}
			for _, n := range r.Suggestions {
				played := labtest.Play(t, n.experiment, measure.PlayOptions{Cast: o.Cast, Episodes: r.Measured}).Metrics
				if !testenv.Near(played[r.Metric], n.After, 1e-9) || played["variety"] < 0.8*n.VarietyBefore || len(n.Edits) > maxChanges {
					t.Errorf("%+v plays as %v", n, played)
				}
				if !slices.Contains(n.experiment.Classes[0].Tree.Emotions(), "keen") || !strings.Contains(n.Trees[0].After, "# in reach") {
					t.Errorf("an emotion or a comment is lost:\n%s", n.Trees[0].After)
				}
			}
		})
	}
}

func TestWhereNoEditHelpsThereIsNoSuggestion(t *testing.T) {
	o := options(Fitness, 3000)
	one, three := run(t, withoutHole(t), o, 1), run(t, withoutHole(t), o, 3)
	first, _ := json.Marshal(one)
	second, _ := json.Marshal(three)
	if len(one.Suggestions) != 0 || one.Tried == 0 || one.Before != 6 || string(first) != string(second) {
		t.Errorf("got %s, and with three workers %s", first, second)
	}
}

func TestAHoleIsClosedAndTheScriptComesBack(t *testing.T) {
	o := options(Harder, 20_000)
	o.Exploit = &Exploit{Strategy: "keep_away"}
	r := run(t, labtest.LoadDuel(t, "player.tree="+labtest.WriteFile(t, t.TempDir(), "p.yaml", "keep_away")), o, 0)
	if len(r.Suggestions) == 0 {
		t.Fatalf("got %+v", r)
	}
	if best := r.Suggestions[0]; best.Before < 0.9 || best.After > 0.45 || best.GainBefore < 0.5 || best.GainAfter > 0.15 || best.experiment.PlayerTree != nil {
		t.Errorf("got %+v, %+v", best, best.Gains)
	}
}

// The best edit by far would put distance in the emotion's place.
func TestAnEmotionIsStillReadEvenIfVarietyMayGo(t *testing.T) {
	e := labtest.WithTrees(t, labtest.LoadDuel(t), func(_, _ string) string { return "{if: keen > 0.5, then: strike, else: shoot}" })
	o := options(Fitness, 8000)
	o.MinVariety = 0
	r := run(t, e, o, 0)
	if len(r.Suggestions) == 0 || r.Suggestions[0].VarietyAfter > 0.8*r.Suggestions[0].VarietyBefore {
		t.Fatalf("got %+v", r.Suggestions)
	}
	for _, n := range r.Suggestions {
		if !slices.Contains(n.experiment.Classes[0].Tree.Emotions(), "keen") {
			t.Errorf("the emotion is lost:\n%s", n.Trees[0].After)
		}
	}
}
