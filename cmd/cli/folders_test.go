//go:build integration

package cli

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const tiny = " --set population=4 --set generations=1 --set episodes=1 --set evaluate.episodes=4"

// folderWriters are the command lines that write a folder, each but for its last word, which is that folder.
var folderWriters = []string{
	"run gauge.yaml" + tiny + " --out",
	"run gauge.yaml --set sweep.seed=1,2 --on none --out",
	"play gauge.yaml --episodes 10 --out",
	"probe gauge.yaml --episodes 30 --out",
	"tune gauge.yaml --win-rate 0.5 --budget 200 --out",
	"balance gauge.yaml --budget 60 --out",
	"exploit duel --budget 200 --out",
	"suggest duel --for easier --budget 600 --out",
	"adapt gauge.yaml --win-rate 0.5 --ladder none --scenario steady --playthroughs 2 --encounters 6 --out",
	"calibrate gauge.yaml people.csv --episodes 1000 --out",
	"report stored stored --out",
	"export stored --to json --out",
	"tree gauge.yaml --out",
	"map room.level --out",
	"village --founders 4 --years 1 --out",
	"init gauge.yaml",
}

// prepareWriters makes a working folder with all that folderWriters read.
func prepareWriters(t *testing.T) {
	t.Chdir(t.TempDir())
	labtest.WriteFile(t, ".", "people.csv", "group,level,cast,wins,games\nall,,,60,60\n")
	labtest.WriteFile(t, ".", "room.level", "genie level 1\nmap\n#####\n#...#\n#####\n")
	labtest.WriteFile(t, ".", "gauge.yaml", "arena: gauge\n")
	mustRun(t, folderWriters[0]+" stored")
}

// mustRun allows a negative verdict, and returns what was printed.
func mustRun(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	if code, told := runWithGauge(t, line, &out); code > exitNegative {
		t.Fatalf("%s exits %d: %s", line, code, told)
	}
	return out.String()
}

// filesIn returns the content of every file under a folder but the hidden ones, and run.json with its clock time.
func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains("/"+path, "/.") && entry.Name() != store.StatusFile {
			files[path] = string(testenv.Read(t, dir, path))
		}
		return nil
	})
	return files
}

func writtenAlone(t *testing.T, line string) map[string]string {
	mustRun(t, line+" out")
	defer func() { _ = os.RemoveAll("out") }()
	return filesIn(t, "out")
}

// A meeting holds a command at its answer until the other has also got that far, or ended. So the two overlap.
type meeting struct {
	arrive func()
	both   *sync.WaitGroup
}

func (m meeting) Write(data []byte) (int, error) {
	m.arrive()
	m.both.Wait()
	return len(data), nil
}

func runAtOnce(t *testing.T, lines [2]string) (codes [2]int, told [2]string) {
	var arrived, running sync.WaitGroup
	arrived.Add(2)
	for i, line := range lines {
		running.Go(func() {
			m := meeting{sync.OnceFunc(arrived.Done), &arrived}
			defer m.arrive()
			codes[i], told[i] = runWithGauge(t, line+" out", m)
		})
	}
	running.Wait()
	return codes, told
}

func TestOfTwoCommandsOnOneFolderOneWinsWhole(t *testing.T) {
	prepareWriters(t)
	alone := map[string]map[string]string{}
	for _, line := range folderWriters {
		alone[line] = writtenAlone(t, line)
	}
	for i, first := range folderWriters {
		for _, second := range folderWriters[i:] {
			lines, winners := [2]string{first, second}, 2
			// On a busy machine one may end before the other starts. Both may then succeed, if they share no file.
			for attempt := 0; winners == 2 && attempt < 10; attempt++ {
				codes, told := runAtOnce(t, lines)
				want := map[string]string{}
				winners = 0
				for j, code := range codes {
					switch {
					case code <= exitNegative:
						winners++
						maps.Copy(want, alone[lines[j]])
					case code != exitBadInput || !regexp.MustCompile(`another genie is writing|out (already )?holds`).MatchString(told[j]):
						t.Errorf("of %q, one exits %d: %s", lines, code, told[j])
					}
				}
				if got := filesIn(t, "out"); !maps.Equal(got, want) {
					t.Errorf("%q exit %v, and leave %v", lines, codes, slices.Sorted(maps.Keys(got)))
				}
				_ = os.RemoveAll("out")
			}
			if winners != 1 {
				t.Errorf("%q have %d winners", lines, winners)
			}
		}
	}
}

func TestACommandThatDiedWhileWritingCanBeRepeated(t *testing.T) {
	prepareWriters(t)
	for _, line := range folderWriters[2:] {
		want := writtenAlone(t, line)
		// A copy of the folder, made while the command still holds it, is what a kill would leave.
		runWithGauge(t, line+" alive", writerFunc(func() { _ = os.CopyFS("out", os.DirFS("alive")) }))
		if len(want) > 1 {
			_ = os.Remove(filepath.Join("out", slices.Max(slices.Collect(maps.Keys(want)))))
		}
		if !strings.HasPrefix(line, "export") { // which has --replace
			mustRun(t, line+" out")
			if !maps.Equal(filesIn(t, "out"), want) {
				t.Errorf("%s leaves other files when repeated", line)
			}
		}
		if code, _ := runWithGauge(t, line+" alive", io.Discard); code != exitBadInput && !strings.HasPrefix(line, "tree") {
			t.Errorf("%s exits %d on a folder that it finished", line, code)
		}
		_, _ = os.RemoveAll("out"), os.RemoveAll("alive")
	}
}

type writerFunc func()

func (f writerFunc) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

func TestAFolderCheckedOutWithCRLFBehavesLikeTheOriginal(t *testing.T) {
	prepareWriters(t)
	const small = "fps" + tiny
	for _, line := range []string{
		"run " + small + " --set record.lives=true --out run", "run " + small + " --set sweep.seed=1,2 --out sweep", "play " + small + " --trace fight.json --out play",
		"tune " + small + " --win-rate easy=0.7,hard=0.4 --budget 400 --out tune", "calibrate gauge.yaml people.csv --episodes 1000 --out players",
		"adapt " + small + " --win-rate 0.5 --ladder tune --scenario steady --playthroughs 2 --encounters 6 --out adapt",
		"village --founders 6 --years 20 --out village", "export run --to csharp --out export", "compare base.json play --accept",
	} {
		mustRun(t, line)
	}
	original, _ := os.Getwd()
	checkout := t.TempDir()
	if err := os.CopyFS(checkout, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	_ = filepath.WalkDir(checkout, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !slices.Contains([]string{".png", ".pdf"}, filepath.Ext(path)) {
			labtest.WriteFile(t, filepath.Dir(path), entry.Name(), regexp.MustCompile("\r?\n").ReplaceAllString(string(testenv.Read(t, path)), "\r\n"))
		}
		return nil
	})
	for _, line := range []string{
		"run run --resume", "run sweep --resume", "report run", "report sweep", "report tune", "report adapt", "report run run --out both",
		"compare base.json play", "replay run --tick 3", "replay tune/easy --tick 3", "replay fight.json --tick 3", "check run", "play run --population run",
		"export run --to csharp --out export --replace", "export tune --to json --out e1", "export adapt --to json --out e2", "export sweep/run-001 --to json --out e3",
		"tune gauge.yaml --players players --win-rate 0.5 --budget 200 --out t1", "play town --set village=village --episodes 1",
		"run run --resume --set generations=2", "run sweep --resume --set replicates=2",
	} {
		t.Chdir(original)
		want := mustRun(t, line)
		t.Chdir(checkout)
		if got := mustRun(t, line); got != want {
			t.Errorf("%s prints\n%s\nand in the original\n%s", line, got, want)
		}
	}
	got := filesIn(t, checkout)
	for name, want := range filesIn(t, original) {
		if strings.ReplaceAll(got[name], "\r\n", "\n") != strings.ReplaceAll(want, "\r\n", "\n") {
			t.Errorf("%s differs", name)
		}
		delete(got, name)
	}
	if len(got) > 0 {
		t.Errorf("the checkout has also %v", slices.Collect(maps.Keys(got)))
	}
}
