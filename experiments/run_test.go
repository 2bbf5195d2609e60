package experiments

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

func TestEdgeCasesRun(t *testing.T) {
	for _, set := range [][]string{
		{"population=2"}, {"population=3", "evolution.elites=2"}, {"population=7", "evolution.selection=tournament"},
		{"emotions=[afraid]"},
		{"generations=0"},
		{"generations=0", "evolution.search=random"},
		{"population=7", "evolution={islands: 3, migration_interval: 1, replacement: steady-state, sharing: 0.2, selection: roulette, crossover: blend, mutation: gaussian}"},
		{"scoring={}"},
		{"scoring={per_second: -1, bands: [{points: -5}]}"},
		{"pin={afraid: 0, angry: 1, bold: 0, tactical: 1, yielding: 0}"},
		{"seed=18446744073709551615"},
	} {
		e := loadSmall(t, "fps", set...)
		dir, _ := evolve(t, e, 0)
		individuals := readRows(t, dir, individualsFile)
		if len(individuals) != (e.generations+1)*e.population || len(readRows(t, dir, generationsFile)) != e.generations+1 {
			t.Errorf("%v: %d individuals", set, len(individuals))
		}
		for _, r := range individuals {
			for _, name := range e.emotions.Names() {
				pin, isPinned := e.emotions.Pinned(name)
				if gene := r.number(name); gene < 0 || gene > 1 || isPinned && gene != pin || r.number("lives") < 2 || math.IsNaN(r.number("fitness")) {
					t.Fatalf("%v: %v", set, r)
				}
			}
		}
	}
}

func TestTheFilesOfARunAgree(t *testing.T) {
	e := loadSmall(t, "fps", "replicates=2")
	dir, summary := evolve(t, e, 0)
	individuals := readRows(t, dir, individualsFile)
	for i, generation := range readRows(t, dir, generationsFile) {
		var fitness, bold []float64
		for _, r := range individuals[12*i : 12*i+12] {
			fitness, bold = append(fitness, r.number("fitness")), append(bold, r.number("bold"))
		}
		if generation.number("fitness_mean") != stats.Of(fitness).Mean || generation.number("fitness_best") != slices.Max(fitness) ||
			generation.number("bold_mean") != stats.Of(bold).Mean || generation.number("bold_sd") != stats.Of(bold).SD() {
			t.Errorf("%v does not sum up its individuals", generation)
		}
	}
	cast, err := e.ReadCast(dir, 1)
	last := cast["soldier"]
	if err != nil || len(last) != 12 || last[11][2] != individuals[len(individuals)-1].number("bold") ||
		geneMoments(last, 2).Mean != summary.Replicates[1].Metrics["soldier.bold_mean"] {
		t.Errorf("population.json is not the last generation: %v, %v", last, err)
	}
	if read, err := ReadSummary(dir); err != nil || !reflect.DeepEqual(read, summary) {
		t.Errorf("the summary reads back as %+v, %v", read, err)
	}
}

func TestLevelsAreTakenInTurn(t *testing.T) {
	level := writeFile(t, t.TempDir(), "l", "any")
	var played [3]int
	e := loadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		played[episode.Level]++
		return nil
	}, "map=["+strings.Repeat(document.QuoteJSON(level)+",", 3)+"]")
	play(t, e, PlayOptions{Options: Options{Workers: 1}, Episodes: 90 - bankEpisodes})
	if slices.Min(played[:]) < 29 {
		t.Errorf("episodes by level: %v", played)
	}
}

func TestBadPopulations(t *testing.T) {
	e := loadGauge(t, asItIs)
	for text, want := range map[string]string{
		`{"format": 2}`:                                                  "from a newer genie",
		`{"arena": "fps"}`:                                               `for the arena "fps"`,
		`{"replicates": []}`:                                             `no "replicates"`,
		`{"replicates": [{}]}`:                                           "no genomes here for the class npc",
		`{"replicates": [{"classes": {"orc": []}}]}`:                     `unknown class "orc"`,
		`{"replicates": [{"classes": {"npc": [{}]}}]}`:                   "no value for keen",
		`{"replicates": [{"classes": {"npc": [{"kean": 1}]}}]}`:          `did you mean "keen"?`,
		"{\"replicates\": [{\"classes\":\n{\"npc\": [{\"keen\": 2}]}}]}": "p.json:2:19: keen must be a number from 0 to 1",
	} {
		_, err := e.ReadCast(writeFile(t, t.TempDir(), "p.json", text))
		if !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAPinMayHoldOneClassOnly(t *testing.T) {
	e := load(t, "rpg")
	m := play(t, e, PlayOptions{Episodes: 1, SkipVariety: true, Pin: map[string]float64{"shy": 0, "Healer.shy": 1}}).Metrics
	if m["healer.shy_mean"] != 1 || m["mage.shy_mean"] != 0 {
		t.Errorf("got %v", m)
	}
	if _, err := e.Play(t.Context(), PlayOptions{Pin: map[string]float64{"heeler.shy": 1}}); !errors.Is(err, ErrBadInput) {
		t.Errorf("an unknown class: %v", err)
	}
}

func TestAShownLayoutIsAPlayableLevel(t *testing.T) {
	open := "genie level 1\nmap\n" + strings.Repeat(strings.Repeat(".", 40)+"\n", 40)
	eachArena(t, func(t *testing.T, name string) {
		seeded := load(t, name, "map.file="+writeFile(t, t.TempDir(), "open.level", open))
		layout, err := backstage.Of(seeded).Layout(0)
		if err != nil || len(seeded.Warnings()) != 1 {
			t.Fatal(err, seeded.Warnings())
		}
		if marked := load(t, name, "map.file="+writeFile(t, t.TempDir(), "marked.level", string(layout))); len(marked.Warnings()) > 0 {
			t.Errorf("%q in\n%s", marked.Warnings(), layout)
		}
	})
}

func TestRandomSearchEndsWithTheBestThatItSaw(t *testing.T) {
	dir, _ := evolve(t, loadGauge(t, asItIs, "evolution.search=random"), 0)
	rows := readRows(t, dir, individualsFile)
	var seen []float64
	for _, r := range rows[:63] {
		seen = append(seen, r.number("fitness"))
	}
	slices.Sort(seen)
	for _, r := range rows[63:] {
		if source := rows[int(r.number("parent_a"))]; source["keen"] != r["keen"] || source["origin"] != "random" || r.number("fitness") < seen[63-21] {
			t.Errorf("%v is not among the best third", r)
		}
	}
	extended := t.TempDir()
	resume(t, loadGauge(t, asItIs, "evolution.search=random", "generations=2"), extended)
	resume(t, loadGauge(t, asItIs, "evolution.search=random"), extended)
	sameFolders(t, extended, dir)
}

func TestARunStartsFromAPopulationFile(t *testing.T) {
	file := writeFile(t, t.TempDir(), populationFile, `{"replicates": [{"classes": {"npc": [{"keen": 0}, {"keen": 1}, {"keen": 0.5}]}}]}`)
	dir, _ := evolve(t, loadGauge(t, asItIs, "start.file="+file), 0)
	counts := map[string]int{}
	for _, r := range readRows(t, dir, individualsFile)[:21] {
		counts[r["origin"]+" "+r["keen"]]++
	}
	if !reflect.DeepEqual(counts, map[string]int{"file 0": 7, "file 1": 7, "file 0.5": 7}) {
		t.Errorf("generation 0 is %v", counts)
	}
	again, _ := evolve(t, loadWith(t, dir, LoadOptions{Arenas: gauge(asItIs)}), 0)
	sameResults(t, dir, again)
}

func TestADamagedSummaryNamesItsLine(t *testing.T) {
	for value, want := range map[string]string{"null": "s.json:2:25: fitness must be a value, not nothing", `"n/a"`: "s.json:2: found a JSON string"} {
		path := writeFile(t, t.TempDir(), "s.json", "{\"replicates\": [\n{\"metrics\": {\"fitness\": "+value+"}}]}")
		if _, err := ReadSummary(path); !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
