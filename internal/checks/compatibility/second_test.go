//go:build integration

package compatibility

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

const balanceLine = "balance typed --vary health --win-rate 50% --budget 300 --resume --out "

// A use is a command line that reads a file of the second release, and words that its answer has.
type use struct{ file, line, want string }

var uses = []use{
	{"balance/balance.json", "report balance", "Change health from 100 to 70"},
	{"survey/balance.json", "report survey", "player.health"},
	{"balance/.finished-balance", balanceLine + "balance", "already finished"},
	{"interrupted/.unfinished-balance", balanceLine + "interrupted", "from the journal"},
	{"interrupted/balance.journal", balanceLine + "interrupted", "from the journal"},
	{"exploit/exploit.json", "report exploit", "Found an exploit"},
	{"exploit/exploit.json", "suggest exploit --budget 600 --out mended", "to close the hole"},
	{"exploit/experiment.yaml", "replay exploit --out exploit.html", "exploit.html"},
	{"suggest/suggest.json", "report suggest", "then surrender"},
	{"suggest/1/soldier.yaml", "play suggest/1 --episodes 4", "surrender"},
	{"typed/player.yaml", "play typed --set player.tree=typed/player.yaml --episodes 1", "1 episode"},
	{"goal/summary.json", "compare goal goal --metric behaviour", "behaviour"},
	{"goal/run.json", "run goal --resume", "goal"},
	{"goal/run.json", "replay goal --generation 1 --out goal.html", "goal.html"},
	{"tune/tune.json", "report tune", "damage at most 200"},
	{"tune/tune.json", "tune typed --from tune --win-rate 50% --budget 50 --out retuned", "Target 50%"},
	{"play/summary.json", "compare play play --metric behaviour --html changes.html", "behaviour"},
	{"play/play-inputs/play-pins.json", "compare play play --html changes.html", "changes.html"},
	{"play/play-inputs/play-cast.json", "compare play play --html changes.html", "changes.html"},
	{"study/playtest.json", "report study", "3 blind answers"},
	{"study/playtest.json", "playtest typed --study --scripted --budget 6 --out study", "6 blind answers"},
	{"study/answers/1.json", "report study", "3 blind answers"},
	{"study/playthroughs/1-2.json", "playtest typed --study --scripted --budget 6 --out study", "6 blind answers"},
	{"played/playthroughs/1-1.json", "replay played", "episode 1 of participant 1"},
	{"played/playtests.csv", "calibrate played played/playtests.csv --episodes 1000", "novices"},
	{"outside/trace.json", "replay outside/trace.json --tick 1", "flee"},
	{"gdscript/export-manifest.json", "export tune --to gdscript --replace --out gdscript", "Exported"},
	{"typescript/export-manifest.json", "export tune --to typescript --replace --out typescript", "Exported"},
	{"cpp/export-manifest.json", "export tune --to cpp --replace --out cpp", "Exported"},
}

// copy copies the folders that a use names. The interrupted search becomes this version's, since no other continues it.
func (u use) copy(t *testing.T) string {
	dir := t.TempDir()
	folders, err := os.ReadDir(sample(second))
	check(t, err)
	for _, folder := range folders {
		if strings.Contains(u.line, folder.Name()) {
			check(t, os.CopyFS(filepath.Join(dir, folder.Name()), os.DirFS(sample(second+folder.Name()))))
		}
	}
	if strings.HasPrefix(u.file, "interrupted") {
		setVersion(t, dir, version.String())
	}
	return dir
}

func setVersion(t *testing.T, dir, to string) {
	const flag = "interrupted/.unfinished-balance"
	labtest.WriteFile(t, dir, flag, regexp.MustCompile(`"version": ".*"`).ReplaceAllString(read(t, dir, flag), `"version": "`+to+`"`))
}

func TestTheSecondReleasesFilesAreUsed(t *testing.T) {
	hasRun := map[string]bool{}
	for _, u := range uses {
		if !hasRun[u.line] {
			expectText(t, answer(t, u.copy(t), u.line), u.want)
		}
		hasRun[u.line] = true
	}
}

func TestTheSecondReleasesFilesHaveVersions(t *testing.T) {
	stated := regexp.MustCompile(`(format"?: ?|genie journal )1\b`)
	for _, u := range uses {
		if filepath.Ext(u.file) == ".csv" {
			continue
		}
		dir := u.copy(t)
		stored := read(t, dir, u.file)
		end := stated.FindStringIndex(stored)[1]
		labtest.WriteFile(t, dir, u.file, stored[:end]+"000"+stored[end:])
		code, stdout, stderr := genie(t, dir, u.line)
		want := "format 1000 is from a newer genie"
		if filepath.Ext(u.file) == ".journal" {
			want = "not a journal that this version of genie reads"
		}
		// Without a play's inputs, compare still gives its verdict, and says why it shows no episode.
		if strings.Contains(u.file, "play-inputs") {
			expectText(t, read(t, dir, "changes.html"), want)
		} else if code != 2 || !strings.Contains(stderr, want) || !strings.Contains(stderr, filepath.Base(u.file)) {
			t.Errorf("with a newer %s, genie %s exits %d: %s%s", u.file, u.line, code, stdout, stderr)
		}
	}
}

func TestAnotherVersionsSearchIsRefusedAndKept(t *testing.T) {
	dir := use{line: balanceLine + "interrupted"}.copy(t)
	setVersion(t, dir, "v0.0.1")
	code, _, stderr := genie(t, dir, balanceLine+"interrupted")
	expect(t, "the exit code", code, 2)
	expectText(t, stderr, "genie v0.0.1 began it")
	expect(t, "the journal", read(t, dir, "interrupted/balance.journal"), read(t, sample(second+"interrupted/balance.journal")))
}

func TestTheSecondReleasesKeysAndColumnsRemain(t *testing.T) {
	dir := copyOf(t, second)
	for _, file := range []string{"balance/balance.json", "survey/balance.json", "exploit/exploit.json", "suggest/suggest.json", "tune/tune.json", "goal/summary.json"} {
		_, stdout, stderr := genie(t, dir, "report --json "+filepath.Dir(file))
		expectKeysOf(t, file, read(t, sample(second+file)), cmp.Or(stdout, stderr))
	}
	answer(t, dir, "play typed --population tune --tables --episodes 4 --out again")
	answer(t, dir, "playtest typed --study --scripted --budget 3 --out again-study")
	for file, now := range map[string]string{
		"play/episodes.csv": "again", "play/lives.csv": "again", "study/playtests.csv": "again-study", "study/answers.csv": "again-study",
	} {
		expectColumns(t, second+file, filepath.Join(dir, now))
	}
	for _, file := range []string{"playtest.json", "playthroughs/1-1.json"} {
		expectKeysOf(t, file, read(t, dir, "study", file), read(t, dir, "again-study", file))
	}
}

func TestTheSecondReleasesConversation(t *testing.T) {
	dir := copyOf(t, second+"outside")
	check(t, os.Remove(filepath.Join(dir, "conversation.txt")))
	answer(t, dir, "play . --episodes 1 --trace again.json")
	expectConversation(t, read(t, sample(second+"outside/conversation.txt")), read(t, dir, "conversation.txt"))
	expectKeysOf(t, "a trace", read(t, dir, "trace.json"), read(t, dir, "again.json"))
	expectText(t, read(t, dir, "again.json"), "The orc draws its axe", "limping")
}
