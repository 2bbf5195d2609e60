//go:build integration

package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
)

func TestTheSkirmishExampleConformsAndEvolves(t *testing.T) {
	t.Parallel()
	const game = "../../examples/skirmish"
	checked := string(command(t, game, nil, "genie", "check", "."))
	if !strings.Contains(checked, "Warnings: 0.") || !strings.Contains(checked, "They repeated") {
		t.Error(checked)
	}
	var summary result.Summary
	printed := command(t, game, nil, "genie", "run", ".", "--set", "generations=6", "--set", "evaluate.episodes=200", "--out", t.TempDir(), "--json")
	if err := json.Unmarshal(printed, &summary); err != nil {
		t.Fatal(err)
	}
	first, last := summary.Replicates[0].Start.Intervals, summary.Replicates[0].Intervals
	if last["fitness"][0] <= first["fitness"][1] || last["player_win_rate"][1] >= first["player_win_rate"][0] {
		t.Errorf("fitness went from %v to %v, and the win rate from %v to %v", first["fitness"], last["fitness"], first["player_win_rate"], last["player_win_rate"])
	}
}
