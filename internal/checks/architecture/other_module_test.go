//go:build integration

package architecture

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// The guide's commands make the example a module of its own, in which the compiler
// refuses any internal package. They need no network once genie's modules are downloaded.
func TestAnotherModuleHasTheCommandsOnItsOwnArena(t *testing.T) {
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	firstBlock := regexp.MustCompile("(?s)## An arena of your own in Go\n.*?```sh\n(.*?)```")
	script := firstBlock.FindSubmatch(testenv.Read(t, checkout, "docs/09-your-own-game.md"))
	if script == nil {
		t.Fatal(`chapter 9 has no commands under "An arena of your own in Go"`)
	}
	shell := exec.CommandContext(t.Context(), "sh", "-ec", string(script[1]))
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "GENIE="+checkout, "GOPROXY=off", "GOSUMDB=off", "GOWORK=off")
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	interval := func(run string) [2]float64 {
		summary, err := experiments.ReadSummary(filepath.Join(shell.Dir, "runs", run))
		if err != nil {
			t.Fatal(err)
		}
		if summary.Plan.Arena != "bazaar" || summary.Inputs["scoring"] != "delegate" {
			t.Errorf("ran %s with the scoring %s", summary.Plan.Arena, summary.Inputs["scoring"])
		}
		return summary.Replicates[0].Intervals["fitness"]
	}
	if selected, control := interval("selected"), interval("control"); selected[0] < 1.1*control[1] {
		t.Errorf("fitness is %v with selection, and %v without", selected, control)
	}
	for _, made := range []string{"runs/selected/emotions.png", "probed/probe.png", "tuned/report.html", "haggle.html", "npcs/export.json"} {
		if len(testenv.Read(t, shell.Dir, made)) == 0 {
			t.Errorf("%s is empty", made)
		}
	}
}
