//go:build integration

package compatibility

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/feature/gate"
)

func TestABaselineOfABarePreset(t *testing.T) {
	t.Parallel()
	baseline, err := gate.ReadBaseline(filepath.Join(presetSamples, "baseline.json"))
	check(t, err)
	dir := t.TempDir()
	released, moper := labtest.WriteFile(t, dir, "e.yaml", "arena: town"), labtest.WriteFile(t, dir, "moper.yaml", "mope")
	for _, c := range []struct {
		name, set         string
		want              gate.Verdict
		saysPresetChanged bool
	}{
		{released, "seed=1", gate.Pass, false},
		{"town", "seed=1", gate.Inconclusive, true},
		{"town", "rules.speed=1", gate.Regression, true},
		{"town", "classes.villager.tree=" + moper, gate.Regression, true},
		{released, "rules.effects.asleep.hunger=0.01", gate.Regression, false}, // one of the preset's new values, but the user's own edit
	} {
		candidate, err := load(t, c.name, "rules.days=1", "rules.villagers=3", c.set).Play(t.Context(), experiments.PlayOptions{Episodes: 200})
		check(t, err)
		result, err := gate.Compare(baseline, candidate, []gate.Limit{{Metric: "fitness", Direction: gate.Both, Effect: 1e-6}})
		check(t, err)
		saysSo := strings.HasPrefix(result.Context(), "The preset town has changed")
		if result.Verdict != c.want || saysSo != c.saysPresetChanged || c.want == gate.Pass && len(result.Changed) > 0 {
			t.Errorf("%s with %s: %s. %s", c.name, c.set, result.Verdict, result.Context())
		}
	}
}
