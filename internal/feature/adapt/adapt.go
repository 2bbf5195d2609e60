// Package adapt tests dynamic difficulty adjustment by Monte Carlo simulation. It plays
// a [genome.Pool] against a player whose skill changes, with the pool's first cast as a
// control on the same episodes (common random numbers). The pool is told only what a game
// would tell it: each NPC's score, and whether the player won.
//
// The subpackage report draws the result.
package adapt

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	maxPlaythroughs = 2000
	maxEncounters   = 2000
	maxFreeze       = 100_000

	// NoLadder stands in place of a ladder's path, to start the pool from random genomes.
	NoLadder = "none"
)

// Purposes keep random streams apart. They start above those of the experiments.
const (
	forPool uint64 = 200 + iota
	forEncounters
	forFrozen
)

// Options say what the pool aims at, and whom it meets.
type Options struct {
	result.Options `json:"-"`
	WinRate        float64       `json:"win_rate"`
	Ladder         []genome.Rung `json:"-"` // nil starts from random genomes
	Scenarios      []string      `json:"-"`
	Change         float64       `json:"change"`     // in skill, from the experiment's
	StepAfter      int           `json:"step_after"` // the last encounter before a step
	Encounters     int           `json:"encounters"`
	Playthroughs   int           `json:"playthroughs"`
	Freeze         int           `json:"freeze"` // episodes for each last cast, or 0
	Pace           float64       `json:"pace"`
	Turnover       float64       `json:"turnover"`
}

// A simulation holds what all the scenarios share.
type simulation struct {
	Options
	experiment *config.Experiment
	plan       result.Plan
	evaluator  *eval.Evaluator
	variety    *measure.Variety
}

// Run plays every scenario. All start from the same pools, and meet the same episodes.
func Run(ctx context.Context, e *config.Experiment, options Options) (*Report, error) {
	if err := options.Check(e); err != nil {
		return nil, err
	}
	scenarios, _ := scenariosNamed(options.Scenarios) // checked above
	return eval.With(e, options.Options, func(evaluator *eval.Evaluator) (_ *Report, err error) {
		s := &simulation{Options: options, experiment: e, plan: e.Plan(), evaluator: evaluator}
		evaluator.Expect(len(scenarios) * (s.Playthroughs*(2*s.Encounters+s.Freeze) + s.behaviourEpisodes()))
		if s.variety, err = measure.NewVariety(ctx, evaluator); err != nil {
			return nil, err
		}
		report := &Report{
			Format: store.AdaptFormat, Arena: s.plan.Arena, Seed: e.Seed, Start: store.StartRandom, Options: options,
			Classes: s.plan.Classes, Emotions: s.plan.Emotions, experiment: e,
		}
		if options.Ladder != nil {
			report.Start = "ladder"
		}
		for _, sc := range scenarios {
			played, err := s.play(ctx, sc)
			if err != nil {
				return nil, err
			}
			report.Results = append(report.Results, played)
		}
		return report, nil
	})
}

// Check refuses options that cannot be played, whatever the ladder.
func (o Options) Check(e *config.Experiment) error {
	switch {
	case !e.Spec().HasPlayer():
		return input.Errorf("the arena %s has no player, so a pool has no one to follow", e.Spec().Name)
	case !(o.WinRate > 0 && o.WinRate < 1):
		return input.Errorf("a pool's win rate must be above 0 and below 1, not %v", o.WinRate)
	case o.Playthroughs < 2 || o.Playthroughs > maxPlaythroughs:
		return input.Errorf("the number of playthroughs must be from 2 to %d, not %d", maxPlaythroughs, o.Playthroughs)
	case o.Encounters < 2 || o.Encounters > maxEncounters:
		return input.Errorf("the number of encounters must be from 2 to %d, not %d", maxEncounters, o.Encounters)
	case o.StepAfter < 0 || o.StepAfter >= o.Encounters:
		return input.Errorf("the step must come after 0 to %d encounters, not %d", o.Encounters-1, o.StepAfter)
	case o.Freeze < 0 || o.Freeze > maxFreeze:
		return input.Errorf("a frozen cast can play 0 to %d episodes, not %d", maxFreeze, o.Freeze)
	case !(o.Change > 0 && o.Change <= 1):
		return input.Errorf("the change in skill must be above 0 and at most 1, not %v", o.Change)
	case !(o.Pace > 0 && o.Pace <= 1 && o.Turnover > 0 && o.Turnover <= 1):
		return input.Errorf("the pace and the turnover must be above 0 and at most 1, not %v and %v", o.Pace, o.Turnover)
	}
	_, err := scenariosNamed(o.Scenarios)
	return err
}

// Scenarios are the ways in which the player's skill can change.
var Scenarios = []string{"learning", "tiring", "step-up", "step-down", "steady"}

// A scenario says how far the skill is from the experiment's, at first and at
// last, in units of the change.
type scenario struct {
	name     string
	from, to float64
	sudden   bool
}

// scenariosNamed leaves out repeats.
func scenariosNamed(names []string) ([]scenario, error) {
	var scenarios []scenario
	for _, name := range names {
		index := input.Index(Scenarios, name)
		if index < 0 {
			return nil, input.Errorf("%s", input.Unknown("scenario", name, Scenarios))
		}
		sc := []scenario{{from: -1, to: 1}, {from: 1, to: -1}, {to: 1, sudden: true}, {to: -1, sudden: true}, {}}[index]
		sc.name = Scenarios[index]
		if !slices.Contains(scenarios, sc) {
			scenarios = append(scenarios, sc)
		}
	}
	return scenarios, nil
}

// skill returns the player's skill in an encounter, counted from 1.
func (s *simulation) skill(sc scenario, encounter int) float64 {
	within := func(offset float64) float64 {
		return min(max(s.experiment.Player.Skill+float64(offset*s.Change), 0), 1)
	}
	from, to := within(sc.from), within(sc.to)
	switch {
	case !sc.sudden:
		return min(max(from+float64((to-from)*float64(encounter-1))/float64(s.Encounters-1), 0), 1)
	case encounter > s.StepAfter:
		return to
	}
	return from
}
