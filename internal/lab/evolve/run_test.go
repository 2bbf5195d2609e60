package evolve_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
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
		e := labtest.LoadSmall(t, "fps", set...)
		dir, _ := labtest.Evolve(t, e, 0)
		individuals := labtest.ReadRows(t, dir, store.IndividualsFile)
		if len(individuals) != (e.Generations+1)*e.Population || len(labtest.ReadRows(t, dir, store.GenerationsFile)) != e.Generations+1 {
			t.Errorf("%v: %d individuals", set, len(individuals))
		}
		for _, r := range individuals {
			for _, name := range e.Emotions.Names() {
				pin, isPinned := e.Emotions.Pinned(name)
				if gene := r.Number(name); !(gene >= 0 && gene <= 1) || isPinned && gene != pin || r.Number("lives") < 2 || math.IsNaN(r.Number("fitness")) {
					t.Fatalf("%v: %v", set, r)
				}
			}
		}
	}
}

func TestTheFilesOfARunAgree(t *testing.T) {
	e := labtest.LoadSmall(t, "fps", "replicates=2")
	dir, summary := labtest.Evolve(t, e, 0)
	individuals := labtest.ReadRows(t, dir, store.IndividualsFile)
	for i, generation := range labtest.ReadRows(t, dir, store.GenerationsFile) {
		var fitness, bold []float64
		for _, r := range individuals[12*i : 12*i+12] {
			fitness, bold = append(fitness, r.Number("fitness")), append(bold, r.Number("bold"))
		}
		if generation.Number("fitness_mean") != stats.Of(fitness).Mean || generation.Number("fitness_best") != slices.Max(fitness) ||
			generation.Number("bold_mean") != stats.Of(bold).Mean || generation.Number("bold_sd") != stats.Of(bold).SD() {
			t.Errorf("%v does not sum up its individuals", generation)
		}
	}
	cast, err := e.ReadCast(dir, 1)
	last := cast["soldier"]
	if err != nil || len(last) != 12 || last[11][2] != individuals[len(individuals)-1].Number("bold") ||
		measure.GeneMoments(last, 2).Mean != summary.Replicates[1].Metrics["soldier.bold_mean"] {
		t.Errorf("population.json is not the last generation: %v, %v", last, err)
	}
	if read, err := store.ReadSummary(dir); err != nil || !reflect.DeepEqual(read, summary) {
		t.Errorf("the summary reads back as %+v, %v", read, err)
	}
}

func TestRandomSearchEndsWithTheBestThatItSaw(t *testing.T) {
	dir, _ := labtest.Evolve(t, labtest.LoadGauge(t, labtest.AsItIs, "evolution.search=random"), 0)
	rows := labtest.ReadRows(t, dir, store.IndividualsFile)
	var seen []float64
	for _, r := range rows[:63] {
		seen = append(seen, r.Number("fitness"))
	}
	slices.Sort(seen)
	for _, r := range rows[63:] {
		if source := rows[int(r.Number("parent_a"))]; source["keen"] != r["keen"] || source["origin"] != "random" || r.Number("fitness") < seen[63-21] {
			t.Errorf("%v is not among the best third", r)
		}
	}
	extended := t.TempDir()
	resume(t, labtest.LoadGauge(t, labtest.AsItIs, "evolution.search=random", "generations=2"), extended)
	resume(t, labtest.LoadGauge(t, labtest.AsItIs, "evolution.search=random"), extended)
	sameFolders(t, extended, dir)
}

func TestARunStartsFromAPopulationFile(t *testing.T) {
	file := labtest.WriteFile(t, t.TempDir(), store.PopulationFile, `{"replicates": [{"classes": {"npc": [{"keen": 0}, {"keen": 1}, {"keen": 0.5}]}}]}`)
	dir, _ := labtest.Evolve(t, labtest.LoadGauge(t, labtest.AsItIs, "start.file="+file), 0)
	counts := map[string]int{}
	for _, r := range labtest.ReadRows(t, dir, store.IndividualsFile)[:21] {
		counts[r["origin"]+" "+r["keen"]]++
	}
	if !reflect.DeepEqual(counts, map[string]int{"file 0": 7, "file 1": 7, "file 0.5": 7}) {
		t.Errorf("generation 0 is %v", counts)
	}
	again, _ := labtest.Evolve(t, labtest.LoadWith(t, dir, config.Loader{Own: labtest.Gauge(labtest.AsItIs)}), 0)
	labtest.SameResults(t, dir, again)
}
