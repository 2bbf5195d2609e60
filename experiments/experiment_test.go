package experiments_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// The lab's own packages test what these do. This holds each option to the part of the lab that takes it.
func TestEveryOptionReachesTheLab(t *testing.T) {
	dir, scored := t.TempDir(), 0
	sweep := testenv.Must(experiments.Load("./e.yaml", experiments.LoadOptions{
		Arenas: labtest.Gauge(labtest.AsItIs),
		Set:    []string{"generations=1"},
		ReadFile: func(string) ([]byte, error) {
			return []byte("{arena: gauge, emotions: [keen, idle], sweep: {population: [4, 6]}}"), nil
		},
		Score: func(fitness.Life) (fitness.Score, error) {
			scored++
			return fitness.Score{Points: 7}, nil
		},
	}))
	e := testenv.Must(sweep.At(1))
	if plan := e.Plan(); plan.Population != 6 || plan.Generations != 1 || sweep.Sweep()[0].Key != "population" || len(e.Warnings()) != 1 || e.Tree("npc") == nil || e.Spec().Name != "gauge" {
		t.Fatalf("the plan is %+v, with the warnings %q", plan, e.Warnings())
	}

	var last experiments.Progress
	run, finishedEarly := filepath.Join(dir, "run"), true
	summary := testenv.Must(e.Run(t.Context(), run, experiments.RunOptions{
		Options: experiments.Options{Workers: 2, Progress: func(now experiments.Progress) { last = now }},
		LastStep: func(dir string) error {
			finishedEarly = experiments.Finished(dir)
			return nil
		},
	}))
	if last != (experiments.Progress{Done: 2, Total: 2}) || finishedEarly || !experiments.Finished(run) || scored == 0 || !reflect.DeepEqual(testenv.Must(experiments.ReadSummary(run)), summary) {
		t.Errorf("the run ended at %+v, after %d lives", last, scored)
	}
	if _, err := e.Run(t.Context(), run, experiments.RunOptions{}); !errors.Is(err, experiments.ErrBadInput) {
		t.Errorf("running again gives %v", err)
	}

	path, cast := filepath.Join(dir, "cast.json"), experiments.Cast{"npc": {{0.25, 0.5}}}
	if err := errors.Join(e.WriteCast(path, cast), e.Save(dir)); err != nil || !reflect.DeepEqual(testenv.Must(e.ReadCast(path)), cast) {
		t.Errorf("the cast does not read back: %v", err)
	}
	options := experiments.PlayOptions{Episodes: 3, Cast: cast, Pin: map[string]float64{"idle": 1}, Out: filepath.Join(dir, "play"), SkipVariety: true}
	played := testenv.Must(e.Play(t.Context(), options)).Replicates[0]
	_, hasVariety := played.Metrics["variety"]
	if m := played.Metrics; played.Episodes != 3 || m["npc.keen_mean"] != 0.25 || m["npc.idle_mean"] != 1 || m["fitness"] != 7 || hasVariety {
		t.Errorf("the play has %+v", played.Figures)
	}
	if _, err := e.Play(t.Context(), options); !errors.Is(err, experiments.ErrBadInput) {
		t.Errorf("playing over a summary gives %v", err)
	}
}

func TestNoCommandsStartsNoGame(t *testing.T) {
	file := labtest.WriteFile(t, t.TempDir(), "e.yaml", "arena: {command: [game]}")
	if _, err := experiments.Load(file, experiments.LoadOptions{NoCommands: true}); !strings.Contains(fmt.Sprint(err), "this would start the game") {
		t.Errorf("got %v", err)
	}
}
