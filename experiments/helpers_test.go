package experiments

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var small = []string{"population=12", "generations=3", "episodes=2", "evaluate.episodes=20"}

func load(t testing.TB, name string, set ...string) *Experiment {
	t.Helper()
	return loadWith(t, name, LoadOptions{Set: set})
}

func loadWith(t testing.TB, name string, options LoadOptions) *Experiment {
	t.Helper()
	e, err := Load(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func loadSmall(t testing.TB, name string, set ...string) *Experiment {
	t.Helper()
	return load(t, name, slices.Concat(small, set)...)
}

func evolve(t testing.TB, e *Experiment, workers int) (dir string, summary *Summary) {
	t.Helper()
	dir = t.TempDir()
	summary, err := e.Run(t.Context(), dir, RunOptions{Options: Options{Workers: workers}})
	if err != nil {
		t.Fatal(err)
	}
	return dir, summary
}

func play(t testing.TB, e *Experiment, options PlayOptions) Figures {
	t.Helper()
	summary, err := e.Play(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return summary.Replicates[0].Figures
}

func writeFile(t testing.TB, dir, name, text string) string {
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

type row map[string]string

func (r row) number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(column + ": " + err.Error())
	}
	return value
}

func readRows(t testing.TB, dir, name string) []row {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(testenv.Read(t, dir, name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows := make([]row, len(records)-1)
	for i, record := range records[1:] {
		rows[i] = row{}
		for column, cell := range record {
			rows[i][records[0][column]] = cell
		}
	}
	return rows
}

func sameResults(t testing.TB, first, second string) {
	t.Helper()
	for _, name := range []string{generationsFile, individualsFile, populationFile, summaryFile, experimentFile} {
		if !bytes.Equal(testenv.Read(t, first, name), testenv.Read(t, second, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

type playFunc func(*arenas.Episode, *arenas.Result) error

func (f playFunc) Play(episode *arenas.Episode, result *arenas.Result) error {
	return f(episode, result)
}

// gauge is an arena of four NPCs that reads each one's gene off its decisions,
// to the nearest hundredth, and records it as the event "reading". Then it lets
// the test change the result.
func gauge(after playFunc) []arenas.Arena {
	play := playFunc(func(episode *arenas.Episode, result *arenas.Result) error {
		for place, mind := range episode.Minds {
			life := &result.Lives[place]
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
			experimentFile: {Data: []byte("{population: 21, generations: 3, episodes: 4, classes: {npc: {tree: t.yaml}}, scoring: {events: {reading: 1}}, evaluate: {episodes: 30}}")},
			"t.yaml":       {Data: []byte("{if: level < keen, then: yes, else: no}")},
		},
		Prepare: func(arenas.Setup) (arenas.Stage, error) {
			return arenas.Stage{Roster: make([]int, 4), NewGame: func() (arenas.Game, error) { return play, nil }}, nil
		},
	}}
}

func loadGauge(t testing.TB, after playFunc, set ...string) *Experiment {
	t.Helper()
	return loadWith(t, "gauge", LoadOptions{Arenas: gauge(after), Set: set})
}

func asItIs(*arenas.Episode, *arenas.Result) error { return nil }
