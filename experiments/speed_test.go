package experiments

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// player returns a function that plays the next of many episodes with random
// genomes on one core, and gives its NPC-ticks.
func player(t testing.TB, e *Experiment) func() int {
	c, err := e.newCrew(1)
	if err != nil {
		t.Fatal(err)
	}
	genomes := randomPopulations(e.sets(), randomCast, 1)
	dealer, m := e.newDealer(series{seed: 1, player: e.player}, genomes), &c.batch[0]
	return func() (ticks int) {
		dealer.deal(m)
		if err := c.playMatch(t.Context(), 0, genomes, m); err != nil {
			t.Fatal(err)
		}
		for _, choices := range m.choices {
			for _, count := range choices {
				ticks += count
			}
		}
		return ticks
	}
}

func TestEpisodesDoNotAllocate(t *testing.T) {
	for _, arena := range Arenas() {
		next := player(t, load(t, arena.Spec.Name))
		for range 300 { // buffers grow to their size
			next()
		}
		if allocations := testing.AllocsPerRun(200, func() { next() }); allocations > 0 {
			t.Errorf("%s: %v allocations in an episode", arena.Spec.Name, allocations)
		}
	}
}

func benchmarkPlay(b *testing.B, e *Experiment) {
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
	for _, arena := range Arenas() {
		b.Run(arena.Spec.Name, func(b *testing.B) { benchmarkPlay(b, load(b, arena.Spec.Name)) })
	}
}

// eachLargeLevel runs a benchmark in every combat arena, on an open level and a maze of 512×512.
func eachLargeLevel(b *testing.B, benchmark func(b *testing.B, arena, setting string)) {
	dir := b.TempDir()
	writeFile(b, dir, "open.map", "type octile\nheight 512\nwidth 512\nmap\n"+strings.Repeat(strings.Repeat(".", 512)+"\n", 512))
	for _, arena := range Arenas() {
		if name := arena.Spec.Name; arena.Spec.HasPlayer() {
			b.Run(name+"/open", func(b *testing.B) { benchmark(b, name, "map.file="+filepath.Join(dir, "open.map")) })
			b.Run(name+"/maze", func(b *testing.B) {
				benchmark(b, name, "map.file="+testenv.Data(b, "outside/movingai/maze512-32-0.map"))
			})
		}
	}
}

func BenchmarkLargeLevel(b *testing.B) {
	eachLargeLevel(b, func(b *testing.B, arena, setting string) { benchmarkPlay(b, load(b, arena, setting)) })
}

// A load ends with the first episode, which makes a worker's searches. All that
// it allocates, freed or not, is a bound on the memory that it needs.
func BenchmarkLoadLargeLevel(b *testing.B) {
	eachLargeLevel(b, func(b *testing.B, arena, setting string) {
		b.ReportAllocs()
		for b.Loop() {
			player(b, load(b, arena, setting))()
		}
	})
}
