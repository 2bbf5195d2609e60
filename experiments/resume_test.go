package experiments

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func resume(t *testing.T, e *Experiment, dir string) (kept int) {
	t.Helper()
	if _, err := e.Run(t.Context(), dir, RunOptions{Resume: true}); err != nil {
		t.Fatal(err)
	}
	status, err := readStatus(dir)
	if err != nil || status.Status != finished {
		t.Fatal(status, err)
	}
	if status.ResumedFrom == nil {
		return -1
	}
	return *status.ResumedFrom
}

// contents returns every file of a folder but run.json, which holds the time.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != statusFile {
			files[entry.Name()] = string(testenv.Read(t, dir, entry.Name()))
		}
	}
	return files
}

func sameFolders(t *testing.T, got, want string) {
	t.Helper()
	if a, b := contents(t, got), contents(t, want); !maps.Equal(a, b) {
		for name := range maps.Keys(a) {
			if a[name] != b[name] {
				t.Errorf("%s differs, or should not be there", name)
			}
		}
		t.Fatalf("%d files, want %d", len(a), len(b))
	}
}

func stopAfter(t *testing.T, e *Experiment, dir string, generations int) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := e.Run(ctx, dir, RunOptions{Resume: true, Options: Options{Progress: func(p Progress) {
		if p.Done == generations {
			stop()
		}
	}}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestResumingKeepsWhatWasFinished(t *testing.T) {
	e := loadSmall(t, "rpg", "replicates=2", "record.lives=true", "scoring.bar=kill_player", "evolution.elites=1", "episodes=1")
	whole, _ := evolve(t, e, 0)
	dir := t.TempDir()
	stopAfter(t, e, dir, 6)
	if kept := resume(t, e, dir); kept != 6 {
		t.Errorf("kept %d generations of 6", kept)
	}
	sameFolders(t, dir, whole)
}

func TestTornTablesResumeToTheSameBytes(t *testing.T) {
	e, luck := loadGauge(t, asItIs, "replicates=3", "record.lives=true"), random.New(1)
	whole, _ := evolve(t, e, 0)
	for range 25 {
		dir := t.TempDir()
		for range 1 + luck.Intn(3) {
			stopAfter(t, e, dir, 1+luck.Intn(11))
			path := filepath.Join(dir, random.Pick(&luck, []string{generationsFile, individualsFile, livesFile}))
			data := testenv.Read(t, path)
			torn := slices.Concat(data[:luck.Intn(len(data))], make([]byte, luck.Intn(2)*50)) // a power cut may leave zeros
			if err := os.WriteFile(path, torn, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		resume(t, e, dir)
		sameFolders(t, dir, whole)
	}
}

func TestRaisingGenerationsOrReplicatesExtendsARun(t *testing.T) {
	sized := func(generations, replicates int) *Experiment {
		return loadSmall(t, "fps", fmt.Sprint("generations=", generations), fmt.Sprint("replicates=", replicates))
	}
	whole, _ := evolve(t, sized(6, 3), 0)
	dir := t.TempDir()
	first, second := resume(t, sized(2, 2), dir), resume(t, sized(4, 2), dir)
	stopAfter(t, sized(6, 3), dir, 2) // while the second replicate is only in the files set aside
	if third := resume(t, sized(6, 3), dir); first != -1 || second != 6 || third != 10 {
		t.Errorf("kept %d, %d and %d generations", first, second, third)
	}
	sameFolders(t, dir, whole)
}

func TestResumingAFinishedRunChangesNothingUnlessItIsDamaged(t *testing.T) {
	e := loadGauge(t, asItIs)
	dir, _ := evolve(t, e, 0)
	before, status := contents(t, dir), testenv.Read(t, dir, statusFile)
	if resume(t, e, dir); !bytes.Equal(status, testenv.Read(t, dir, statusFile)) {
		t.Error("run.json was rewritten")
	}
	writeFile(t, dir, individualsFile, before[individualsFile][:len(before[individualsFile])-5])
	if kept := resume(t, e, dir); kept != 3 || !maps.Equal(before, contents(t, dir)) {
		t.Errorf("kept %d generations", kept)
	}
}

func TestARunIsUnfinishedUntilItsLastStepIsDone(t *testing.T) {
	e, dir, steps := loadGauge(t, asItIs), t.TempDir(), 0
	for _, outcome := range []error{errors.New("disk full"), nil, nil} {
		_, err := e.Run(t.Context(), dir, RunOptions{Resume: true, LastStep: func(string) error { steps++; return outcome }})
		if !errors.Is(err, outcome) {
			t.Fatal(err)
		}
	}
	if steps != 2 {
		t.Errorf("the last step ran %d times", steps)
	}
}

func TestResumingRefusesAndNamesAChange(t *testing.T) {
	dir, _ := evolve(t, loadSmall(t, "fps"), 0)
	before := contents(t, dir)
	for set, want := range map[string]string{
		"seed=2":                        "seed was 1 and is now 2",
		"generations=2":                 "generations was 3 and is now 2",
		"rules.weapons.rifle.damage=11": "rules.weapons.rifle.damage was 10 and is now 11",
		"pin.bold=0":                    "pin.bold was not set and is now 0",
		"classes.soldier.tree=" + writeFile(t, t.TempDir(), "t.yaml", "idle"): "the file of classes.soldier.tree has changed",
	} {
		_, err := loadSmall(t, "fps", set).Run(t.Context(), dir, RunOptions{Resume: true})
		if !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), want) || !maps.Equal(before, contents(t, dir)) {
			t.Errorf("%s: %v", set, err)
		}
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	e, dir := loadGauge(t, asItIs), t.TempDir()
	_, err := e.Run(t.Context(), dir, RunOptions{Options: Options{Progress: func(Progress) {
		if _, err := e.Run(t.Context(), dir, RunOptions{Resume: true}); !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), "another genie") {
			t.Errorf("got %v", err)
		}
	}}})
	if err != nil {
		t.Error(err)
	}
}

func TestLivesAddUpToTheirGenomes(t *testing.T) {
	dir, _ := evolve(t, loadSmall(t, "fps", "record.lives=yes", "scoring={events: {hit: 1}}"), 0)
	hits, lives := map[string]float64{}, map[string]float64{}
	for _, r := range readRows(t, dir, livesFile) {
		if hits[r["id"]] += r.number("event_hit"); r["score"] != r["event_hit"] || !strings.HasPrefix(r["outcome"], "player_") {
			t.Fatalf("got %v", r)
		}
		lives[r["id"]]++
	}
	for _, r := range readRows(t, dir, individualsFile) {
		if id := r["id"]; lives[id] != r.number("lives") || hits[id]/lives[id] != r.number("fitness") {
			t.Errorf("%v lives with %v hits, for %v", lives[id], hits[id], r)
		}
	}
}

func TestAnUnfinishedExtensionCanBeTakenBack(t *testing.T) {
	e := loadGauge(t, asItIs)
	dir, _ := evolve(t, e, 0)
	before := contents(t, dir)
	stopAfter(t, loadGauge(t, asItIs, "generations=20000"), dir, 9)
	if err := backstage.Of(loadGauge(t, asItIs, "generations=2")).CheckResume(dir); !errors.Is(err, ErrBadInput) {
		t.Errorf("below where it began: %v", err)
	}
	if kept := resume(t, e, dir); kept != 4 || !maps.Equal(before, contents(t, dir)) {
		t.Errorf("kept %d generations", kept)
	}
}

func TestTablesOfDifferentAttemptsAreNotMixed(t *testing.T) {
	search := func(generations string) *Experiment {
		return loadGauge(t, asItIs, "evolution.search=random", "record.lives=true", "population=20", "generations="+generations)
	}
	whole, _ := evolve(t, search("4"), 0)
	for _, lost := range []string{generationsFile, livesFile} {
		dir, _ := evolve(t, search("2"), 0)
		stopAfter(t, search("4"), dir, 3)
		writeFile(t, dir, lost, "")
		resume(t, search("4"), dir)
		sameFolders(t, dir, whole)
	}
}
