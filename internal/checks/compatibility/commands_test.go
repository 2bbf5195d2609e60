//go:build integration

package compatibility

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/npc-emotion-lab/genie/cmd/cli"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

// genie runs a command line in a folder. It swaps the process's streams and folder, so its tests cannot be parallel.
func genie(t *testing.T, dir, line string) (code int, stdout, stderr string) {
	t.Helper()
	streams := t.TempDir()
	out, outErr := os.Create(filepath.Join(streams, "out"))
	told, toldErr := os.Create(filepath.Join(streams, "told"))
	home, homeErr := os.Getwd()
	check(t, cmp.Or(outErr, toldErr, homeErr))
	t.Chdir(dir)
	realOut, realErr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = out, told
	code = cli.Run(t.Context(), strings.Fields("genie "+line), cli.Options{})
	os.Stdout, os.Stderr = realOut, realErr
	t.Chdir(home)
	check(t, cmp.Or(out.Close(), told.Close()))
	return code, read(t, out.Name()), read(t, told.Name())
}

// answer returns all that a command printed, which must reach a verdict.
func answer(t *testing.T, dir, line string) string {
	t.Helper()
	code, stdout, stderr := genie(t, dir, line)
	if code == 2 || code > 3 {
		t.Errorf("genie %s exits %d: %s", line, code, stderr)
	}
	return stdout + stderr
}

// expectConversation checks that the lab still sends every key that it did, and the same answers.
func expectConversation(t *testing.T, stored, now string) {
	t.Helper()
	before, after := slices.Collect(strings.Lines(stored)), slices.Collect(strings.Lines(now))
	if len(before) != len(after) {
		t.Fatalf("the conversation is now:\n%s", now)
	}
	for i, line := range before {
		if strings.Contains(line, `"type":"episode"`) {
			expectKeysOf(t, "an episode", line[2:], after[i][2:])
		} else {
			expect(t, "a message", after[i], line)
		}
	}
}

func TestTheFirstReleasesFlagsRemain(t *testing.T) {
	for line := range strings.Lines(read(t, sample(firstCommands+"flags.txt"))) {
		words := strings.Fields(line)
		help := strings.Fields(strings.ReplaceAll(answer(t, ".", "help "+words[0]), ",", " "))
		for _, flag := range words[1:] {
			if !slices.Contains(help, flag) {
				t.Errorf("%s has lost %s", words[0], flag)
			}
		}
	}
}

func TestTheFirstReleasesCommandLinesAnswerAlike(t *testing.T) {
	dir := copyOf(t, ".")
	check(t, os.CopyFS(filepath.Join(dir, "game"), os.DirFS("testdata/make/game")))
	for _, command := range txtar.Parse([]byte(read(t, sample(firstCommands+"answers.txtar")))).Files {
		stored := strings.Split(strings.TrimSpace(string(command.Data)), "\n")
		code, stdout, stderr := genie(t, dir, command.Name+" --json")
		// A search may end differently, so any verdict stands for any other.
		if isVerdict := code == 0 || code == 1 || code == 3; !isVerdict || !strings.HasPrefix(command.Name, "tune") && strconv.Itoa(code) != stored[0] {
			t.Fatalf("genie %s exits %d, not %s: %s", command.Name, code, stored[0], stderr)
		}
		keys := keysIn(t, stdout)
		for _, key := range stored[1:] {
			if !keys[key] {
				t.Errorf("genie %s has lost the key %s", command.Name, key)
			}
		}
	}
	expectConversation(t, read(t, sample(firstCommands+"game/conversation.txt")), read(t, dir, "game/conversation.txt"))
}

func TestTheFirstReleasesProjectMapAndPlay(t *testing.T) {
	dir := copyOf(t, firstCommands)
	check(t, os.CopyFS(filepath.Join(dir, "typed"), os.DirFS(sample("typed"))))
	answer(t, dir, "play init --episodes 2")
	answer(t, dir, "play typed --set map.file=map/map.level --episodes 20 --out again")
	answer(t, dir, "compare play again --html changes.html --markdown changes.md")
	expectText(t, read(t, dir, "changes.html"), "repeat that play with --out")
}

// A game's code calls the public members, and its adapter implements the interface's.
func TestTheFirstReleasesCSharpIsReplacedWithAllItsMembers(t *testing.T) {
	dir := copyOf(t, firstCommands+"csharp")
	adapter := read(t, dir, "NpcAdapter.cs") + "// The user's own code.\n"
	labtest.WriteFile(t, dir, "NpcAdapter.cs", adapter)
	answer(t, copyOf(t, "tune"), "export . --to csharp --replace --out "+dir)
	expect(t, "the adapter", read(t, dir, "NpcAdapter.cs"), adapter)
	expect(t, "the interface", withoutComments(read(t, dir, "INpcBody.cs")), withoutComments(read(t, sample(firstCommands+"csharp/INpcBody.cs"))))

	// A declaration is matched up to its closing bracket, since optional parameters may be added.
	declaration := regexp.MustCompile(`(?m)^ *public [^={;)\n]*[^={;)\n ]`)
	files, err := filepath.Glob(sample(firstCommands + "csharp/*.cs"))
	check(t, err)
	for _, path := range files {
		now := read(t, dir, filepath.Base(path))
		for _, member := range declaration.FindAllString(read(t, path), -1) {
			if !strings.Contains(now, member) {
				t.Errorf("%s has lost %s", filepath.Base(path), strings.TrimSpace(member))
			}
		}
	}
}

func withoutComments(code string) []string {
	return strings.Fields(regexp.MustCompile(`//.*`).ReplaceAllString(code, ""))
}
