package evolve_test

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

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func resume(t *testing.T, e *config.Experiment, dir string) (kept int) {
	t.Helper()
	if _, err := evolve.Run(t.Context(), e, dir, evolve.Options{Resume: true}); err != nil {
		t.Fatal(err)
	}
	status, err := store.ReadStatus(dir)
	if err != nil || status.State != store.Finished {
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
		if entry.Name() != store.StatusFile {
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

func stopAfter(t *testing.T, e *config.Experiment, dir string, generations int) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := evolve.Run(ctx, e, dir, evolve.Options{Resume: true, Options: result.Options{Progress: func(p result.Progress) {
		if p.Done == generations {
			stop()
		}
	}}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestResumingKeepsWhatWasFinished(t *testing.T) {
	e := labtest.LoadSmall(t, "rpg", "replicates=2", "record.lives=true", "scoring.bar=kill_player", "evolution.elites=1", "episodes=1")
	whole, _ := labtest.Evolve(t, e, 0)
	dir := t.TempDir()
	stopAfter(t, e, dir, 6)
	if kept := resume(t, e, dir); kept != 6 {
		t.Errorf("kept %d generations of 6", kept)
	}
	sameFolders(t, dir, whole)
}

func TestTornTablesResumeToTheSameBytes(t *testing.T) {
	e, rng := labtest.LoadGauge(t, labtest.AsItIs, "replicates=3", "record.lives=true"), random.New(1)
	whole, _ := labtest.Evolve(t, e, 0)
	for range 25 {
		dir := t.TempDir()
		for range 1 + rng.Intn(3) {
			stopAfter(t, e, dir, 1+rng.Intn(11))
			path := filepath.Join(dir, random.Pick(&rng, []string{store.GenerationsFile, store.IndividualsFile, store.LivesFile}))
			data := testenv.Read(t, path)
			torn := slices.Concat(data[:rng.Intn(len(data))], make([]byte, rng.Intn(2)*50)) // a power cut may leave zeros
			if err := os.WriteFile(path, torn, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		resume(t, e, dir)
		sameFolders(t, dir, whole)
	}
}

func TestRaisingGenerationsOrReplicatesExtendsARun(t *testing.T) {
	sized := func(generations, replicates int) *config.Experiment {
		return labtest.LoadSmall(t, "fps", fmt.Sprint("generations=", generations), fmt.Sprint("replicates=", replicates))
	}
	whole, _ := labtest.Evolve(t, sized(6, 3), 0)
	dir := t.TempDir()
	first, second := resume(t, sized(2, 2), dir), resume(t, sized(4, 2), dir)
	stopAfter(t, sized(6, 3), dir, 2) // while the second replicate is only in the files set aside
	if third := resume(t, sized(6, 3), dir); first != -1 || second != 6 || third != 10 {
		t.Errorf("kept %d, %d and %d generations", first, second, third)
	}
	sameFolders(t, dir, whole)
}

func TestResumingAFinishedRunChangesNothingUnlessItIsDamaged(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs)
	dir, _ := labtest.Evolve(t, e, 0)
	before, status := contents(t, dir), testenv.Read(t, dir, store.StatusFile)
	resume(t, e, dir)
	if !bytes.Equal(status, testenv.Read(t, dir, store.StatusFile)) {
		t.Error("run.json was rewritten")
	}
	labtest.WriteFile(t, dir, store.IndividualsFile, before[store.IndividualsFile][:len(before[store.IndividualsFile])-5])
	if kept := resume(t, e, dir); kept != 3 || !maps.Equal(before, contents(t, dir)) {
		t.Errorf("kept %d generations", kept)
	}
}

func TestARunIsUnfinishedUntilItsLastStepIsDone(t *testing.T) {
	e, dir, steps := labtest.LoadGauge(t, labtest.AsItIs), t.TempDir(), 0
	for _, outcome := range []error{errors.New("disk full"), nil, nil} {
		_, err := evolve.Run(t.Context(), e, dir, evolve.Options{Resume: true, LastStep: func(string) error { steps++; return outcome }})
		if !errors.Is(err, outcome) {
			t.Fatal(err)
		}
	}
	if steps != 2 {
		t.Errorf("the last step ran %d times", steps)
	}
}

func TestResumingRefusesAndNamesAChange(t *testing.T) {
	dir, _ := labtest.Evolve(t, labtest.LoadSmall(t, "fps"), 0)
	before := contents(t, dir)
	for set, want := range map[string]string{
		"seed=2":                        "seed was 1 and is now 2",
		"generations=2":                 "generations was 3 and is now 2",
		"rules.weapons.rifle.damage=11": "rules.weapons.rifle.damage was 10 and is now 11",
		"pin.bold=0":                    "pin.bold was not set and is now 0",
		"classes.soldier.tree=" + labtest.WriteFile(t, t.TempDir(), "t.yaml", "idle"): "the file of classes.soldier.tree has changed",
	} {
		_, err := evolve.Run(t.Context(), labtest.LoadSmall(t, "fps", set), dir, evolve.Options{Resume: true})
		if !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) || !maps.Equal(before, contents(t, dir)) {
			t.Errorf("%s: %v", set, err)
		}
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	e, dir := labtest.LoadGauge(t, labtest.AsItIs), t.TempDir()
	_, err := evolve.Run(t.Context(), e, dir, evolve.Options{Options: result.Options{Progress: func(result.Progress) {
		if _, err := evolve.Run(t.Context(), e, dir, evolve.Options{Resume: true}); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), "another genie") {
			t.Errorf("got %v", err)
		}
	}}})
	if err != nil {
		t.Error(err)
	}
}

func TestLivesAddUpToTheirGenomes(t *testing.T) {
	dir, _ := labtest.Evolve(t, labtest.LoadSmall(t, "fps", "record.lives=yes", "scoring={events: {hit: 1}}"), 0)
	hits, lives := map[string]float64{}, map[string]float64{}
	for _, r := range labtest.ReadRows(t, dir, store.LivesFile) {
		hits[r["id"]] += r.Number("event_hit")
		if r["score"] != r["event_hit"] || !strings.HasPrefix(r["outcome"], "player_") {
			t.Fatalf("got %v", r)
		}
		lives[r["id"]]++
	}
	for _, r := range labtest.ReadRows(t, dir, store.IndividualsFile) {
		if id := r["id"]; lives[id] != r.Number("lives") || hits[id]/lives[id] != r.Number("fitness") {
			t.Errorf("%v lives with %v hits, for %v", lives[id], hits[id], r)
		}
	}
}

func TestAnUnfinishedExtensionCanBeTakenBack(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs)
	dir, _ := labtest.Evolve(t, e, 0)
	before := contents(t, dir)
	stopAfter(t, labtest.LoadGauge(t, labtest.AsItIs, "generations=20000"), dir, 9)
	if err := evolve.CheckResume(labtest.LoadGauge(t, labtest.AsItIs, "generations=2"), dir); !errors.Is(err, input.ErrBad) {
		t.Errorf("below where it began: %v", err)
	}
	if kept := resume(t, e, dir); kept != 4 || !maps.Equal(before, contents(t, dir)) {
		t.Errorf("kept %d generations", kept)
	}
}

func TestTablesOfDifferentAttemptsAreNotMixed(t *testing.T) {
	search := func(generations string) *config.Experiment {
		return labtest.LoadGauge(t, labtest.AsItIs, "evolution.search=random", "record.lives=true", "population=20", "generations="+generations)
	}
	whole, _ := labtest.Evolve(t, search("4"), 0)
	for _, lost := range []string{store.GenerationsFile, store.LivesFile} {
		dir, _ := labtest.Evolve(t, search("2"), 0)
		stopAfter(t, search("4"), dir, 3)
		labtest.WriteFile(t, dir, lost, "")
		resume(t, search("4"), dir)
		sameFolders(t, dir, whole)
	}
}

func TestARunWithMoodsRepeatsAndResumes(t *testing.T) {
	t.Parallel()
	set := []string{"moods=true", "moods.reactivity=evolve", "bounds.reactivity=[0.6, 0.9]", "moods.pushes={keen: {level_rises: -0.5}}"}
	whole, _ := labtest.Evolve(t, labtest.LoadGauge(t, labtest.AsItIs, set...), 1)
	saved := func(set ...string) *config.Experiment {
		return labtest.LoadWith(t, whole, config.Loader{Own: labtest.Gauge(labtest.AsItIs), Set: set})
	}
	resumed, _ := labtest.Evolve(t, saved("generations=1"), 3)
	resume(t, saved(), resumed)
	labtest.SameResults(t, whole, resumed)
	for _, genome := range labtest.ReadRows(t, whole, store.IndividualsFile) {
		if gene := genome.Number("reactivity"); !(gene >= 0.6 && gene <= 0.9) {
			t.Fatalf("reactivity is %v", gene)
		}
	}
	if _, err := evolve.Run(t.Context(), saved("moods.fade=1"), resumed, evolve.Options{Resume: true}); err == nil || !strings.Contains(err.Error(), "moods.fade was 5") {
		t.Errorf("got %v", err)
	}
	if genes := saved("moods.reactivity=1", "bounds={}").Plan().Emotions; slices.Contains(genes, "reactivity") {
		t.Errorf("the gene outlives its key: %v", genes)
	}
}
