//go:build integration && unix

package cli

import (
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

var endsWithNext = regexp.MustCompile(`(?:\nNext: genie .*)+\n$`)

// shellWords splits a line as a shell does.
func shellWords(t *testing.T, line string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\n' `+line).Output()
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}

// stopAtFirstWrite interrupts a command that serves, once it has printed its address.
type stopAtFirstWrite struct {
	io.Writer
	stop func()
}

func (w stopAtFirstWrite) Write(p []byte) (int, error) {
	defer w.stop()
	return w.Writer.Write(p)
}

// printedBy runs a line that must not be refused or fail. A search with no budget gets a small one.
func printedBy(t *testing.T, line string) (stdout, stderr string) {
	t.Helper()
	args := shellWords(t, line)
	if budget := map[string]string{"tune": "60", "balance": "300", "exploit": "600", "suggest": "600"}[args[1]]; budget != "" && !slices.Contains(args, "--budget") {
		args = append(args, "--budget", budget)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var out, told strings.Builder
	var writer io.Writer = &out
	if args[1] == "workbench" {
		writer = stopAtFirstWrite{writer, stop}
	}
	if code := run(ctx, newApp("genie", Options{}, writer, &told), args); code == exitBadInput || code == exitFailure {
		t.Errorf("%s exits %d: %s", line, code, &told)
	}
	return out.String(), told.String()
}

func TestEveryCommandNamesANextOneThatRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	labtest.WriteFile(t, ".", "people.csv", "group,level,cast,wins,games\nJo's friends,,,30,60\n")
	const small = " --set population=6 --set generations=1 --set episodes=1 --set evaluate.episodes=10"
	tried := []string{"completion"} // its output is a script
	for _, c := range [][2]string{
		{`describe fps`, `init fps my-game`},
		{`init fps "Jo's game" --set rules.time_limit=20` + small, `check 'Jo'\''s game'`},
		{`describe "Jo's game"`, `check 'Jo'\''s game'`},
		{`workbench "Jo's game"`, `check`},
		{`check "Jo's game" --set 'evaluate.players=[{skill: 0.2}]'`, `play 'Jo'\''s game' --set 'evaluate.players=[{skill: 0.2}]'`},
		{`run "Jo's game" --out rpg`, `replay ./rpg`},
		{`report ./rpg --json`, ``},
		{`run "Jo's game" --set sweep.seed=1,2 --on none --out sweep`, `run sweep --shard 0/2`},
		{`report sweep`, `report sweep/run-000`},
		{`report sweep/run-000 sweep/run-001`, `compare sweep/run-000 sweep/run-001`},
		{`probe "Jo's game" --episodes 30 --set seed=3`, `--set seed=3`},
		{`play "Jo's game"`, `--win-rate 60%`},
		{`play "Jo's game" --population ./rpg --replicate 0 --emotions bold=1`, `--population ./rpg --replicate 0 --emotions bold=1`},
		{`play "Jo's game" --trace episode.json --overwrite`, `replay episode.json --overwrite`},
		{`play "Jo's game" --out=-played`, `compare baseline.json ./-played --accept`},
		{`replay episode.json --tick 1`, `--out episode-2.html`},
		{`replay ./rpg --episode 2 --generation 0`, `--episode 2 --generation 0 --tick`},
		{`compare baseline.json ./-played --metric behaviour`, `--metric behaviour --html comparison.html`},
		{`compare baseline.json ./-played --html page.html`, `compare baseline.json ./-played --accept`},
		{`compare ./-played ./-played --html page.html`, `compare baseline-2.json ./-played --accept`},
		{`compare "Jo's game/baseline.json" ./-played --accept`, `baseline.json' ./-played`},
		{`play "Jo's game" --out replayed`, `compare 'Jo'\''s game/baseline.json' replayed`},
		{`tree "Jo's game" --out trees`, `--episodes 200 --out trees`},
		{`tree "Jo's game" --population ./rpg --episodes 5`, `--population ./rpg --for variety`},
		{`tune "Jo's game" --win-rate 50% --set seed=2 --out tuned`, `--set seed=2 --population tuned`},
		{`export tuned --to cpp --out engine`, `play tuned --population tuned --out played`},
		{`adapt "Jo's game" --win-rate 50% --ladder tuned --scenario steady --playthroughs 2 --encounters 4 --out adapted`, `export adapted --to json --out npcs-2`},
		{`balance "Jo's game" --population tuned --vary health --out survey`, `balance survey --vary health`},
		{`balance "Jo's game" --vary health --win-rate 50% --out easier`, `play easier`},
		{`exploit "Jo's game" --population tuned --out holes`, ` holes`},
		{`suggest "Jo's game" --for harder --out ideas`, ` ideas`},
		{`playtest "Jo's game" --scripted --budget 2 --out people`, `calibrate people people/playtests.csv`},
		{`calibrate "Jo's game" people.csv --episodes 1000`, `describe 'Jo'\''s game'`},
		{`calibrate fps people.csv --episodes 1000 --out players`, `--players players --win-rate '60%@Jo'\''s friends'`},
		{`map "Jo's game"`, `play`},
		{`map stealth --out vault`, `play stealth`},
		{`map vault/map.level`, `--out level`},
		{`map vault/map.level --out again`, `check stealth --set map=again/map.level`},
		{`village --write-rates rates.yaml`, `village --rates rates.yaml`},
		{`village --founders 6 --years 3 --out 'Old Ash'`, `play town --set 'village=Old Ash'`},
	} {
		tried = append(tried, strings.Fields(c[0])[0])
		stdout, _ := printedBy(t, "genie "+c[0])
		ending := endsWithNext.FindString(stdout)
		if !strings.Contains(ending, c[1]) || c[1] == "" && strings.Contains(stdout, "Next:") {
			t.Errorf("%s should end by naming %q:\n%s", c[0], c[1], stdout)
		}
		for line := range strings.Lines(strings.TrimPrefix(ending, "\n")) {
			t.Log(strings.TrimSpace(line))
			printedBy(t, strings.TrimSpace(strings.TrimPrefix(line, "Next: ")))
		}
	}
	for _, name := range commandNames(newApp("genie", Options{}, io.Discard, io.Discard)) {
		if !slices.Contains(tried, name) {
			t.Errorf("%s was not tried", name)
		}
	}
	for _, line := range []string{"genie completion bash", "genie describe fps --schema tree"} {
		if stdout, _ := printedBy(t, line); strings.Contains(stdout, "Next:") {
			t.Errorf("%s names a command in what is meant for a file", line)
		}
	}
}

func TestACastWarnsOfThePlayersTreeThatItWasTunedAgainst(t *testing.T) {
	t.Chdir(t.TempDir())
	labtest.WriteFile(t, ".", "kite.yaml", "{if: distance < 10, then: back_away, else: script}")
	printedBy(t, "genie tune fps --set player.tree=kite.yaml --win-rate 60% --out tuned")
	if err := os.Rename("kite.yaml", "moved.yaml"); err != nil {
		t.Fatal(err)
	}
	for experiment, warns := range map[string]bool{"fps": true, "tuned": false, "fps --set player.tree=moved.yaml": false} {
		_, stderr := printedBy(t, "genie play "+experiment+" --population tuned --episodes 2")
		if strings.Contains(stderr, "add --set player.tree=tuned/kite.yaml") != warns {
			t.Errorf("playing %s says %q", experiment, stderr)
		}
	}
}
