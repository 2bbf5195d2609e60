//go:build integration

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// The folder's experiment has the skill that played, so calibrate is given the bare preset, which knows nothing of it.
func TestCalibrateRecoversTheSkillOfScriptedPlaythroughs(t *testing.T) {
	t.Parallel()
	for i, arena := range []string{"fps", "stealth", "rpg", "roguelike"} {
		for j, skill := range []float64{0.25, 0.75} {
			if testing.Short() && i%2 != j {
				continue
			}
			dir := t.TempDir()
			genie := func(line string) []byte {
				var stdout, stderr bytes.Buffer
				if code := runGenie(t.Context(), append([]string{"genie"}, strings.Fields(line)...), &stdout, &stderr); code != 0 {
					t.Fatalf("%s exits %d: %s", line, code, &stderr)
				}
				return stdout.Bytes()
			}
			genie(fmt.Sprintf("playtest %s --scripted --budget 1000 --set player.skill=%v --out %s", arena, skill, dir))
			var report calibrate.Report
			if err := json.Unmarshal(genie(fmt.Sprintf("calibrate %s %s --episodes 4000 --json", arena, filepath.Join(dir, store.PlaytestsFile))), &report); err != nil {
				t.Fatal(err)
			}
			fit := report.Players[0]
			t.Logf("%s at %v: %.2f (%.2f to %.2f)", arena, skill, fit.Skill, fit.Interval[0], fit.Interval[1])
			if !fit.Fits || !testenv.Near(fit.Skill, skill, 0.15) {
				t.Errorf("%s at skill %v gives %+v", arena, skill, fit)
			}
		}
	}
}
