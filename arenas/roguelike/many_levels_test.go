//go:build integration

package roguelike

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
)

// A level counts as completable only if a player who cannot die really finishes it.
func TestAThousandLevelsAreCompletable(t *testing.T) {
	distinct := map[string]bool{}
	for seed := range 1000 {
		level := generate(uint64(seed))
		text := string(level.Text())
		distinct[text] = true
		rig := simtest.New(t, Arena(), simtest.Setup(Arena(), text, simtest.Rules{"player.health": 100_000}))
		rig.Choose = func(slot int) string { return actions[(slot+seed)%len(actions)].Name }
		rig.Episode.Player.Style = seed % 3
		if outcome := rig.Play(seed); outcome != arenas.PlayerWon || rig.Total("death") != 21 {
			t.Fatalf("level %d: %v, with %v deaths\n%s", seed, outcome, rig.Total("death"), text)
		}
		checkBottleneck(t, level)
	}
	if len(distinct) != 1000 {
		t.Errorf("only %d levels differ", len(distinct))
	}
}
