package fps

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
)

func harbour(t testing.TB) string { return simtest.PresetFile(t, Arena(), "harbour.level") }

func setupFor(level string, rules simtest.Rules) arenas.Setup {
	return simtest.Setup(Arena(), level, rules)
}

// newDuel starts one mission against one soldier, who holds the given weapon.
func newDuel(t *testing.T, rows, weapon, action string, rules simtest.Rules) (*game, *simtest.Rig) {
	t.Helper()
	all := simtest.Rules{"missions": 1, "wave_size": 1}
	for _, name := range []string{"knife", "pistol", "shotgun", "smg", "rifle"} {
		all["weapons."+name+".odds"] = 0
	}
	all["weapons."+weapon+".odds"] = 1
	level := "genie level 1\nP = player\n1 = goal_1\nS = spawn_1\na = ammo\nw = weapon\nmap\n" + rows
	rig := simtest.New(t, Arena(), setupFor(level, all.With(rules)))
	rig.Always(action)
	g := rig.Game.(*game)
	g.start(rig.Begin(1))
	return g, rig
}
