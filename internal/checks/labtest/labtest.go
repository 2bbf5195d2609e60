// Package labtest holds what the tests of the lab and its features share.
package labtest

import (
	"bytes"
	"context"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Small are the overrides of a run that takes a moment.
var Small = []string{"population=12", "generations=3", "episodes=2", "evaluate.episodes=20"}

// Loader knows the built-in arenas.
func Loader() config.Loader { return config.Loader{BuiltIn: experiments.Arenas()} }

// TryLoad gives a loader the built-in arenas, and loads with it.
func TryLoad(name string, loader config.Loader) (*config.Experiment, error) {
	loader.BuiltIn = experiments.Arenas()
	return loader.Load(name)
}

// LoadWith is TryLoad for an experiment that must load.
func LoadWith(t testing.TB, name string, loader config.Loader) *config.Experiment {
	t.Helper()
	e, err := TryLoad(name, loader)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Released returns an experiment file that names only a built-in arena, and so plays its preset as first released.
func Released(t testing.TB, arena string) string {
	t.Helper()
	return WriteFile(t, t.TempDir(), "released.yaml", "arena: "+arena)
}

// Load loads an experiment with some overrides.
func Load(t testing.TB, name string, set ...string) *config.Experiment {
	t.Helper()
	return LoadWith(t, name, config.Loader{Set: set})
}

// LoadSmall is Load with the overrides of [Small].
func LoadSmall(t testing.TB, name string, set ...string) *config.Experiment {
	t.Helper()
	return Load(t, name, slices.Concat(Small, set)...)
}

// Observe plays a trial, with its scores, for an observer.
func Observe(t testing.TB, e *config.Experiment, trial eval.Trial, observer eval.Observer) (eval.Result, error) {
	trial.Collect |= eval.Scores
	return eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (eval.Result, error) {
		return evaluator.Observe(t.Context(), trial, observer)
	})
}

// Evolve runs an experiment into a new folder.
func Evolve(t testing.TB, e *config.Experiment, workers int) (dir string, summary *result.Summary) {
	t.Helper()
	dir = t.TempDir()
	summary, err := evolve.Run(t.Context(), e, dir, evolve.Options{Options: result.Options{Workers: workers}})
	if err != nil {
		t.Fatal(err)
	}
	return dir, summary
}

// Play returns the figures of a play.
func Play(t testing.TB, e *config.Experiment, options measure.PlayOptions) result.Figures {
	t.Helper()
	summary, err := measure.Play(t.Context(), e, options)
	if err != nil {
		t.Fatal(err)
	}
	return summary.Replicates[0].Figures
}

// WriteFile makes a file and its folder, and returns its path.
func WriteFile(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// A Row holds a table's cells by column.
type Row map[string]string

// Number panics at a cell that is no number.
func (r Row) Number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(column + ": " + err.Error())
	}
	return value
}

// ReadRows reads a CSV file.
func ReadRows(t testing.TB, dir, name string) []Row {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(testenv.Read(t, dir, name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows := make([]Row, len(records)-1)
	for i, record := range records[1:] {
		rows[i] = Row{}
		for column, cell := range record {
			rows[i][records[0][column]] = cell
		}
	}
	return rows
}

// SameResults checks that two runs wrote the same bytes.
func SameResults(t testing.TB, first, second string) {
	t.Helper()
	for _, name := range []string{store.GenerationsFile, store.IndividualsFile, store.PopulationFile, store.SummaryFile, store.ExperimentFile} {
		if !bytes.Equal(testenv.Read(t, first, name), testenv.Read(t, second, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

// A PlayFunc is a game.
type PlayFunc func(*arenas.Episode, *arenas.Result) error

// Play calls the function.
func (f PlayFunc) Play(episode *arenas.Episode, result *arenas.Result) error {
	return f(episode, result)
}

// Gauge is an arena of four NPCs that reads each one's gene off its decisions,
// to the nearest hundredth, and records it as the event "reading". Then it lets
// the test change the result.
func Gauge(after PlayFunc) []arenas.Arena {
	play := PlayFunc(func(episode *arenas.Episode, result *arenas.Result) error {
		for slot, mind := range episode.Minds {
			life := &result.Lives[slot]
			life.Reached, life.Lifespan = true, 1
			for step := range 100 {
				life.Events[0] += float64(mind.Decide(&arenas.Situation{Senses: []float64{float64(step) / 100}}).Action)
			}
		}
		result.Outcome = arenas.PlayerWon
		return after(episode, result)
	})
	return []arenas.Arena{{
		Spec: arenas.Spec{
			Name: "gauge", Classes: []arenas.Entry{{Name: "npc"}}, Emotions: []arenas.Entry{{Name: "keen"}}, Senses: []arenas.Entry{{Name: "level"}},
			Actions: []arenas.Entry{{Name: "no"}, {Name: "yes"}}, Events: []arenas.Entry{{Name: "reading"}}, Styles: []arenas.Entry{{Name: "any"}},
		},
		Preset: fstest.MapFS{
			store.ExperimentFile: {Data: []byte("{population: 21, generations: 3, episodes: 4, classes: {npc: {tree: t.yaml}}, scoring: {events: {reading: 1}}, evaluate: {episodes: 30}}")},
			"t.yaml":             {Data: []byte("{if: level < keen, then: yes, else: no}")},
		},
		Prepare: func(arenas.Setup) (arenas.Stage, error) {
			return arenas.Stage{Roster: make([]int, 4), NewGame: func() (arenas.Game, error) { return play, nil }}, nil
		},
	}}
}

// LoadGauge loads the preset of a [Gauge].
func LoadGauge(t testing.TB, after PlayFunc, set ...string) *config.Experiment {
	t.Helper()
	return LoadWith(t, "gauge", config.Loader{Own: Gauge(after), Set: set})
}

// AsItIs leaves a result alone.
func AsItIs(*arenas.Episode, *arenas.Result) error { return nil }

// EachArena runs a test for every built-in arena, in parallel.
func EachArena(t *testing.T, test func(t *testing.T, name string)) {
	for _, arena := range experiments.Arenas() {
		t.Run(arena.Spec.Name, func(t *testing.T) {
			t.Parallel()
			test(t, arena.Spec.Name)
		})
	}
}

// A Plan is a search that has been checked against its experiment, and gives a report.
type Plan[Report any] interface {
	Run(context.Context, result.Options) (Report, error)
}

// Runner returns a function that plans a search and runs it, or fails the test.
func Runner[Options, Report any, P Plan[Report]](newPlan func(*config.Experiment, Options) (P, error)) func(t testing.TB, e *config.Experiment, options Options, workers int) Report {
	return func(t testing.TB, e *config.Experiment, options Options, workers int) Report {
		t.Helper()
		plan, err := newPlan(e, options)
		if err != nil {
			t.Fatal(err)
		}
		report, err := plan.Run(t.Context(), result.Options{Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
}
