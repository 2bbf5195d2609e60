package dtree

import (
	"fmt"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// treeOf31 has four levels of conditions. Its leaves take the actions in turn.
func treeOf31(t testing.TB) *Tree {
	conditions, leaves := []string{"alert < afraid * 0.9", "health < 0.5", "height > self_assured", "alert > health"}, 0
	var grow func(depth int) string
	grow = func(depth int) string {
		if depth == len(conditions) {
			leaves++
			return words.Actions[(leaves-1)%len(words.Actions)]
		}
		return fmt.Sprintf("{if: %s, then: %s, else: %s}", conditions[depth], grow(depth+1), grow(depth+1))
	}
	return parse(t, grow(0))
}

// ifsOf31 is the same tree as a programmer would write it.
func ifsOf31(senses, emotions []float64) int {
	alert, health, height, afraid, selfAssured := senses[0], senses[1], senses[2], emotions[0], emotions[1]
	if alert < afraid*0.9 {
		if health < 0.5 {
			if height > selfAssured {
				if alert > health {
					return 0
				}
				return 1
			}
			if alert > health {
				return 2
			}
			return 0
		}
		if height > selfAssured {
			if alert > health {
				return 1
			}
			return 2
		}
		if alert > health {
			return 0
		}
		return 1
	}
	if health < 0.5 {
		if height > selfAssured {
			if alert > health {
				return 2
			}
			return 0
		}
		if alert > health {
			return 1
		}
		return 2
	}
	if height > selfAssured {
		if alert > health {
			return 0
		}
		return 1
	}
	if alert > health {
		return 2
	}
	return 0
}

var emotionsOf31 = []float64{0.55, 0.5}

// randomSenses are too many for a CPU to learn their order, which would flatter any branch.
func randomSenses() *[1 << 16][3]float64 {
	rng, senses := random.New(1), new([1 << 16][3]float64)
	for i := range senses {
		senses[i] = [3]float64{rng.Float(), rng.Float(), rng.Float()}
	}
	return senses
}

func TestTheBenchmarksDecideAlike(t *testing.T) {
	mind := treeOf31(t).NewMind(emotionsOf31, 1)
	for _, senses := range randomSenses()[:1000] {
		if got, want := mind.Decide(senses[:]), ifsOf31(senses[:], emotionsOf31); got != want {
			t.Fatalf("on %v the tree takes action %d, and the ifs %d", senses, got, want)
		}
	}
}

func BenchmarkDecide31Nodes(b *testing.B) {
	mind, senses := treeOf31(b).NewMind(emotionsOf31, 1), randomSenses()
	b.Run("tree", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			mind.Decide(senses[i%len(senses)][:])
		}
	})
	b.Run("ifs", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			ifsOf31(senses[i%len(senses)][:], emotionsOf31)
		}
	})
}
