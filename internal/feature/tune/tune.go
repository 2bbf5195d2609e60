// Package tune finds a varied cast against which the player wins as often as asked.
//
// It is a quality-diversity search with a surrogate model, in four steps:
//
//  1. fillArchive fills a MAP-Elites archive for each class with genomes that act
//     differently, while a ridge regression learns how hard each is to beat: its threat.
//  2. A castSelection picks, by local search, the most varied cast of a given threat.
//  3. searchTarget plays such casts to find the threat that meets a target.
//  4. finalEvaluation measures the last cast on held-out episodes.
//
// The subpackage report draws the result.
package tune

import (
	"context"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// maxCast bounds the work of selecting a cast, which grows with the cube of the size.
const maxCast = 120

// Purposes keep random streams apart. They start above those of the experiments.
const (
	forFounders uint64 = 100 + iota
	forArchive
	forChildren
	forSearch
	forFigures
)

// Options say what to aim at, and how much may be played.
type Options struct {
	result.Options
	// OnTry, if set, is told the win rate of each cast that the search for a target tries.
	OnTry   func(now result.Progress, winRate float64)
	Targets []Target
	Players []Player // besides the experiment's
	Alone   bool     // plays none of evaluate.players, and adds none
	// MinVariety is the least share of random genomes' variety that a cast must keep.
	MinVariety float64
	Episodes   int // for each cast's final figure
	Budget     int // the most episodes in all; 0 for no limit

	varietyOptional bool // drops MinVariety where there is no variety
}

// A tuner holds the state of one search.
type tuner struct {
	Options
	experiment       *config.Experiment
	evaluator        *eval.Evaluator
	variety          *measure.Variety
	opponents        []Player
	budget           budget
	leastVariety     float64
	castSize         int
	archives         []*archive // by class
	easiest, hardest *castSelection
	seconds          stats.Moments // the lengths of the episodes that filled the archives
}

// Run tunes a cast for each target. A target that it misses is no error: see [Cast.Met].
func Run(ctx context.Context, e *config.Experiment, options Options) (*Report, error) {
	if !e.Spec().HasPlayer() {
		return nil, input.Errorf("the arena %s has no player, so it has no win rate to tune", e.Spec().Name)
	}
	return eval.With(e, options.Options, func(evaluator *eval.Evaluator) (*Report, error) {
		t := &tuner{Options: options, experiment: e, evaluator: evaluator, castSize: min(e.Population, maxCast)}
		return t.run(ctx)
	})
}

func (t *tuner) run(ctx context.Context) (*Report, error) {
	if err := t.listOpponents(); err != nil {
		return nil, err
	}
	if err := t.planBudget(); err != nil {
		return nil, err
	}
	t.evaluator.Expect(t.total(t.budget))
	report, err := t.newReport(ctx)
	if err != nil {
		return nil, err
	}
	t.evaluator.Advance(t.experiment.SampleEpisodes())
	if err := t.fillArchive(ctx); err != nil {
		return nil, err
	}
	t.findExtremes()
	for number, target := range t.Targets {
		found, err := t.searchTarget(ctx, number, target)
		if err != nil {
			return nil, err
		}
		cast, err := t.finalEvaluation(ctx, target, found, report.RandomVariety)
		if err != nil {
			return nil, err
		}
		report.Casts = append(report.Casts, cast)
	}
	report.Episodes = t.evaluator.Progress.Done
	report.archives = t.archives
	return report, nil
}

func (t *tuner) seed(path ...uint64) uint64 { return random.Derive(t.experiment.Seed, path...) }

// sampler makes the trials of a cast against an opponent.
func (t *tuner) sampler(c *castSelection, opponent Player, seeds eval.SeedSequence) *eval.Sampler {
	sampler := eval.NewSampler(t.experiment, c.populations(), seeds)
	sampler.Player = t.scripted(opponent)
	return sampler
}

const (
	// DefaultEpisodes measures a win rate to within 1.6 points.
	DefaultEpisodes = 4000
	leastEpisodes   = 40
	maxEpisodes     = 1_000_000
)

// A budget shares out the episodes. Every part is in proportion to the final evaluation's.
type budget struct {
	archive int // once, to fill the archives
	extreme int // for each target, on the easiest cast and again on the hardest
	search  int // for each target
	fresh   int // for each target, against its own player
	other   int // for each target, against each other player
}

func (t *tuner) budgetFor(fresh int) budget {
	return budget{archive: fresh * (2 + len(t.Targets)) / 4, extreme: fresh / 20, search: fresh * 3 / 2, fresh: fresh, other: fresh / 4}
}

func (t *tuner) total(b budget) int {
	return t.experiment.SampleEpisodes() + b.archive + len(t.Targets)*(2*b.extreme+b.search+b.fresh+(len(t.opponents)-1)*b.other)
}

// planBudget shrinks the final evaluation, and so every part, until all fit the limit.
func (t *tuner) planBudget() error {
	if t.Episodes < leastEpisodes || t.Episodes > maxEpisodes {
		return input.Errorf("the number of episodes must be from %d to %d, not %d", leastEpisodes, maxEpisodes, t.Episodes)
	}
	if least := t.total(t.budgetFor(leastEpisodes)); t.Budget != 0 && t.Budget < least {
		return input.Errorf("this needs a budget of at least %d episodes, not %d", least, t.Budget)
	}
	t.budget = t.budgetFor(t.Episodes)
	for t.Budget != 0 && t.total(t.budget) > t.Budget {
		t.budget = t.budgetFor(t.budget.fresh - 1)
	}
	return nil
}
