package random

import (
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestStreamIsSplitMix64(t *testing.T) {
	// The reference implementation's first outputs from the state 0.
	var s Stream
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := s.Uint64(); got != want {
			t.Fatalf("got %#x, want %#x", got, want)
		}
	}
}

func TestNeighbouringSeedsAndPathsShareNoStream(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(40) {
		for a := range uint64(40) {
			seen[Derive(seed, a)] = true
			for b := range uint64(40) {
				seen[Derive(seed, a, b)] = true
			}
		}
	}
	if want := 40*40 + 40*40*40; len(seen) != want {
		t.Errorf("%d distinct seeds, want %d", len(seen), want)
	}
}

func TestAtReadsAheadInTheStream(t *testing.T) {
	s := Stream{state: 7}
	for position := range uint64(10) {
		if got, want := At(7, position), s.Float(); got != want {
			t.Fatalf("position %d: %v, want %v", position, got, want)
		}
	}
}

func TestShuffleIsUniform(t *testing.T) {
	const rounds = 60_000
	s, counts := New(1), map[[3]int]float64{}
	for range rounds {
		items := [3]int{0, 1, 2}
		Shuffle(&s, items[:])
		counts[items]++
	}
	for order, count := range counts {
		if !testenv.Near(count/rounds, 1.0/6, 0.01) {
			t.Errorf("%v came %v times in %d", order, count, rounds)
		}
	}
}
