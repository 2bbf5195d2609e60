package readers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/feature/gate"
	"github.com/npc-emotion-lab/genie/internal/feature/village"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/level/tiled"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// A reader returns what a file means, in a form that can be compared as JSON.
type reader func(t testing.TB, path string) (any, error)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func (read reader) meaning(t testing.TB, path string) (string, error) {
	value, err := read(t, path)
	if err != nil {
		return "", err
	}
	return string(must(json.Marshal(value))), nil
}

var briefly = map[string][]string{
	"fps":  {"rules.time_limit=20"},
	"town": {"rules.days=1", "rules.villagers=3"},
}

func load(name string, set ...string) (*config.Experiment, error) {
	return labtest.TryLoad(name, config.Loader{Set: set, NoCommands: true})
}

func played(t testing.TB, name string, set ...string) (any, error) {
	e, err := load(name, set...)
	if err != nil {
		return nil, err
	}
	trace := must(replay.Record(t.Context(), e, replay.Options{}))
	return []any{trace.Lives(), trace.Player, trace.NPCs[0].Action, trace.NPCs[0].Feelings}, nil
}

func readExperiment(t testing.TB, path string) (any, error) { return played(t, path) }

// readAs plays a preset with the file at one of its keys.
func readAs(preset, key string) reader {
	return func(t testing.TB, path string) (any, error) {
		return played(t, preset, append([]string{key + "=" + path}, briefly[preset]...)...)
	}
}

var fps = must(load("fps"))

func readPopulation(_ testing.TB, path string) (any, error) { return fps.ReadCast(path) }
func readSummary(_ testing.TB, path string) (any, error)    { return gate.ReadBaseline(path) }
func readTrace(_ testing.TB, path string) (any, error)      { return replay.Read(path) }
func readPlayers(_ testing.TB, path string) (any, error)    { return calibrate.ReadPlayers(path) }

func readPlaytests(_ testing.TB, path string) (any, error) {
	playtests, err := calibrate.ReadPlaytests(path, fps, nil)
	if err != nil {
		return nil, err
	}
	return fmt.Sprint(reflect.ValueOf(*playtests).FieldByName("groups")), nil
}

func readLevel(_ testing.TB, path string) (any, error) {
	level, err := grid.Parse(path, must(os.ReadFile(path)))
	if err != nil {
		return nil, err
	}
	return level.Text(), nil
}

func readTiled(_ testing.TB, path string) (any, error) {
	m, err := tiled.Read(path, must(os.ReadFile(path)), input.ReadFile)
	if err != nil {
		return nil, err
	}
	return must(m.Convert(tiled.Options{})).Level.Text(), nil
}

func readLadder(_ testing.TB, path string) (any, error) {
	ladder, err := genome.ReadLadder(path, bytes.NewReader(must(os.ReadFile(path))))
	if err != nil {
		return nil, err
	}
	var saved bytes.Buffer
	err = ladder.Save(&saved)
	return json.RawMessage(saved.Bytes()), err
}

func readPool(t testing.TB, path string) (any, error) {
	pool, err := genome.RestorePool(path, bytes.NewReader(must(os.ReadFile(path))))
	if err != nil {
		return nil, err
	}
	saved := savedPool(t, pool)
	for class := range pool.Cast() {
		pool.Report(must(pool.Spawn(class)).ID, 1)
	}
	return json.RawMessage(saved), pool.EndEncounter(1)
}

func savedPool(t testing.TB, pool *genome.Pool) string {
	var saved bytes.Buffer
	if err := pool.Save(&saved); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func readVillage(_ testing.TB, path string) (any, error) {
	all, err := people.FromVillage(filepath.Base(path), must(os.ReadFile(path)))
	return all, err
}

func generated(t testing.TB, path string, set ...string) (any, error) {
	rates, err := village.LoadRates(path, set...)
	if err != nil {
		return nil, err
	}
	return must(village.Generate(t.Context(), rates, village.Options{Founders: 4, Years: 2, Seed: 1})), nil
}

func readRates(t testing.TB, path string) (any, error) { return generated(t, path) }
func readNames(t testing.TB, path string) (any, error) { return generated(t, "", "names.female="+path) }
