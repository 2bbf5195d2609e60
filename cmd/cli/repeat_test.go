//go:build integration && unix

package cli

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var commandOnPage = regexp.MustCompile(`(?s)<pre class="command"><code>(.*?)</code>`)

func TestThePagesCommandPastedInAShellGivesTheSamePage(t *testing.T) {
	dir := t.TempDir()
	const players = `{"format": 1, "arena": "stealth", "players": [{"name": "new, keen", "skill": 0.3, "style": "prowler", "fits": true}]}`
	if err := os.WriteFile(filepath.Join(dir, "groups.json"), []byte(players), 0o666); err != nil {
		t.Fatal(err)
	}
	inShell := func(dir, line string) {
		t.Helper()
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Dir = dir
		if out, err := shell.CombinedOutput(); err != nil && shell.ProcessState.ExitCode() != exitNegative {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
	}
	const small = " --set population=6 --set generations=1 --set episodes=1 --set evaluate.episodes=10"
	for _, c := range []struct{ folder, arguments string }{
		{"run", "run fps --set seed=7" + small},
		{"sweep", "run stealth --set sweep.player.skill=0.1,0.9" + small},
		{"flags", `tune stealth --win-rate 'easy=61.5%@it'\''s $(true) \ Ж,hard=0.3' --player 'it'\''s $(true) \ Ж=0.2,-x=0.9:prowler' --seconds 50,hard=60 --min-variety 50% --episodes 90 --budget 500 --set seed=3`},
		{"groups", "tune stealth --win-rate 'only=50%@new, keen' --players groups.json --player ace=0.9 --episodes 40"},
		{"ladder", "adapt stealth --win-rate 45% --ladder flags --scenario tiring,step-up --change 0.1 --encounters 6 --step-after 2 --playthroughs 2 --freeze 3 --pace 10% --turnover 0.5"},
		{"random", "adapt stealth --win-rate 45% --ladder none --scenario steady --encounters 2 --playthroughs 2"},
	} {
		inShell(dir, "genie "+c.arguments+" --workers 3 --out "+c.folder)
		first := testenv.Read(t, dir, c.folder, "report.html")
		line := html.UnescapeString(string(commandOnPage.FindSubmatch(first)[1]))
		inShell(filepath.Join(dir, c.folder), line+" --workers 1")
		if !bytes.Equal(first, testenv.Read(t, dir, c.folder, "repeated-run", "report.html")) {
			t.Errorf("%s gives another page than genie %s", line, c.arguments)
		}
	}
}
