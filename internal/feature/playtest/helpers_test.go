package playtest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

var combatArenas = []string{"fps", "stealth", "rpg", "roguelike"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, e *config.Experiment, dir string, o Options) *Playtest {
	t.Helper()
	p := must(Open(t.Context(), e, dir, o))
	t.Cleanup(func() { _ = p.Close() })
	return p
}

// wander plays up to that many ticks. It drifts toward the nearest goal, aims anywhere, and presses buttons at random.
func wander(t *testing.T, episode *Episode, rng *random.Stream, ticks int, afterTick func()) {
	t.Helper()
	var in arenas.Input
	for tick := 0; tick < ticks && !episode.IsOver; tick++ {
		if view := episode.View(); rng.Chance(0.2) {
			in = arenas.Input{MoveX: rng.Intn(3) - 1, MoveY: rng.Intn(3) - 1, AimX: rng.Intn(21) - 10, AimY: rng.Intn(21) - 10, Buttons: rng.Intn(8)}
			if goal := slices.IndexFunc(view.Props, func(p arenas.Prop) bool { return p.Goal }); goal >= 0 && rng.Chance(0.6) {
				from, to := view.Bodies[0].At, view.Props[goal].At
				in.MoveX, in.MoveY = cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y)
			}
		}
		if err := episode.Play(in); err != nil {
			t.Fatal(err)
		}
		afterTick()
	}
}

// playOne plays and saves an episode, which is abandoned if it lasts longer than the ticks.
func playOne(t *testing.T, p *Playtest, participant, ticks int, seed uint64) *Playthrough {
	t.Helper()
	episode, rng := must(p.Begin(participant, 0)), random.New(seed)
	wander(t, episode, &rng, ticks, func() {})
	if err := cmp.Or(episode.End(), p.Save()); err != nil {
		t.Fatal(err)
	}
	return episode.Playthrough
}

func readText(dir, name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))) }
