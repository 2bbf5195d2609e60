package genome

import (
	"math"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// Each test here shows that we are clear of a trap in eaopt v0.4.2.

// Trap: the second child of a crossover keeps its parent's score. Package
// experiments shows that every child is then scored afresh.
func TestNoScoreEntersEaopt(t *testing.T) {
	parents := selector{scored: population(FPS(), 2, func(int) float64 { return 7 }), breeder: newBreeder(DefaultBreeding(), FPS()), pick: func() int { return 1 }}
	pair, _, _ := parents.Apply(2, nil, nil)
	for _, individual := range pair {
		if individual.Evaluated || individual.Fitness != 0 || individual.Evaluate() == nil {
			t.Errorf("%v carries a score, or can be given one", individual)
		}
	}
}

// Trap: SelTournament favours some slots when scores tie.
func TestEqualScoresBreedEqually(t *testing.T) {
	for _, selection := range selections {
		b := breeding(func(b *Breeding) { b.Selection, b.TournamentSize = selection, 3 })
		for parent, share := range parentShares(t, b, population(FPS(), 10, allEqual), 2000) {
			if !testenv.Near(share, 0.1, 0.015) {
				t.Errorf("%s: slot %d of 10 equals parents %.3f", selection, parent, share)
			}
		}
	}
}

// Trap: SelTournament reports index 0 when its first contestant wins, so the best is overwritten.
func TestSelectorReportsTruePositionsAndTheBestSurvives(t *testing.T) {
	scored, stream := population(FPS(), 30, ascending), random.New(1)
	b := breeding(func(b *Breeding) { b.Selection, b.Elites, b.MutationRate = Tournament, 2, 1 })
	parents := selector{scored: scored, breeder: newBreeder(DefaultBreeding(), FPS()), pick: b.picker(rank(scored, &stream), len(scored), &stream)}
	selected, positions, _ := parents.Apply(3000, nil, nil)
	for i, individual := range selected {
		if !slices.Equal(individual.Genome.(*adapter).genes, scored[positions[i]].Genome) {
			t.Fatalf("pick %d is reported at position %d, which holds other genes", i, positions[i])
		}
	}
	children := next(t, b, FPS(), scored, 1)
	if !slices.Equal(children[0].Genome, scored[29].Genome) || !slices.Equal(children[1].Genome, scored[28].Genome) || children[2].Elite {
		t.Errorf("the two best did not pass on unchanged: %v", children[:3])
	}
}

// Trap: the stock selectors look at the whole population for each pair. Ours
// still works when all but the drawn parent has been taken away.
func TestDrawingAParentTouchesOnlyThatParent(t *testing.T) {
	scored, stream := population(FPS(), 10_000, ascending), random.New(1)
	pick := breeding(func(b *Breeding) { b.ParentShare = 0.0001 }).picker(rank(scored, &stream), len(scored), &stream)
	for i := range scored[:9999] {
		scored[i] = Scored{Fitness: math.Inf(1)}
	}
	parents := selector{scored: scored, breeder: newBreeder(DefaultBreeding(), FPS()), pick: pick}
	if _, positions, _ := parents.Apply(2, nil, nil); !slices.Equal(positions, []int{9999, 9999}) {
		t.Errorf("the population was ranked again: drew %v", positions)
	}
	if allocations := testing.AllocsPerRun(100, func() { pick() }); allocations > 0 {
		t.Errorf("a draw allocates %v times", allocations)
	}
}

// Trap: SelElitism breeds only the best two.
func TestTheWholeBestShareBreeds(t *testing.T) {
	for parent, share := range parentShares(t, DefaultBreeding(), population(FPS(), 1000, ascending), 20) {
		if (share > 0) != (parent >= 500) {
			t.Fatalf("the genome ranked %d parents %v", 1000-parent, share)
		}
	}
}

// Trap: MutNormalFloat64 leaves [0,1] and never moves a 0.
func TestMutationResetsOneGeneWithinBounds(t *testing.T) {
	for _, start := range []float64{0, 1} {
		scored := slices.Repeat([]Scored{{Genome: slices.Repeat(Genome{start}, 5)}}, 5000)
		moved, sum := make([]float64, 5), 0.0
		for _, child := range next(t, breeding(func(b *Breeding) { b.MutationRate = 0.5 }), FPS(), scored, 1) {
			for gene, value := range child.Genome {
				if !isShare(value) {
					t.Fatalf("a gene became %v", value)
				}
				if value != start {
					moved[gene]++
					sum += value
				}
			}
		}
		if slices.Min(moved) < 400 || slices.Max(moved) > 600 || !testenv.Near(sum/2500, 0.5, 0.05) {
			t.Errorf("from %v: moves by gene %v, want about 500 each; their sum %v, want about 1250", start, moved, sum)
		}
	}
}

// Trap: CrossUniformFloat64 blends genes instead of swapping them.
func TestCrossoverSwapsTailsAtOneCut(t *testing.T) {
	scored := slices.Repeat([]Scored{{Genome: Genome{0, 0, 0, 0, 0}}, {Genome: Genome{1, 1, 1, 1, 1}}}, 500)
	cuts := map[int]bool{}
	for _, child := range next(t, breeding(func(b *Breeding) { b.CrossoverRate, b.MutationRate = 1, 0 }), FPS(), scored, 1) {
		head, tail := scored[child.Parents[0]].Genome, scored[child.Parents[1]].Genome
		cut := slices.Index(child.Genome, tail[0])
		if cut < 0 || !slices.Equal(child.Genome, slices.Concat(head[:cut], tail[cut:])) {
			t.Fatalf("%v is no single-point child of %v and %v", child.Genome, head, tail)
		}
		if head[0] != tail[0] {
			cuts[cut] = true
		}
	}
	if len(cuts) != 4 || cuts[0] {
		t.Errorf("cuts fell at %v, want 1 to 4", cuts)
	}
}
