//go:build integration

package export_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
)

const exampleGame = "../../examples/campfire"

// evolveTheExample runs the example through the exported client, and exports what came of it.
func evolveTheExample(t *testing.T, compiled program) {
	command := fmt.Sprintf("arena.command=[%q, %q, Campfire, Main]", compiled.dotnet, compiled.assembly)
	e := must(labtest.TryLoad(exampleGame, config.Loader{Set: []string{command, "generations=6", "episodes=3", "evaluate.episodes=60"}}))
	dir := filepath.Join(t.TempDir(), "run")
	figures := must(evolve.Run(t.Context(), e, dir, evolve.Options{Options: result.Options{Workers: 1}})).Replicates[0]
	before, after := figures.Start, figures.Figures
	t.Logf("fitness went from %.1f to %.1f, and wary from %.2f to %.2f",
		before.Metrics["fitness"], after.Metrics["fitness"], before.Metrics["wolf.wary_mean"], after.Metrics["wolf.wary_mean"])
	if after.Intervals["fitness"][0] <= before.Intervals["fitness"][1] || after.Metrics["wolf.wary_mean"] < before.Metrics["wolf.wary_mean"]+0.15 {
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
