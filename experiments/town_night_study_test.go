//go:build integration

package experiments_test

import (
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

// The log is the table in docs/evidence/town.md.
func TestNightsInTheTown(t *testing.T) {
	t.Parallel()
	const episodes = 200
	t.Run("latest", func(t *testing.T) {
		w := watchTown(t, labtest.Load(t, "town"), episodes)
		if !(percent(w.earlyLives) < 10 && percent(w.doorwaySleep) < 0.5 && percent(w.sharedTicks) < 2 && percent(w.jitter) < 1) {
			t.Error("the town does not bear watching")
		}
		if !(len(w.earlyOpenness) > len(w.earlyLives)/50 && stats.A12(w.lateOpenness, w.earlyOpenness) > 0.7) {
			t.Error("some should still rise early, and personality should say who")
		}
	})
	if testing.Short() {
		return
	}
	for _, mind := range []string{"planning", "social", "tree"} {
		t.Run(mind, func(t *testing.T) {
			if w := watchTown(t, labtest.Load(t, "town", "classes.villager.mind="+mind), episodes/5); !(percent(w.doorwaySleep) < 0.5 && percent(w.sharedTicks) < 2) {
				t.Error("making way should not depend on the mind")
			}
		})
	}
	t.Run("released", func(t *testing.T) {
		if w := watchTown(t, labtest.Load(t, labtest.Released(t, "town")), episodes); !(percent(w.earlyLives) > 50) {
			t.Error("the released town has changed")
		}
	})
}
