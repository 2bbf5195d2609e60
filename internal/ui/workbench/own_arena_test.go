package workbench

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// tollLoader knows an arena with no preset, level or frames. The player wins unless the keeper charges a toll.
func tollLoader(score fitness.Delegate) config.Loader {
	play := labtest.PlayFunc(func(episode *arenas.Episode, played *arenas.Result) error {
		traffic := float64(uint32(episode.Seed)%101) / 100
		action := episode.Minds[0].Decide(&arenas.Situation{Senses: []float64{traffic}}).Action
		played.Lives[0].Reached, played.Lives[0].Events[0] = true, float64(action)
		played.Outcome = []arenas.Outcome{arenas.PlayerWon, arenas.PlayerLost}[action]
		return nil
	})
	loader := labtest.Loader()
	loader.Score = score
	loader.Own = []arenas.Arena{{
		Spec: arenas.Spec{
			Name: "toll", Classes: []arenas.Entry{{Name: "keeper"}}, Emotions: []arenas.Entry{{Name: "greedy"}}, Senses: []arenas.Entry{{Name: "traffic"}},
			Actions: []arenas.Entry{{Name: "wave"}, {Name: "charge"}}, Events: []arenas.Entry{{Name: "coin"}}, Styles: []arenas.Entry{{Name: "walker"}},
		},
		Prepare: func(arenas.Setup) (arenas.Stage, error) {
			return arenas.Stage{Roster: []int{0}, NewGame: func() (arenas.Game, error) { return play, nil }}, nil
		},
	}}
	return loader
}

const (
	tollExperiment = "arena: toll\npopulation: 6\ngenerations: 2\nclasses: {keeper: {tree: t.yaml}}\n"
	tollTree       = "{if: traffic < greedy, then: charge, else: wave}\n"
)

func TestAnArenaWithNoPresetIsEditedPlayedRunAndTuned(t *testing.T) {
	t.Parallel()
	b := serveWith(t, tollLoader(nil), store.ExperimentFile, tollExperiment, "t.yaml", "wave\n")
	v := call[view](b, "view", request{}, 200)
	if len(v.Problems) != 1 || !strings.Contains(v.Problems[0].Text, "scoring") || len(v.Emotions) != 1 {
		t.Fatalf("with no scoring, got %v and the sliders %v", v.Problems, v.Emotions)
	}
	edit := treeEdit(v, "t.yaml", tollTree)
	edit.Draft.Scoring = &v.Scoring
	v.Scoring.Events["coin"] = "3"
	v = call[view](b, "save", edit, 200)
	if len(v.Problems) > 0 || b.file("t.yaml") != tollTree || v.Skill != labtest.LoadWith(t, b.dir, tollLoader(nil)).Player.Skill {
		t.Fatalf("saved %s, with %v and a skill of %v", b.file(store.ExperimentFile), v.Problems, v.Skill)
	}
	sliders := request{Pins: map[string]float64{"keeper.greedy": 0}, Skill: new(0.9)}
	call[any](b, "replay", sliders, 200)
	if rate := call[result.Figures](b, "measure", sliders, 200).Metrics["player_win_rate"]; rate != 1 {
		t.Errorf("with no greed, the player wins %v", rate)
	}
	for _, kind := range []string{"run", "tune"} {
		call[job](b, "start", request{Kind: kind, WinRate: "60%"}, 200)
		if j := b.waitFor(func(job) bool { return false }); j.Status != "finished" {
			t.Errorf("%s: %+v", kind, j)
		}
	}
}

func TestADelegateScoresAndCannotBeEdited(t *testing.T) {
	t.Parallel()
	seven := func(fitness.Life) (fitness.Score, error) { return fitness.Score{Points: 7}, nil }
	b := serveWith(t, tollLoader(seven), store.ExperimentFile, tollExperiment, "t.yaml", tollTree)
	v := call[view](b, "view", request{}, 200)
	if score := call[result.Figures](b, "measure", request{}, 200).Metrics["fitness"]; score != 7 || !v.Scoring.IsDelegated {
		t.Errorf("the score is %v, and the scoring %+v", score, v.Scoring)
	}
	v.Scoring.PerSecond = "1"
	call[errorResponse](b, "save", request{Draft: draft{Scoring: &v.Scoring}}, 409)
}
