package fps

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
)

func harbour(t testing.TB) string {
	t.Helper()
	data, err := fs.ReadFile(Arena().Preset, "harbour.level")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func setupFor(level string, rules map[string]float64) arenas.Setup {
	return arenas.Setup{
		Rules:   rules,
		Classes: []arenas.Class{{Name: "soldier", Like: "soldier"}},
		Levels:  []arenas.Level{{Name: "test.level", Data: []byte(level)}},
	}
}

// duel starts one mission against one soldier, who holds the given weapon.
func duel(t *testing.T, rows, weapon, action string, rules map[string]float64) (*game, *simtest.Rig) {
	t.Helper()
	all := map[string]float64{"missions": 1, "wave_size": 1}
	for _, name := range []string{"knife", "pistol", "shotgun", "smg", "rifle"} {
		all["weapons."+name+".odds"] = 0
	}
	all["weapons."+weapon+".odds"] = 1
	maps.Copy(all, rules)
	level := "genie level 1\nP = player\n1 = goal_1\nS = spawn_1\na = ammo\nw = weapon\nmap\n" + rows
	rig := simtest.New(t, Arena(), setupFor(level, all))
	rig.Always(action)
	g := rig.Game.(*game)
	g.start(rig.Begin(1))
	return g, rig
}

// advance plays up to that many ticks, and reports whether the episode ended.
func advance(t *testing.T, g *game, ticks int) bool {
	t.Helper()
	for range ticks {
		over, err := g.tick()
		if err != nil {
			t.Fatal(err)
		}
		if over {
			return true
		}
	}
	return false
}

// with returns the rules with some changed, given as name, value, name, value.
func with(rules map[string]float64, changes ...any) map[string]float64 {
	changed := maps.Clone(rules)
	for pair := range slices.Chunk(changes, 2) {
		changed[pair[0].(string)] = float64(pair[1].(int))
	}
	return changed
}
