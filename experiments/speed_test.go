package experiments_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// player returns a function that plays the next of many episodes with random
// genomes on one core, and gives its NPC-ticks.
func player(t testing.TB, e *config.Experiment) func() int {
	evaluator, err := eval.New(e, result.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	sampler := eval.NewSampler(e, config.RandomPopulations(e.Sets(), config.RandomCastSize, 1), eval.SeedSequence{Seed: 1})
	trials, results := make([]eval.Trial, 1), make([]eval.Result, 1)
	return func() (ticks int) {
		sampler.Next(&trials[0])
		if err := evaluator.Evaluate(t.Context(), trials, results); err != nil {
			t.Fatal(err)
		}
		for _, npc := range results[0].NPCs {
			for _, count := range npc.Actions {
				ticks += count
			}
		}
		return ticks
	}
}

func TestEpisodesDoNotAllocate(t *testing.T) {
	for _, arena := range experiments.Arenas() {
		next := player(t, labtest.Load(t, arena.Spec.Name))
		for range 300 { // buffers grow to their size
			next()
		}
		if allocations := testing.AllocsPerRun(200, func() { next() }); allocations > 0 {
			t.Errorf("%s: %v allocations in an episode", arena.Spec.Name, allocations)
		}
	}
}

func benchmarkPlay(b *testing.B, e *config.Experiment) {
	next, ticks := player(b, e), 0
	for range 500 { // the level's tables fill as they are used
		next()
	}
	b.ReportAllocs()
	for b.Loop() {
		ticks += next()
	}
	b.ReportMetric(float64(ticks)/b.Elapsed().Seconds()/1e6, "M-NPC-ticks/s")
}

func BenchmarkPlay(b *testing.B) {
	for _, arena := range experiments.Arenas() {
		b.Run(arena.Spec.Name, func(b *testing.B) { benchmarkPlay(b, labtest.Load(b, arena.Spec.Name)) })
	}
}

// eachLargeLevel runs a benchmark in every combat arena, on an open level and a maze of 512×512.
func eachLargeLevel(b *testing.B, benchmark func(b *testing.B, arena, setting string)) {
	dir := b.TempDir()
	labtest.WriteFile(b, dir, "open.map", "type octile\nheight 512\nwidth 512\nmap\n"+strings.Repeat(strings.Repeat(".", 512)+"\n", 512))
	for _, arena := range experiments.Arenas() {
		if name := arena.Spec.Name; arena.Spec.HasPlayer() {
			b.Run(name+"/open", func(b *testing.B) { benchmark(b, name, "map.file="+filepath.Join(dir, "open.map")) })
			b.Run(name+"/maze", func(b *testing.B) {
				benchmark(b, name, "map.file="+testenv.Data(b, "outside/movingai/maze512-32-0.map"))
			})
		}
	}
}

func BenchmarkLargeLevel(b *testing.B) {
	eachLargeLevel(b, func(b *testing.B, arena, setting string) { benchmarkPlay(b, labtest.Load(b, arena, setting)) })
}

// A load ends with the first episode, which makes a worker's searches. All that
// it allocates, freed or not, is a bound on the memory that it needs.
func BenchmarkLoadLargeLevel(b *testing.B) {
	eachLargeLevel(b, func(b *testing.B, arena, setting string) {
		b.ReportAllocs()
		for b.Loop() {
			player(b, labtest.Load(b, arena, setting))()
		}
	})
}

func TestMoodsDoNotAllocate(t *testing.T) {
	next := player(t, labtest.Load(t, "fps", "moods=true", "moods.reactivity=evolve"))
	for range 50 { // buffers grow to their size
		next()
	}
	if allocations := testing.AllocsPerRun(20, func() { next() }); allocations > 0 {
		t.Errorf("%v allocations in an episode", allocations)
	}
}

func BenchmarkPlayWithMoods(b *testing.B) {
	for _, name := range []string{"fps", "roguelike", "rpg", "stealth"} {
		b.Run(name, func(b *testing.B) { benchmarkPlay(b, labtest.Load(b, name, "moods=true")) })
	}
}
