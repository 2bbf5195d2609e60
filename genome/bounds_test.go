package genome

import (
	"math"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

func TestBreedingStaysWithinBoundsAndFillsThem(t *testing.T) {
	for seed := range uint64(24) {
		rng := random.New(seed)
		low := rng.Float() / 2
		high := low + 0.1 + rng.Float()/3
		set, err := FPS().Bound("Bold", low, high)
		if err != nil {
			t.Fatal(err)
		}
		b := DefaultBreeding()
		b.Selection, b.MutationRate, b.MutationSD = Random, 1, 0.5
		b.Crossover = random.Pick(&rng, []Crossover{SinglePoint, TwoPoint, Uniform, Blend})
		b.Mutation = random.Pick(&rng, []Mutation{Reset, Gaussian})
		var bold []float64
		scored := make([]Scored, 100)
		for i, genes := range set.Random(len(scored), seed) {
			scored[i].Genome, bold = genes, append(bold, genes[2])
		}
		for generation := range 5 {
			children, err := b.Next(set, scored, seed, generation)
			if err != nil {
				t.Fatal(err)
			}
			for i, child := range children {
				scored[i].Genome, bold = child.Genome, append(bold, child.Genome[2])
			}
		}
		if least, most := slices.Min(bold), slices.Max(bold); !(least >= low && most <= high && most-least >= 0.9*(high-low)) {
			t.Errorf("seed %d: bold ran from %v to %v, within bounds of %v and %v", seed, least, most, low, high)
		}
	}
}

func TestBadBounds(t *testing.T) {
	for _, ends := range [][2]float64{{0.6, 0.4}, {-0.1, 1}, {0, 2}, {math.NaN(), 1}} {
		if _, err := FPS().Bound("bold", ends[0], ends[1]); err == nil {
			t.Errorf("%v was accepted", ends)
		}
	}
}
