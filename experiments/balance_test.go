//go:build integration

package experiments_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func TestWinRateRisesWithSkillFromAFairMiddle(t *testing.T) {
	eachArenaWithAPlayer(t, func(t *testing.T, name string) {
		last := -1.0
		for _, skill := range []float64{0, 0.25, 0.5, 0.75, 1} {
			m := labtest.Play(t, labtest.Load(t, name, fmt.Sprint("player.skill=", skill)), measure.PlayOptions{Episodes: 500, SkipVariety: true}).Metrics
			won := m["player_win_rate"]
			if !(won > last) || !(m["timeout_rate"] < 0.05) || skill == 0.5 && (won < 0.35 || won > 0.65) {
				t.Errorf("at skill %v the player wins %v, after %v, and %v time out", skill, won, last, m["timeout_rate"])
			}
			last = won
		}
	})
}

func TestPresetsImproveAndSeldomTimeOut(t *testing.T) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		_, summary := labtest.Evolve(t, labtest.Load(t, name, "generations=12", "evaluate.episodes="+cmp.Or(map[string]string{"town": "60"}[name], "600")), 0)
		r := summary.Replicates[0]
		if r.Intervals["fitness"][0] <= r.Start.Intervals["fitness"][1] || r.Metrics["timeout_rate"] >= 0.05 {
			t.Errorf("from %v to %v", r.Start.Metrics, r.Metrics)
		}
	})
}

func TestRealLevels(t *testing.T) {
	for _, arena := range experiments.Arenas() {
		for _, name := range []string{"den312d.map", "lak303d.map"} {
			e := labtest.LoadSmall(t, arena.Spec.Name, "map={file: "+document.QuoteJSON(testenv.Data(t, "outside/movingai/"+name))+"}", "evaluate.episodes=100")
			_, summary := labtest.Evolve(t, e, 0)
			m := summary.Replicates[0].Start.Metrics
			if len(e.Warnings()) != 1 || m["timeout_rate"] > 0.05 || m["npc_lifespan"] == 0 || m["unreached_rate"] > 0.7 {
				t.Errorf("%s on %s: %q, %v", arena.Spec.Name, name, e.Warnings(), m)
			}
		}
	}
}
