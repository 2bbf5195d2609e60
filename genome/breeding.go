package genome

import (
	"errors"
	"fmt"
	"math"
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"

	"github.com/npc-emotion-lab/genie/internal/random"
)

// A Selection is a way to choose parents.
type Selection string

// The ways to choose parents. All treat equal scores alike, and none is moved
// by the sign or scale of the scores.
const (
	// Truncation breeds the best share of the population, as the paper does.
	Truncation Selection = "truncation"
	// Tournament breeds the best of a few genomes drawn at random.
	Tournament Selection = "tournament"
	// Random ignores scores and bars. It is the control for any effect of selection.
	Random Selection = "random"
)

// A Crossover is a way to mix two parents.
type Crossover string

// SinglePoint cuts both parents at one place and swaps the tails.
const SinglePoint Crossover = "single-point"

// A Mutation is a way to change a child.
type Mutation string

// Reset gives one random gene a new value in [0,1].
const Reset Mutation = "reset"

// Breeding says how one generation makes the next. Start from [DefaultBreeding].
type Breeding struct {
	Selection      Selection
	ParentShare    float64 // the share that breeds under Truncation
	TournamentSize int     // the contestants under Tournament
	Crossover      Crossover
	CrossoverRate  float64 // the chance that a pair of parents is crossed
	Mutation       Mutation
	MutationRate   float64 // the chance per child, not per gene
	Elites         int     // how many of the best pass on unchanged
}

// DefaultBreeding returns the GENIE paper's operators. The paper gives no
// rates; these are ours.
func DefaultBreeding() Breeding {
	return Breeding{
		Selection: Truncation, ParentShare: 0.5, TournamentSize: 2,
		Crossover: SinglePoint, CrossoverRate: 0.7,
		Mutation: Reset, MutationRate: 0.3,
	}
}

// Scored is a genome with what it earned.
type Scored struct {
	Genome  Genome
	Fitness float64
	// Barred is the share of its lives that broke a rule, such as killing the
	// player. Above 0 it neither breeds nor is an elite, unless all are barred:
	// then the least barred rank first.
	Barred float64
}

// A Child is a genome of the next generation. It carries no score: it has
// earned none yet, even as an elite.
type Child struct {
	Genome Genome
	// Parents are positions in the scored population. The second is -1 unless
	// the child came of a crossover.
	Parents [2]int
	Elite   bool
	Mutated bool
}

// Next breeds a generation of the same size as scored, with the elites first.
// It changes none of its arguments.
func (b Breeding) Next(set Set, scored []Scored, seed uint64) ([]Child, error) {
	if err := errors.Join(b.check(len(scored)), checkScored(set, scored)); err != nil {
		return nil, err
	}
	stream := random.New(seed)
	ranking := rank(scored, &stream)
	free := set.free()
	parents := &selector{scored: scored, free: free, pick: b.picker(ranking, len(scored), &stream)}
	elites := ranking[:min(b.Elites, len(ranking))]

	// The model only counts the individuals; the selector supplies the parents.
	population := eaopt.Population{
		Individuals: make(eaopt.Individuals, len(scored)-len(elites)),
		RNG:         rand.New(source{&stream}),
	}
	model := eaopt.ModGenerational{Selector: parents, CrossRate: b.CrossoverRate, MutRate: b.MutationRate}
	if err := model.Apply(&population); err != nil {
		return nil, err
	}

	children := make([]Child, 0, len(scored))
	genomes := set.blank(len(scored))
	for _, elite := range elites {
		child := parents.copyOf(int(elite.position)).into(genomes[len(children)], free)
		child.Elite = true
		children = append(children, child)
	}
	for _, individual := range population.Individuals {
		children = append(children, individual.Genome.(*adapter).into(genomes[len(children)], free))
	}
	return children, nil
}

func (b Breeding) check(population int) error {
	switch {
	case population == 0:
		return errors.New("there are no genomes to breed from")
	case !slices.Contains([]Selection{Truncation, Tournament, Random}, b.Selection):
		return fmt.Errorf("unknown selection %q", b.Selection)
	case b.Crossover != SinglePoint:
		return fmt.Errorf("unknown crossover %q", b.Crossover)
	case b.Mutation != Reset:
		return fmt.Errorf("unknown mutation %q", b.Mutation)
	case b.Selection == Truncation && (!isShare(b.ParentShare) || b.ParentShare == 0):
		return fmt.Errorf("the parent share must be above 0 and at most 1, not %v", b.ParentShare)
	case b.Selection == Tournament && b.TournamentSize < 1:
		return fmt.Errorf("a tournament needs at least 1 contestant, not %d", b.TournamentSize)
	case !isShare(b.CrossoverRate):
		return fmt.Errorf("the crossover rate must be from 0 to 1, not %v", b.CrossoverRate)
	case !isShare(b.MutationRate):
		return fmt.Errorf("the mutation rate must be from 0 to 1, not %v", b.MutationRate)
	case b.Elites < 0 || b.Elites >= population:
		return fmt.Errorf("a population of %d can keep 0 to %d elites, not %d", population, population-1, b.Elites)
	}
	return nil
}

func checkScored(set Set, scored []Scored) error {
	for i, s := range scored {
		switch {
		case len(s.Genome) != len(set.names):
			return fmt.Errorf("genome %d has %d genes, but the set has %d emotions", i, len(s.Genome), len(set.names))
		case slices.ContainsFunc(s.Genome, func(gene float64) bool { return !isShare(gene) }):
			return fmt.Errorf("genome %d is %v, but genes must be from 0 to 1", i, s.Genome)
		case math.IsNaN(s.Fitness) || math.IsInf(s.Fitness, 0):
			return fmt.Errorf("genome %d has the fitness %v, which is not a finite number", i, s.Fitness)
		case !isShare(s.Barred):
			return fmt.Errorf("genome %d has the barred share %v, which is not from 0 to 1", i, s.Barred)
		}
	}
	return nil
}
