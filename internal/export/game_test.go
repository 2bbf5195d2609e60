//go:build integration

package export_test

import (
	"fmt"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
)

const exampleGame = "../../examples/campfire"

// evolveTheExample runs the example through the exported client, and exports what came of it.
func evolveTheExample(t *testing.T, compiled program) {
	command := fmt.Sprintf("arena.command=[%q, %q, Campfire, Main]", compiled.dotnet, compiled.assembly)
	dir, summary := labtest.Evolve(t, labtest.Load(t, exampleGame, command, "generations=6", "episodes=3", "evaluate.episodes=60"), 1)
	figures := summary.Replicates[0]
	before, after := figures.Start, figures.Figures
	t.Logf("fitness went from %.1f to %.1f, and wary from %.2f to %.2f",
		before.Metrics["fitness"], after.Metrics["fitness"], before.Metrics["wolf.wary_mean"], after.Metrics["wolf.wary_mean"])
	fitter := after.Intervals["fitness"][0] > before.Intervals["fitness"][1]
	warier := after.Metrics["wolf.wary_mean"] >= before.Metrics["wolf.wary_mean"]+0.15
	if !fitter || !warier {
		t.Error("the wolves did not evolve")
	}
	b := must(export.Read(labtest.Loader(), dir, nil))
	if torch := b.Senses[1]; torch.Unit != "flag" || torch.Range.Max != 1 || b.DecisionsPerSecond != 1 || b.Trees[0].Draws != 1 {
		t.Errorf("the game's spec did not come back in its export: %+v", b)
	}
	if err := validate("", must(jsonout.Generate(b, "")).Files["export.json"]); err != nil {
		t.Error(err)
	}
}
