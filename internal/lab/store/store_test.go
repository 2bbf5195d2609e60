package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func TestADamagedSummaryNamesItsLine(t *testing.T) {
	for value, want := range map[string]string{"null": "s.json:2:25: fitness must be a value, not nothing", `"n/a"`: "s.json:2: found a JSON string"} {
		path := labtest.WriteFile(t, t.TempDir(), "s.json", "{\"replicates\": [\n{\"metrics\": {\"fitness\": "+value+"}}]}")
		if _, err := store.ReadSummary(path); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func names(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestEachKindRefusesWhatItWouldOverwrite(t *testing.T) {
	for _, c := range []struct {
		kind       *store.Kind
		held, want string // want is empty if the folder is taken
		resume     bool
	}{
		{kind: store.Run, held: ".DS_Store"},
		{kind: store.Run, held: "run.json.part"},
		{kind: store.Run, held: "run.json", resume: true},
		{kind: store.Run, held: "run.json", want: "already holds a run"},
		{kind: store.Run, held: "notes.txt", resume: true, want: "already holds notes.txt"},
		{kind: store.Sweep, held: "sweep.json", want: "already holds a sweep"},
		{kind: store.Sweep, held: "run.json", resume: true, want: "already holds run.json"},
		{kind: store.Tune, held: "tune.json", resume: true, want: "holds an earlier tune; tune needs a new or empty folder"},
		{kind: store.Probe, held: "notes.txt"},
		{kind: store.Probe, held: "probe.svg", want: "already holds probe.svg"},
		{kind: store.Play, held: "run.json", want: "already holds run.json"},
		{kind: store.Play.Protecting("extra.txt"), held: "extra.txt", want: "already holds extra.txt"},
		{kind: store.Play, held: "extra.txt"},
		{kind: store.Drawings, held: "report.html"},
	} {
		dir := filepath.Dir(labtest.WriteFile(t, t.TempDir(), c.held, "mine"))
		lock, err := c.kind.Claim(dir, c.resume)
		if err == nil {
			err = lock.Close()
		}
		if (err == nil) != (c.want == "") || err != nil && (!errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s with %s: got %v, want %q", c.kind.Name, c.held, err, c.want)
		}
	}
}

func TestAFolderHasOneWriterAtATime(t *testing.T) {
	dir := t.TempDir()
	var writing, overlaps, written atomic.Int64
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 5000 {
				err := store.Drawings.Write(dir, func(string) error {
					overlaps.Add(writing.Add(1) - 1)
					runtime.Gosched()
					written.Add(1)
					writing.Add(-1)
					return nil
				})
				if err != nil && !strings.Contains(err.Error(), "another genie is writing") {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if overlaps.Load() > 0 || written.Load() == 0 {
		t.Errorf("%d of %d writers overlapped", overlaps.Load(), written.Load())
	}
}

func TestWriteLeavesOnlyWhatWasWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	failure := errors.New("broken")
	fail := func(string) error { return failure }
	if err := errors.Join(store.Tune.Write("a/b/c", fail), store.Tune.WriteNumbered("tune", fail)); !errors.Is(err, failure) || len(names(".")) > 0 {
		t.Fatalf("after %v there is %v", err, names("."))
	}
	for range 2 {
		if err := store.Tune.WriteNumbered("tune", func(dir string) error { return output.WriteBytes(filepath.Join(dir, store.TuneFile), nil) }); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprint(names("runs"), names("runs/tune-002")); got != "[tune-001 tune-002] [tune.json]" || store.KindOf("runs/tune-002") != store.Tune || store.KindOf("runs") != nil {
		t.Errorf("got %s", got)
	}
}

func TestABrokenLinkIsNoLeftover(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("unmounted", "runs"); err != nil {
		t.Skip("this system makes no links: ", err)
	}
	write := func(string) error { return nil }
	if store.Probe.WriteNumbered("probe", write) == nil || store.Probe.Write("runs/mine", write) == nil || fmt.Sprint(names(".")) != "[runs]" {
		t.Errorf("writing through the link should fail and keep it, but there is %v", names("."))
	}
}
