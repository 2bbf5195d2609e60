package experiments

import (
	"fmt"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/arenatest"
	"github.com/npc-emotion-lab/genie/internal/testenv"
)

// Every arena in the list of games gets these tests.

func eachArena(t *testing.T, test func(t *testing.T, name string)) {
	for _, arena := range Arenas() {
		t.Run(arena.Spec.Name, func(t *testing.T) {
			t.Parallel()
			test(t, arena.Spec.Name)
		})
	}
}

func TestConformance(t *testing.T) {
	eachArena(t, func(t *testing.T, name string) {
		e := load(t, name)
		if err := arenatest.Check(e.arena, e.setup()); err != nil {
			t.Error(err)
		}
	})
}

func TestWinRateRisesWithSkillFromAFairMiddle(t *testing.T) {
	eachArena(t, func(t *testing.T, name string) {
		last := -1.0
		for _, skill := range []float64{0, 0.25, 0.5, 0.75, 1} {
			m := play(t, load(t, name, fmt.Sprint("player.skill=", skill)), PlayOptions{Episodes: 600}).Metrics
			won := m["player_win_rate"]
			if won <= last || m["timeout_rate"] >= 0.05 || skill == 0.5 && (won < 0.35 || won > 0.65) {
				t.Errorf("at skill %v the player wins %v, after %v, and %v time out", skill, won, last, m["timeout_rate"])
			}
			last = won
		}
	})
}

func TestPresetsImproveAndSeldomTimeOut(t *testing.T) {
	eachArena(t, func(t *testing.T, name string) {
		_, summary := evolve(t, load(t, name, "generations=15"), 0)
		r := summary.Replicates[0]
		if r.Intervals["fitness"][0] <= r.Start.Intervals["fitness"][1] || r.Metrics["timeout_rate"] >= 0.05 {
			t.Errorf("from %v to %v", r.Start.Metrics, r.Metrics)
		}
	})
}

// player returns a function that plays the next of many episodes with random
// genomes on one core, and gives its NPC-ticks.
func player(t testing.TB, e *Experiment) func() int {
	c, err := e.newCrew(1)
	if err != nil {
		t.Fatal(err)
	}
	genomes := e.randomPopulations(e.emotions, randomCast, 1)
	dealer, m := e.newDealer(series{seed: 1}, genomes), &c.batch[0]
	return func() (ticks int) {
		dealer.deal(m)
		if err := c.playMatch(0, genomes, arenas.Player{Skill: 0.5}, m); err != nil {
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

func BenchmarkLargeLevel(b *testing.B) {
	benchmarkPlay(b, load(b, "fps", "map.file="+testenv.Data(b, "outside/movingai/maze512-32-0.map")))
}
