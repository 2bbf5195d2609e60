package evolve

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// A generation is the populations of one replicate at one time.
type generation struct {
	experiment        *config.Experiment
	replicate, number int
	genomes           config.Populations
	births            [][]genome.Child // nil unless it was bred
	best              [][]candidate    // under random search, each class's best so far

	// bredFrom is set under a goal until the genomes are known: from the tables, or else from chooseSurvivors.
	bredFrom *generation
	models

	// These are known once it has been scored.
	scores
	totals *measure.Accumulator // nil if the scores were restored
}

// scores are all that breeding reads of a generation. The tables hold them exactly.
type scores struct {
	scored [][]genome.Scored
	lived  [][]int // each genome's lives
	// These three are read only under a goal with a win rate.
	won      [][]float64 // the share of each genome's lives in which the player won
	winRate  float64
	episodes int
}

// models have learned from all the generations before this one, and from this one once it has bred. Each is nil unless it is needed.
type models struct {
	fitness      []*fitnessModel // by class
	difficulty   *difficultyModel
	firstVariety []float64 // generation 0's, by class, once a goal has needed it
}

func newModels(e *config.Experiment) (m models) {
	if e.Goal != nil || e.Ranking == config.PooledRanking {
		for range e.Classes {
			m.fitness = append(m.fitness, newFitnessModel())
		}
	}
	if hasWinRateGoal(e) {
		m.difficulty = newDifficultyModel(e)
	}
	return m
}

func firstGeneration(e *config.Experiment, replicate int) *generation {
	g := &generation{experiment: e, replicate: replicate, genomes: e.DrawPopulations(e.Sets(), e.Population, e.ReplicateSeed(replicate)), models: newModels(e)}
	start := e.Start
	if start == nil && e.Villagers != nil {
		start = config.Cast{e.Classes[0].Name: e.Villagers}
	}
	if start == nil {
		return g
	}
	// A file of another size is sampled, or repeated, as evenly as can be.
	for class, name := range e.ClassNames() {
		rng, given := random.New(g.seed(config.ForGenomes, uint64(class))), slices.Clone(start[name])
		if len(given) != e.Population {
			random.Shuffle(&rng, given)
		}
		for position := range e.Population {
			g.genomes[class][position] = given[position%len(given)]
		}
	}
	return g
}

func (g *generation) seed(purpose uint64, path ...uint64) uint64 {
	return random.Derive(random.Derive(g.experiment.ReplicateSeed(g.replicate), config.ForGeneration, uint64(g.number), purpose), path...)
}

func (g *generation) selectionSeeds() eval.SeedSequence {
	if hasWinRateGoal(g.experiment) {
		return eval.SeedSequence{Seed: g.seed(config.ForSelection), Use: eval.Aiming}
	}
	return eval.SeedSequence{Seed: g.seed(config.ForSelection), Use: eval.Selecting}
}

// subject gives every generation of a replicate the same fresh episodes, so that
// a difference between two is that of their populations.
func (g *generation) subject() measure.Subject {
	e := g.experiment
	return measure.Subject{Genomes: g.genomes, Fixed: e.FixedGenes, Seed: e.FreshSeed(g.replicate), Episodes: e.FreshEpisodes}
}

// size counts the genomes of all classes.
func size(e *config.Experiment) int { return len(e.Classes) * e.Population }

// id numbers the genomes of a replicate in the order of individuals.csv.
func (g *generation) id(class, position int) int {
	return g.number*size(g.experiment) + class*g.experiment.Population + position
}

// maxTurns bounds the turns that one genome is given in a generation. It is
// enough for all its lives even if only a third of the turns are reached.
func maxTurns(e *config.Experiment) int { return 6*e.Lives + 30 }

// mostEpisodes bounds those of a generation.
func mostEpisodes(e *config.Experiment) int { return max(size(e)*maxTurns(e), e.GoalEpisodes) }

// genomeTotals are one genome's part in a generation.
type genomeTotals struct {
	turns         int // that were required for it
	lives, barred int
	won           int // of its lives, by the player
	points        float64
}

// score plays until every genome has had its lives, or all its turns. The table of lives may be nil.
func (g *generation) score(ctx context.Context, evaluator *eval.Evaluator, lives *table) error {
	e := g.experiment
	g.totals = measure.NewAccumulator(e)
	byGenome := slices.Collect(slices.Chunk(make([]genomeTotals, size(e)), e.Population))
	add := func(t *eval.Trial, r *eval.Result) {
		g.totals.Add(t, r)
		for slot, class := range e.Stage.Roster {
			if !r.Lives[slot].Reached {
				continue
			}
			byGenome[class][t.Members[slot]].add(r.NPCs[slot].Score, r.Outcome, e.Lives)
			if lives != nil {
				lives.Add(g.lifeRow(t, r, slot))
			}
		}
	}
	sampler := eval.NewSampler(e, g.genomes, g.selectionSeeds())
	sampler.Collect = eval.Scores
	for g.requireTurns(sampler, byGenome) {
		if err := evaluator.Play(ctx, sampler.NextRequired, add); err != nil {
			return evaluator.NameGenomes(err, g.id)
		}
	}
	if err := evaluator.Play(ctx, sampler.Take(e.GoalEpisodes-g.totals.Episodes()), add); err != nil {
		return evaluator.NameGenomes(err, g.id)
	}
	g.scores = scores{winRate: g.totals.Rate(arenas.PlayerWon), episodes: g.totals.Episodes()}
	for class, totals := range byGenome {
		g.scored = append(g.scored, g.meanScores(class, totals))
		g.lived = append(g.lived, make([]int, len(totals)))
		g.won = append(g.won, make([]float64, len(totals)))
		for position, own := range totals {
			g.lived[class][position] = own.lives
			g.won[class][position] = float64(own.won) / float64(max(1, own.lives))
		}
	}
	return nil
}

// add lets only the lives that a genome needs bar it, or whoever played most would be barred most.
func (t *genomeTotals) add(score fitness.Score, outcome arenas.Outcome, needed int) {
	if outcome == arenas.PlayerWon {
		t.won++
	}
	t.lives++
	t.points += score.Points
	if score.Barred && t.lives <= needed {
		t.barred++
	}
}

// requireTurns asks for the turns that should give each genome its missing lives,
// judging by the share reached so far. It reports whether it asked for any.
func (g *generation) requireTurns(sampler *eval.Sampler, byGenome [][]genomeTotals) (asked bool) {
	for class, totals := range byGenome {
		group := &g.totals.ByClass[class]
		for position, own := range totals {
			missing := max(0, g.experiment.Lives-own.lives)
			turns := min(max(missing, missing*(group.Turns+1)/(group.Lives+1)), maxTurns(g.experiment)-own.turns)
			totals[position].turns += turns
			sampler.Require(class, position, turns)
			asked = asked || turns > 0
		}
	}
	return asked
}

// meanScores gives each genome its mean score and its barred share. One that never
// lived gets its class's median of each, which neither helps nor harms it.
func (g *generation) meanScores(class int, totals []genomeTotals) []genome.Scored {
	scored := make([]genome.Scored, len(totals))
	var means, barred []float64
	for position, own := range totals {
		s := &scored[position]
		s.Genome = g.genomes[class][position]
		if own.lives > 0 {
			s.Fitness = own.points / float64(own.lives)
			s.BarredShare = float64(own.barred) / float64(min(own.lives, g.experiment.Lives))
			means, barred = append(means, s.Fitness), append(barred, s.BarredShare)
		}
	}
	if len(means) > 0 && len(means) < len(totals) {
		medianFitness, medianBarred := stats.Median(means), stats.Median(barred)
		for position, own := range totals {
			if own.lives == 0 {
				scored[position].Fitness, scored[position].BarredShare = medianFitness, medianBarred
			}
		}
	}
	return scored
}

// barred counts the genomes of a class that may not breed.
func (g *generation) barred(class int) int {
	return countFunc(g.scored[class], func(s genome.Scored) bool { return s.BarredShare > 0 })
}

// unreached counts the genomes of a class that never lived.
func (g *generation) unreached(class int) int {
	return countFunc(g.lived[class], func(lives int) bool { return lives == 0 })
}

func countFunc[T any](items []T, counts func(T) bool) (count int) {
	for _, item := range items {
		if counts(item) {
			count++
		}
	}
	return count
}
