//go:build integration

package motion_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/feature/motion"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

var episodes = flag.Int("episodes", 200, "how many episodes of each preset to watch")

var combatArenas = []string{"fps", "stealth", "rpg", "roguelike"}

// logFigures logs the figures of an experiment, and its commonest faults with an example of each.
func logFigures(t *testing.T, e *config.Experiment) *motion.Report {
	t.Helper()
	r := measure(t, e, *episodes)
	t.Logf("%d lives: %.2f%% jitter, %.2f%% stuck, %.2f%% either, %.2f%% pace; a cell is shared on %.2f%% of ticks; the player stands for up to %.1f s",
		r.Lives, percent(r.Jittering, r.Lives), percent(r.Stuck, r.Lives), percent(r.Faulty, r.Lives), percent(r.Pacing, r.Lives), percent(r.SharedTicks, r.Ticks), r.PlayerStand)
	alike := map[string][]motion.Fault{}
	for _, f := range r.Faults {
		key := fmt.Sprint(e.Classes[f.Class].Name, " ", f.Kind, " ", f.Action)
		if f.Flips() {
			key += fmt.Sprint(" and ", f.Other)
		}
		alike[key] = append(alike[key], f)
	}
	keys := slices.SortedFunc(maps.Keys(alike), func(a, b string) int { return cmp.Or(len(alike[b])-len(alike[a]), cmp.Compare(a, b)) })
	for _, key := range keys[:min(len(keys), 10)] {
		f := slices.MaxFunc(alike[key], func(a, b motion.Fault) int { return cmp.Compare(a.Seconds, b.Seconds) })
		t.Logf("%5d %s; longest %.1f s, episode %d, tick %d, NPC %d", len(alike[key]), key, f.Seconds, f.Episode, f.Tick, f.Slot)
	}
	return r
}

func TestPresetsBearWatching(t *testing.T) {
	for _, name := range combatArenas {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := logFigures(t, labtest.Load(t, name))
			if got := percent(r.Faulty, r.Lives); !(got < 1) {
				t.Errorf("%.2f%% of lives jitter or are stuck, want under 1%%", got)
			}
			if got := percent(r.SharedTicks, r.Ticks); !(got < 2) {
				t.Errorf("bodies share a cell on %.2f%% of ticks, want under 2%%", got)
			}
		})
	}
}

func TestReleasedPresetsHaveFaults(t *testing.T) {
	if testing.Short() {
		t.Skip("TestReleasedFaultsAreFound covers this in fewer episodes")
	}
	for _, name := range combatArenas {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := logFigures(t, released(t, name))
			if got := percent(r.Faulty, r.Lives); !(got > 1) {
				t.Errorf("%.2f%% of lives jitter or are stuck, want over 1%%", got)
			}
		})
	}
}
