package playtest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func shortFPS(t *testing.T, set ...string) *config.Experiment {
	return labtest.Load(t, "fps", append(set, "rules.time_limit=3")...)
}

func TestAnAbandonedEpisodeIsNoGameAndATimeOutIsNoWin(t *testing.T) {
	p := open(t, shortFPS(t), t.TempDir(), Options{Group: "new players"})
	outcomes := []string{playOne(t, p, 1, 0, 1).Outcome, playOne(t, p, 1, 5, 1).Outcome, playOne(t, p, 1, 100, 1).Outcome}
	if !slices.Equal(outcomes, []string{"", Abandoned, "timed_out"}) || len(must(Read(p.Dir)).Playthroughs) != 2 {
		t.Errorf("the outcomes are %q", outcomes)
	}
	if got := readText(p.Dir, store.PlaytestsFile); got != "group,level,cast,wins,games\nnew players,,random,0,1\n" {
		t.Error(got)
	}
}

func TestAPoolCatchesUpFromThePlaythroughs(t *testing.T) {
	e, options := shortFPS(t), Options{WinRate: 0.6}
	unbroken, dir := open(t, e, t.TempDir(), options), t.TempDir()
	var first, last *Playthrough
	for number, ticks := range []int{100, 0, 5, 100, 100, 100} {
		reopened := must(Open(t.Context(), e, dir, options))
		last = playOne(t, unbroken, 1, ticks, 1)
		if got := playOne(t, reopened, 1, ticks, 1); !reflect.DeepEqual(got, last) {
			t.Fatalf("episode %d differs after a restart", number)
		}
		_ = reopened.Close()
		first = cmp.Or(first, last)
	}
	if status := unbroken.pools[1].Status(); status.Encounters != 3 || reflect.DeepEqual(first.Genomes, last.Genomes) {
		t.Errorf("the pool stands at %+v", status)
	}
	if met := must(e.ReadCast(filepath.Join(dir, "casts", "met-1.json"))); len(met["soldier"]) != 4*len(e.Stage.Roster) {
		t.Errorf("the cast for calibrate has %d genomes", len(met["soldier"]))
	}
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	p := open(t, shortFPS(t), t.TempDir(), Options{})
	folder := filepath.Join(p.Dir, playthroughsFolder)
	episode, rng := must(p.Begin(1, 0)), random.New(1)
	wander(t, episode, &rng, 100, func() {})
	if err := cmp.Or(episode.End(), os.Remove(folder)); err != nil || p.Save() == nil {
		t.Fatal("the save did not fail", err)
	}
	if err := cmp.Or(os.Mkdir(folder, 0o777), p.Save()); err != nil || len(must(Read(p.Dir)).Playthroughs) != 1 {
		t.Error("the episode is lost", err)
	}
}

func TestAFolderGoesOnOnlyWithItsOwnSetup(t *testing.T) {
	dir := t.TempDir()
	first := must(Open(t.Context(), shortFPS(t), dir, Options{}))
	if _, err := Open(t.Context(), shortFPS(t), dir, Options{}); !errors.Is(err, input.ErrBad) {
		t.Errorf("two servers share a folder: %v", err)
	}
	_ = first.Close()
	for want, reopen := range map[string]func() (*Playtest, error){
		"its rules": func() (*Playtest, error) { return Open(t.Context(), shortFPS(t, "rules.health=5"), dir, Options{}) },
		"its casts": func() (*Playtest, error) { return Open(t.Context(), shortFPS(t), dir, Options{WinRate: 0.5}) },
		"who plays": func() (*Playtest, error) { return Open(t.Context(), shortFPS(t), dir, Options{Scripted: true}) },
	} {
		if _, err := reopen(); err == nil || !strings.Contains(err.Error(), "differs in "+want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestADamagedPlaythroughIsNamedWithItsLine(t *testing.T) {
	p := open(t, shortFPS(t), t.TempDir(), Options{})
	name := playOne(t, p, 1, 100, 1).File()
	text := readText(p.Dir, name)
	for _, c := range []struct{ old, new, want string }{
		{`"timed_out"`, `"timedout"`, `did you mean "timed_out"`},
		{`"inputs": [`, `"inputs": ["1 2 0 0 0 0",`, "a move is from -1 to 1"},
		{`"inputs": [`, `"inputs": ["1 0 0",`, "five more whole numbers"},
		{`"inputs": [`, `"inputs": ["100001 0 0 0 0 0",`, "more ticks than the limit of 100000"},
		{`"participant": 1`, `"participant": 0`, "a participant is from 1"},
		{`"format": 1`, `"format": 2`, "format"},
	} {
		labtest.WriteFile(t, p.Dir, name, strings.Replace(text, c.old, c.new, 1))
		before, _, _ := strings.Cut(text, c.old)
		line := fmt.Sprintf("1-1.json:%d", 1+strings.Count(before, "\n"))
		if _, err := Read(p.Dir); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), line) {
			t.Errorf("%s gives %v, and not %s at %s", c.new, err, c.want, line)
		}
	}
	labtest.WriteFile(t, p.Dir, name, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	must(Read(p.Dir))
	labtest.WriteFile(t, p.Dir, "playthroughs/1-1 (copy).json", text)
	if _, err := Read(p.Dir); err == nil || !strings.Contains(err.Error(), "would count twice") {
		t.Error(err)
	}
}

func TestMergingCountsACopyOnceAndAReusedCodeTwice(t *testing.T) {
	e := shortFPS(t)
	here, there, backup := open(t, e, t.TempDir(), Options{}), open(t, e, t.TempDir(), Options{}), filepath.Join(t.TempDir(), "backup")
	playOne(t, here, 1, 100, 1)
	if err := os.CopyFS(backup, os.DirFS(here.Dir)); err != nil {
		t.Fatal(err)
	}
	playOne(t, here, 1, 100, 2)
	playOne(t, there, 1, 100, 3)
	all := []*Records{must(Read(backup)), must(Read(there.Dir)), must(Read(here.Dir))}
	warnings := strings.Join(must(Merge(all)), "\n")
	if merged := Summarise(all).Arenas[0]; merged.Participants != 2 || merged.Rows[0].Games != 3 || !strings.Contains(warnings, "count once") || !strings.Contains(warnings, "the codes 1;") {
		t.Errorf("%+v\n%s", merged, warnings)
	}
	playOne(t, open(t, e, backup, Options{}), 1, 100, 4) // now neither is a part of the other
	all = []*Records{must(Read(backup)), must(Read(there.Dir)), must(Read(here.Dir))}
	must(Merge(all))
	if games := Summarise(all).Arenas[0].Rows[0].Games; games != 4 {
		t.Errorf("a copy that went its own way gives %d games", games)
	}
	scripted := open(t, labtest.Load(t, "stealth"), t.TempDir(), Options{Scripted: true})
	if _, err := Merge([]*Records{all[2], &scripted.Records}); err == nil {
		t.Error("people and the script were merged")
	}
}

func FuzzReadPlaythrough(f *testing.F) {
	f.Add(`{"format":1,"participant":1,"number":1,"outcome":"abandoned","genomes":[[0.5]],"inputs":["3 1 0 64 -2 1"]}`)
	f.Fuzz(func(t *testing.T, text string) {
		played, err := ReadPlaythrough(labtest.WriteFile(t, t.TempDir(), "1-1.json", text))
		if err == nil {
			_, err = decodeInputs(played.Inputs)
		} else if errors.Is(err, input.ErrBad) {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
