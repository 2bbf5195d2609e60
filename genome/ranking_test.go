package genome

import (
	"math"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

func TestRankingsAreInOrderAndLoseNobody(t *testing.T) {
	rng := random.New(1)
	among := func(scores ...float64) func(int) float64 {
		return func(int) float64 { return random.Pick(&rng, scores) }
	}
	for name, fitness := range map[string]func(int) float64{
		"spread":  func(int) float64 { return rng.Normal() },
		"tied":    among(-1, 0, 1, 2),
		"equal":   allEqual,
		"extreme": among(-math.MaxFloat64, -1, 0, 1, math.MaxFloat64),
		"tiny":    among(-math.SmallestNonzeroFloat64, 0, math.SmallestNonzeroFloat64),
	} {
		for _, size := range []int{1, 2, 3, 200} {
			r := rank(population(FPS(), size, fitness), &rng)
			ranked := slices.Compact(slices.Sorted(slices.Values(r.positions(size))))
			if !slices.IsSortedFunc(r, rankEntry.compare) || len(ranked) != size {
				t.Errorf("%d %s scores rank as %v", size, name, r)
			}
		}
	}
}
