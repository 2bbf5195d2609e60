package simtest

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
)

// Rules are changes to an arena's rules.
type Rules map[string]float64

// With returns the rules with more changes laid over them.
func (r Rules) With(more Rules) Rules {
	all := Rules{}
	maps.Copy(all, r)
	maps.Copy(all, more)
	return all
}

// Setup returns a setup of the named classes of an arena or, with none named,
// of all. An empty level means none.
func Setup(arena arenas.Arena, level string, rules Rules, classes ...string) arenas.Setup {
	setup := arenas.Setup{Rules: rules}
	if level != "" {
		setup.Levels = []arenas.Level{{Name: "test.level", Data: []byte(level)}}
	}
	for _, name := range arenas.Names(arena.Spec.Classes) {
		if len(classes) == 0 || slices.Contains(classes, name) {
			setup.Classes = append(setup.Classes, arenas.Class{Name: name, Like: name})
		}
	}
	return setup
}

// PresetFile returns a file of an arena's preset.
func PresetFile(t testing.TB, arena arenas.Arena, name string) string {
	t.Helper()
	data, err := fs.ReadFile(arena.Preset, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Advance calls a game's tick up to that many times, and reports whether the episode ended.
func Advance(t testing.TB, tick func() (bool, error), ticks int) bool {
	t.Helper()
	for range ticks {
		over, err := tick()
		if err != nil {
			t.Fatal(err)
		}
		if over {
			return true
		}
	}
	return false
}
