package compatibility

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
)

// presetSamples are what the first release made of the bare name "town", whose preset has changed since.
// The folder "finished" holds what that release's own resume made of "interrupted".
const presetSamples = "testdata/first-release-preset"

var interruptedSettings = []string{"population=4", "episodes=1", "evaluate.episodes=2", "generations=15", "rules.days=1"}

func TestARunOfABarePresetResumesAsReleased(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "run")
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(presetSamples, "interrupted"))))
	if _, err := load(t, "town", append(slices.Clone(interruptedSettings), "rules.make_way=1")...).Run(t.Context(), dir, experiments.RunOptions{Resume: true}); err == nil {
		t.Fatal("it was resumed with an added rule turned on")
	}
	_, err := load(t, "town", interruptedSettings...).Run(t.Context(), dir, experiments.RunOptions{Resume: true})
	check(t, err)
	for _, name := range []string{"generations.csv", "individuals.csv", "population.json"} {
		expect(t, name, read(t, dir, name), read(t, presetSamples, "finished", name))
	}
	if aside, _ := filepath.Glob(filepath.Join(dir, "experiment.yaml?*")); len(aside) > 0 {
		t.Errorf("the stored experiment counted as edited: %v", aside)
	}
	_, err = evolve.FindEpisode(t.Context(), labtest.Load(t, dir), dir, evolve.Query{})
	check(t, err)
}

func TestAPopulationFromBeforeAPresetChangedIsWarnedOf(t *testing.T) {
	for name, want := range map[string]int{"town": 1, sample("town-run"): 0} {
		var warnings []string
		e := labtest.LoadWith(t, name, config.Loader{Warn: func(text string) { warnings = append(warnings, text) }})
		_, err := e.ReadCast(sample("town-run/population.json"))
		check(t, err)
		if len(warnings) != want || want > 0 && !strings.Contains(warnings[0], "as first released") {
			t.Errorf("%s: got %q", name, warnings)
		}
	}
}
