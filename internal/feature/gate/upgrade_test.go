package gate

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

func TestANewReadingOfTheSameMapIsNoRegression(t *testing.T) {
	for baselineMap, want := range map[string]Verdict{"as first read": Inconclusive, "another map": Regression} {
		baseline, candidate := runOf(0, 10, 11, 12, 13), runOf(0, 1, 2.1, 3, 4.1)
		baseline.Inputs["map"] = baselineMap
		candidate.Inputs["map"], candidate.Inputs[config.FirstRulesInput] = "as read today", "as first read"
		r := compare(t, baseline, candidate)
		saysSo := strings.HasPrefix(r.Context(), "The baseline's genie read this Tiled map differently")
		if r.Verdict != want || saysSo != (want == Inconclusive) || !slices.Equal(r.Changed, []string{"map"}) {
			t.Errorf("%s: got %s. %s", baselineMap, r.Verdict, r.Context())
		}
	}
}

func TestAChangeToThePresetIsNoRegressionUnlessTheUserChangedSomethingToo(t *testing.T) {
	for tree, want := range map[string]Verdict{"the same": Inconclusive, "edited": Regression} {
		baseline, candidate := runOf(0, 10, 11, 12, 13), runOf(0, 1, 2.1, 3, 4.1)
		baseline.Inputs["rules"], baseline.Inputs["tree.npc"] = "as released", "the same"
		candidate.Inputs["rules"], candidate.Inputs["rules"+config.FirstRulesSuffix], candidate.Inputs["tree.npc"] = "latest", "as released", tree
		if r := compare(t, baseline, candidate); r.Verdict != want || !strings.HasPrefix(r.Context(), "The preset ") {
			t.Errorf("with the tree %s: got %s. %s", tree, r.Verdict, r.Context())
		}
	}
}
