package genome

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var selections = []Selection{Truncation, Tournament, Rank, Roulette, Random}

func population(set Set, n int, fitness func(i int) float64) []Scored {
	scored := make([]Scored, n)
	for i, genes := range set.Random(n, 1) {
		scored[i] = Scored{Genome: genes, Fitness: fitness(i)}
	}
	return scored
}

func ascending(i int) float64 { return float64(i) }
func allEqual(int) float64    { return -3 }

func breeding(change func(*Breeding)) Breeding {
	b := DefaultBreeding()
	change(&b)
	return b
}

func next(t testing.TB, b Breeding, set Set, scored []Scored, seed uint64) []Child {
	t.Helper()
	children, err := b.Next(set, scored, seed, 0)
	if err != nil {
		t.Fatal(err)
	}
	return children
}

// parentShares returns how much of the next generation each genome parents.
func parentShares(t *testing.T, b Breeding, scored []Scored, rounds int) []float64 {
	shares := make([]float64, len(scored))
	for seed := range uint64(rounds) {
		for _, child := range next(t, b, FPS(), scored, seed) {
			shares[child.Parents[0]] += 1 / float64(rounds*len(scored))
		}
	}
	return shares
}

func TestSetsAreThoseOfTableI(t *testing.T) {
	for want, set := range map[string]Set{
		"afraid angry bold tactical yielding":                    FPS(),
		"bold forgetful paranoid strategic":                      Stealth(),
		"anxious cautious considerate panicked self_assured shy": RPG(),
		"angry coward greedy":                                    Roguelike(),
	} {
		if got := strings.Join(set.Names(), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBadSets(t *testing.T) {
	for _, names := range [][]string{nil, {"Self-Assured", "self_assured"}, {"2fast"}, {"a+b"}, {""}} {
		if _, err := NewSet(names...); err == nil {
			t.Errorf("%q was accepted", names)
		}
	}
	for name, value := range map[string]float64{"afriad": 0, "afraid": 1.5, "bold": math.NaN()} {
		if _, err := FPS().Pin(name, value); err == nil {
			t.Errorf("%s was pinned at %v", name, value)
		}
	}
}

func TestPinningLeavesOtherGenesAndTheOriginalSet(t *testing.T) {
	free := FPS()
	pinned, _ := free.Pin("Bold", 1)
	want := free.Random(1, 5)[0]
	if want[2] == 1 {
		t.Fatal("the original set was pinned too")
	}
	want[2] = 1
	if got := pinned.Random(1, 5)[0]; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Any size, set, pins, scores and operators give a valid generation, the same each time.
func TestBreedingProperties(t *testing.T) {
	rng := random.New(1)
	for seed := range uint64(3000) {
		set, _ := NewSet([]string{"a", "b", "c", "d"}[:1+rng.Intn(4)]...)
		if rng.Chance(0.4) {
			set, _ = set.Pin("a", float64(rng.Intn(2)))
		}
		scored := population(set, 1+rng.Intn(9), func(int) float64 { return float64(rng.Intn(3) - 5) })
		for i := range scored {
			scored[i].BarredShare = float64(rng.Intn(3) / 2)
		}
		b := breeding(func(b *Breeding) {
			b.Islands, b.MigrationInterval = 1+rng.Intn(max(1, len(scored)/2)), 1
			b.Selection, b.Elites = random.Pick(&rng, selections), rng.Intn(len(scored)/b.Islands)
			b.Crossover, b.Mutation = random.Pick(&rng, []Crossover{SinglePoint, TwoPoint, Uniform}), random.Pick(&rng, []Mutation{Reset, Gaussian})
			b.SurvivorShare, b.SharingRadius, b.MutationSD = float64(rng.Intn(3))/2, float64(rng.Intn(3))/2, rng.Float()
			b.CrossoverRate, b.MutationRate = float64(rng.Intn(3))/2, float64(rng.Intn(3))/2
		})
		before := fmt.Sprint(scored)
		children := next(t, b, set, scored, seed)
		if len(children) != len(scored) || fmt.Sprint(scored) != before || !reflect.DeepEqual(children, next(t, b, set, scored, seed)) {
			t.Fatalf("%+v changed the size or its input, or did not repeat", b)
		}
		for _, child := range children {
			novel := 0
			for gene, value := range child.Genome {
				if value != scored[child.Parents[0]].Genome[gene] && (child.Parents[1] < 0 || value != scored[child.Parents[1]].Genome[gene]) {
					novel++
				}
			}
			pin, isPinned := set.Pinned("a")
			if novel > 1 || novel == 1 && !child.Mutated || isPinned && child.Genome[0] != pin || !set.fits(child.Genome) {
				t.Fatalf("%+v bred %+v from %v", b, child, scored)
			}
		}
	}
}

func TestTheSignAndScaleOfScoresDoNotMatter(t *testing.T) {
	for _, selection := range selections {
		b := breeding(func(b *Breeding) { b.Selection, b.SharingRadius = selection, 0.5 })
		negative := population(FPS(), 7, func(i int) float64 { return float64(i-100) * 0x1p900 })
		if !reflect.DeepEqual(next(t, b, FPS(), negative, 1), next(t, b, FPS(), population(FPS(), 7, ascending), 1)) {
			t.Errorf("%s depends on the sign or scale of scores", selection)
		}
	}
}

func TestRandomSelectionIgnoresScoresAndBars(t *testing.T) {
	scored := population(FPS(), 10, ascending)
	scored[9].BarredShare = 1
	for parent, share := range parentShares(t, breeding(func(b *Breeding) { b.Selection = Random }), scored, 2000) {
		if !testenv.Near(share, 0.1, 0.015) {
			t.Errorf("genome %d parents %.3f", parent, share)
		}
	}
}

func TestBarredGenomesBreedOnlyIfAllAre(t *testing.T) {
	scored := population(FPS(), 4, ascending)
	scored[3].BarredShare, scored[2].BarredShare = 0.1, 0.5
	for _, selection := range selections[:4] {
		if shares := parentShares(t, breeding(func(b *Breeding) { b.Selection, b.Elites = selection, 3 }), scored, 100); shares[2]+shares[3] > 0 {
			t.Errorf("%s: shares %v", selection, shares)
		}
	}
	scored[0].BarredShare, scored[1].BarredShare = 0.2, 0.9
	if shares := parentShares(t, DefaultBreeding(), scored, 100); shares[1]+shares[2] > 0 || shares[0] == 0 || shares[3] == 0 {
		t.Errorf("the least barred half must breed, but the shares are %v", shares)
	}
}

func TestBadBreeding(t *testing.T) {
	scored := population(FPS(), 3, ascending)
	for want, b := range map[string]Breeding{
		"selection":      {},
		"mutation rate":  breeding(func(b *Breeding) { b.MutationRate = math.NaN() }),
		"crossover rate": breeding(func(b *Breeding) { b.CrossoverRate = 1.5 }),
		"elites":         breeding(func(b *Breeding) { b.Elites = 3 }),
	} {
		if _, err := b.Next(FPS(), scored, 1, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about the %s", err, want)
		}
	}
	scored[2].Fitness = math.NaN()
	if _, err := DefaultBreeding().Next(FPS(), scored, 1, 0); err == nil || !strings.Contains(err.Error(), "genome 2") {
		t.Errorf("a fitness of NaN: %v", err)
	}
}

func BenchmarkBreed(b *testing.B) {
	for _, size := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			rng := random.New(1)
			scored := population(FPS(), size, func(int) float64 { return rng.Float() })
			for b.Loop() {
				next(b, DefaultBreeding(), FPS(), scored, rng.Uint64())
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/child")
		})
	}
}
