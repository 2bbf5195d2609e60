// Package tune finds a varied cast against which the player wins as often as asked.
//
// It is Bayesian adaptive search over casts, which learns from every episode:
//
//  1. An opening batch of random genomes gives the situations over which variety is measured.
//  2. explore plays teams of clones. From them a surrogate learns how hard each genome of an
//     archive is to beat, which is its threat, and the extremes breed.
//  3. An aiming plays, batch by batch, the most varied cast that a model expects to meet a
//     target. A castSelection picks that cast, and each batch corrects the model.
//     Limits on events, and the gaps between the targets of one cast, are further goals of that selection.
//  4. The model's interval for the last cast gives the verdict.
//
// The subpackage report draws the result.
package tune

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// maxCast bounds the work of selecting a cast, which grows with the cube of the size.
const maxCast = 120

// Purposes keep random streams apart. They start above those of the experiments.
const (
	forFounders uint64 = 100 + iota
	forTeams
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
	OneCast bool     // meets all the targets at once
	Limits  []Limit  // on every cast
	Players []Player // besides the experiment's
	Alone   bool     // plays none of evaluate.players, and adds none
	// MinVariety is the least share of random genomes' variety that a cast must keep.
	MinVariety float64
	Episodes   int // fresh ones, for each cast's figure; 0 takes the model's
	Budget     int // the most episodes in all; 0 for no limit
	// Tolerance, if above 0, is how near a win rate must be. The search then plays until that is settled.
	Tolerance float64
	From      *Earlier // or nil

	varietyOptional bool // drops MinVariety where there is no variety
}

// A tuner holds the state of one search.
type tuner struct {
	Options
	experiment *config.Experiment
	evaluator  *eval.Evaluator
	inputs     map[string]string
	opponents  []Player
	budget     budget
	castSize   int

	variety       *measure.Variety
	randomVariety float64
	archives      []*archive // by class
	earlierCasts  [][][]int  // the copies of each member, by cast and class
	wasAltered    []bool     // for each earlier cast, by new bounds, so that its figures do not apply

	// surrogates is empty until the opening has been played. One cast for several targets needs one for
	// each, to learn which genomes widen the gaps between them. Otherwise there is one.
	surrogates []*surrogate
	batches    []batch
	explored   int           // episodes
	seconds    stats.Moments // the lengths of all the search's episodes
	lengthUnit float64       // in seconds
}

// Run tunes a cast for each target. A target that it misses is no error: see [Cast.Verdict].
// If it is stopped or the game fails, it may also return a report with the best casts so far, for [Report.SaveCasts].
func Run(ctx context.Context, e *config.Experiment, options Options) (*Report, error) {
	if !e.Spec().HasPlayer() {
		return nil, input.Errorf("the arena %s has no player, so it has no win rate to tune", e.Spec().Name)
	}
	return eval.With(e, options.Options, func(evaluator *eval.Evaluator) (*Report, error) {
		t := &tuner{Options: options, experiment: e, evaluator: evaluator, inputs: inputsOf(e), castSize: min(e.Population, maxCast)}
		if err := t.listOpponents(); err != nil {
			return nil, err
		}
		if err := cmp.Or(t.checkTargets(), t.checkLimits()); err != nil {
			return nil, err
		}
		if err := t.planBudget(); err != nil {
			return nil, err
		}
		return t.run(ctx)
	})
}

// inputsOf leaves out what a tune does not use, or matches by itself.
func inputsOf(e *config.Experiment) map[string]string {
	inputs := e.NewSummary(store.Play).Inputs
	delete(inputs, "scoring")
	delete(inputs, "player")
	return inputs
}

func (t *tuner) run(ctx context.Context) (*Report, error) {
	t.evaluator.Expect(t.total(t.budget))
	var casts []Cast
	err := t.prepare(ctx)
	groups := slices.Collect(slices.Chunk(t.Targets, t.targetsOfCast()))
	for err == nil && len(casts) < len(groups) {
		a := t.newAiming(groups[len(casts)])
		var cast Cast
		if cast, err = a.findCast(ctx, len(groups)-len(casts)); err == nil {
			casts = append(casts, cast)
		}
	}
	switch {
	case err == nil:
		return t.newReport(casts), nil
	case t.evaluator.Progress.Done == 0 || errors.Is(err, input.ErrBad):
		return nil, err
	}
	for _, targets := range groups[len(casts):] {
		casts = append(casts, t.newAiming(targets).bestSoFar())
	}
	return &Report{Casts: casts, experiment: t.experiment}, err
}

// targetsOfCast is how many targets each cast must meet.
func (t *tuner) targetsOfCast() int {
	if t.OneCast {
		return len(t.Targets)
	}
	return 1
}

// prepare fills the archives, and learns which of their members are hard.
func (t *tuner) prepare(ctx context.Context) error {
	for _, name := range t.experiment.ClassNames() {
		t.archives = append(t.archives, &archive{class: name, traits: t.experiment.Traits()})
	}
	if t.From != nil {
		t.addEarlier()
	} else {
		t.addFounders()
	}
	err := t.playOpening(ctx, t.startingCast(t.Targets[0]))
	rounds := min((t.budget.explore+2*leastBatch-1)/(2*leastBatch), 4*t.targetsOfCast())
	for round := 0; round < rounds && err == nil; round++ {
		err = t.explore(ctx, t.conditionOf(t.Targets[round%len(t.Targets)]), share(t.budget.explore, round, rounds))
	}
	return err
}

// allowance says at what count of episodes the next cast's search is planned to end, and must end.
// Those are the same unless there is a tolerance to settle.
func (t *tuner) allowance(castsLeft int) (planned, limit int) {
	const mostTimesPlanned = 10 // a win rate right at the edge of the tolerance is never settled
	done := t.evaluator.Progress.Done
	shareOf := func(total int) int { return done + (total-done)/castsLeft - t.afterSearch(t.budget) }
	if t.Tolerance == 0 {
		return shareOf(t.total(t.budget)), shareOf(t.total(t.budget))
	}
	search := t.budget.search * t.targetsOfCast()
	limit = done + mostTimesPlanned*search
	if t.Budget > 0 {
		limit = shareOf(t.Budget)
	}
	return min(done+search, limit), limit
}

// expectMore raises the total of the progress, if a tolerance takes longer to settle than was planned.
func (t *tuner) expectMore(episodes int) {
	t.evaluator.Progress.Total = max(t.evaluator.Progress.Total, t.evaluator.Progress.Done+episodes)
}

func (t *tuner) newReport(casts []Cast) *Report {
	e := t.experiment
	_, noSecondLevel := e.Layout(1)
	r := &Report{
		Format: Format, Arena: e.Arena.Spec.Name, Seed: e.Seed, Episodes: t.evaluator.Progress.Done, Players: t.opponents,
		RandomVariety: t.randomVariety, MinVariety: t.MinVariety, GeneratedLevels: len(e.Levels) == 0 && noSecondLevel == nil,
		Tolerance: t.verdictTolerance(), Inputs: t.inputs, Change: t.change(), Casts: casts, Options: t.Options, experiment: e, archives: t.archives,
	}
	for _, a := range t.archives {
		a.chooseAxes()
	}
	addArchetypes(casts)
	return r
}

func (t *tuner) verdictTolerance() float64 { return cmp.Or(t.Tolerance, DefaultTolerance) }

// seed gives a tune that starts from another its own episodes, since it counts the earlier ones as independent evidence.
func (t *tuner) seed(path ...uint64) uint64 {
	if t.From != nil {
		path = append(path, t.From.identity)
	}
	return random.Derive(t.experiment.Seed, path...)
}
