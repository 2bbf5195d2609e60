// Package tune finds a varied cast against which the player wins as often as asked.
//
// Scouting fills an archive for each class with genomes that act differently,
// and learns how much of a threat each is. Casting picks the most varied cast of
// a given threat. Aiming plays casts to find the threat that meets a target.
// The figures then come from episodes that none of these saw.
package tune

import (
	"context"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// maxCast bounds the work of casting, which grows with the cube of the size.
const maxCast = 120

// Purposes keep random streams apart. They start above those of the experiments.
const (
	forFounders uint64 = 100 + iota
	forScouting
	forChildren
	forAiming
	forFigures
)

// Options say what to aim at, and how much may be played.
type Options struct {
	result.Options
	// OnTry, if set, is told the win rate of each cast that aiming tries.
	OnTry   func(now result.Progress, winRate float64)
	Targets []Target
	Players []Player // besides the experiment's
	Alone   bool     // plays none of evaluate.players, and adds none
	// MinVariety is the least share of random genomes' variety that a cast must keep.
	MinVariety float64
	Episodes   int // for each cast's final figure
	Budget     int // the most episodes in all; 0 for no limit

	lenient bool // drops MinVariety where there is no variety
}

type tuner struct {
	Options
	experiment       *config.Experiment
	spec             arenas.Spec
	plan             result.Plan
	evaluator        *eval.Evaluator
	variety          *measure.Variety
	seats            []seat
	budget           budget
	leastVariety     float64
	castSize         int
	archives         []*archive // by class
	easiest, hardest *casting
	seconds          stats.Moments
}

// Run tunes a cast for each target. A target that it misses is no error: see [Cast.Met].
func Run(ctx context.Context, e *config.Experiment, options Options) (*Report, error) {
	if !e.Spec().HasPlayer() {
		return nil, input.Errorf("the arena %s has no player, so it has no win rate to tune", e.Spec().Name)
	}
	return eval.With(e, options.Options, func(evaluator *eval.Evaluator) (*Report, error) {
		t := &tuner{Options: options, experiment: e, spec: e.Spec(), plan: e.Plan(), evaluator: evaluator, castSize: min(e.Population, maxCast)}
		return t.run(ctx)
	})
}

func (t *tuner) run(ctx context.Context) (*Report, error) {
	if err := t.seatPlayers(); err != nil {
		return nil, err
	}
	if err := t.shareBudget(); err != nil {
		return nil, err
	}
	t.evaluator.Expect(t.total(t.budget))
	report, err := t.newReport(ctx)
	if err != nil {
		return nil, err
	}
	t.evaluator.Advance(t.experiment.SampleEpisodes())
	if err := t.scout(ctx); err != nil {
		return nil, err
	}
	if err := t.findEnds(); err != nil {
		return nil, err
	}
	for number, target := range t.Targets {
		found, err := t.aim(ctx, number, target)
		if err != nil {
			return nil, err
		}
		cast, err := t.judge(ctx, target, found, report.RandomVariety)
		if err != nil {
			return nil, err
		}
		report.Casts = append(report.Casts, cast)
	}
	report.Episodes, report.archives = t.evaluator.Progress.Done, t.archives
	return report, nil
}

func (t *tuner) seed(path ...uint64) uint64 { return random.Derive(t.experiment.Seed, path...) }

// try plays a cast against a player.
func (t *tuner) try(ctx context.Context, cast config.Cast, player seat, episodes int, seeds eval.SeedSequence) (measure.Outcomes, error) {
	sampler, err := eval.SampleCast(t.experiment, cast, seeds)
	if err != nil {
		return measure.Outcomes{}, err
	}
	sampler.Player = player.scripted
	return measure.CountOutcomes(ctx, t.evaluator, sampler.Take(episodes))
}

// tryAndRecord plays a cast's final episodes, and counts the branches taken in the
// first of them, so that the page costs none of the budget.
func (t *tuner) tryAndRecord(ctx context.Context, cast config.Cast, player seat) (outcomes measure.Outcomes, _ *behaviour.Record, err error) {
	const mostCounted = 200
	sampler, err := eval.SampleCast(t.experiment, cast, eval.SeedSequence{Seed: t.seed(forFigures)})
	if err != nil {
		return outcomes, nil, err
	}
	sampler.Player = player.scripted
	record, err := measure.CountBranches(ctx, t.evaluator, sampler.Take(min(t.budget.fresh, mostCounted)), outcomes.Add)
	if err == nil {
		err = t.evaluator.Play(ctx, sampler.Take(t.budget.fresh-record.BranchEpisodes), outcomes.Add)
	}
	return outcomes, record, err
}
