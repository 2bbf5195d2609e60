package roguelike

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
)

func TestATreeDecidesWhetherToFetchLoot(t *testing.T) {
	for action, want := range map[string]int{"fetch_loot": 1, "advance": 0, "hold": 0} {
		g, rig, _ := newTestGame(t, "rat", "idle", simtest.Rules{"player.speed": 3})
		const west = 4
		g.loot = append(g.loot, loot{at: g.Board.Neighbour(g.player.At, west), kind: crystal})
		g.lootChanged()
		rig.PlayerAlways(action)
		simtest.Advance(t, g.tick, 10)
		if got := g.player.held[crystal]; got != want {
			t.Errorf("%s gets %d crystals", action, got)
		}
	}
}
