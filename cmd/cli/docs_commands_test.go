//go:build integration && unix

package cli

import (
	"bufio"
	"bytes"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// notRun gives the reason for each page, section or part of a command that is not run here.
// Of a section, only the first sh block is left out.
var notRun = map[string]string{
	"docs/01-install.md#from-source":                      "TestInstalling runs it",
	"docs/01-install.md#from-an-archive":                  "TestInstalling runs it",
	"docs/01-install.md#in-a-go-program":                  "TestInstalling runs it",
	"docs/09-your-own-game.md#an-arena-of-your-own-in-go": "a test in internal/checks/architecture runs it",
	"docs/evidence/difficulty.md#showdown":                "TestShowdown runs that game",

	"examples/campfire/README.md": "it needs .NET; a test in internal/export builds and evolves that game",
	"examples/showdown/README.md": "it installs packages; TestShowdown builds and tunes that game",
	"examples/wesnoth/README.md":  "it needs Wesnoth, and takes a quarter of an hour",
	"--on slurm":                  "it needs a cluster; slurm_test.go starts one, and submits a sweep",
	"go test ":                    "TestTheDocsNameOnlyWhatExists checks that it selects something",
	"go install ":                 "TestInstalling runs it, into a folder of its own",
	"node --test":                 "it is a benchmark",
	".ci/":                        "the scripts run these tests, or take minutes",
}

// Each page starts in a folder with only the examples. The lines of its sh blocks run in
// order, and a block whose first line is "# NAME.yaml", .csv or .py is saved under that name.
// Where the page shows a block's output, the block runs at full size and must print that.
func TestTheCommandsInTheDocs(t *testing.T) {
	t.Parallel()
	namedFile := regexp.MustCompile(`^# (\S+\.(?:yaml|csv|py))\n`)
	for page, text := range pages(t) {
		if notRun[page] != "" || !strings.Contains(text, "```sh\n") {
			continue
		}
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(text, "genie init godot ") {
				testenv.Godot(t)
			}
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(checkout+"/examples")); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(text, " examples/skirmish") { // its game starts with go run, which needs a module
				command(t, filepath.Join(dir, "examples/skirmish"), nil, "go", "mod", "init", "skirmish")
			}
			for _, block := range blocks(text) {
				if name := namedFile.FindStringSubmatch(block.text); name != nil {
					if err := os.WriteFile(filepath.Join(dir, name[1]), []byte(block.text), 0o666); err != nil {
						t.Fatal(err)
					}
				}
				leftOut := block.opens != "" && notRun[page+"#"+block.opens] != ""
				if block.language == "sh" && !leftOut {
					runBlock(t, dir, block)
				}
			}
		})
	}
}

func runBlock(t *testing.T, dir string, block codeBlock) {
	t.Helper()
	var printed strings.Builder
	for line := range strings.Lines(block.text) {
		printed.WriteString(runLine(t, dir, line, testing.Short() && block.output == ""))
	}
	if block.output != "" && !showsOutput(block.output, printed.String()) {
		t.Errorf("%sThe page shows:\n%sThe commands print:\n%s", block.text, block.output, &printed)
	}
}

// runLine runs one command, shrunk if cheaply is set, and returns its standard output.
func runLine(t *testing.T, dir, line string, cheaply bool) string {
	t.Helper()
	line, _, _ = strings.Cut(strings.Replace(line, "go run ./cmd/genie", "genie", 1), " #")
	began := time.Now()
	var stdout, stderr bytes.Buffer
	line = strings.TrimSpace(line)
	switch {
	case slices.ContainsFunc(slices.Collect(maps.Keys(notRun)), func(part string) bool { return strings.Contains(line, part) }):
		return ""
	case strings.HasPrefix(line, "genie workbench "), strings.HasPrefix(line, "genie playtest ") && !strings.Contains(line, "--scripted"):
		visitPage(t, dir, line)
	case strings.HasPrefix(line, "go run ./"):
		stdout.Write(command(t, checkout, nil, "sh", "-c", line))
	default:
		small := line
		if cheaply {
			small = shrink(line)
		}
		shell := exec.CommandContext(t.Context(), "sh", "-c", small)
		shell.Dir = dir
		shell.Stdout, shell.Stderr = &stdout, &stderr
		err := shell.Run()
		// So few episodes may miss a target, or leave its verdict open.
		excused := small != line && slices.Contains([]int{exitNegative, exitInconclusive}, shell.ProcessState.ExitCode())
		if err != nil && !excused {
			t.Fatalf("%s: %v\n%s%s", small, err, &stdout, &stderr)
		}
	}
	t.Logf("%5.1f s  %s", time.Since(began).Seconds(), line)
	return stdout.String()
}

// shrink makes a costly command cheap, and keeps its flags and files.
func shrink(line string) string {
	words := strings.Fields(line)
	if len(words) < 2 || words[0] != "genie" || regexp.MustCompile(`--(resume|shard|tolerance)`).MatchString(line) {
		return line
	}
	set := func(pattern, small string, orAdd bool) {
		if given := regexp.MustCompile(pattern + `\d+`); given.MatchString(line) {
			line = given.ReplaceAllString(line, pattern+small)
		} else if orAdd {
			line += pattern + small
		}
	}
	switch words[1] {
	case "run":
		set(" --set replicates=", "2", false)
		set(" --set population=", "6", true)
		set(" --set episodes=", "1", true)
		set(" --set generations=", "1", true)
		set(" --set evaluate.episodes=", "10", true)
	case "play":
		if !strings.Contains(line, "--out") { // a comparison needs all its episodes
			set(" --episodes ", "10", true)
		}
	case "probe":
		set(" --episodes ", "30", true)
	case "tune":
		set(" --episodes ", "60", true)
	case "balance":
		set(" --budget ", "300", true)
	case "exploit":
		set(" --budget ", "1000", true)
	case "suggest":
		set(" --budget ", "3000", true)
	case "calibrate":
		set(" --episodes ", "1000", true)
	case "adapt":
		set(" --playthroughs ", "2", true)
		set(" --encounters ", "6", true)
		set(" --step-after ", "3", false)
		set(" --freeze ", "5", false)
		if !strings.Contains(line, "--ladder") {
			line += " --ladder none"
		}
	}
	return line
}

func visitPage(t *testing.T, dir, line string) {
	t.Helper()
	server := exec.CommandContext(t.Context(), "genie", strings.Fields(line)[1:]...)
	server.Dir = dir
	stdout, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	address := ""
	for lines := bufio.NewScanner(stdout); !strings.HasPrefix(address, "http://127.0.0.1:"); address = strings.TrimSpace(lines.Text()) {
		if !lines.Scan() {
			t.Fatalf("%s printed no address: %v", line, server.Wait())
		}
	}
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	page, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	if err != nil || response.StatusCode != http.StatusOK || !strings.Contains(string(page), "<title>") {
		t.Errorf("%s answers %s (%v): %.200s", line, response.Status, err, page)
	}
	if err := server.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := server.Wait(); server.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("%s ends with %v at Ctrl-C", line, err)
	}
}
