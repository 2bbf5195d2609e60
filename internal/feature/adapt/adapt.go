// Package adapt plays the live pool against a player whose skill changes, beside
// a cast that stays as it began. The pool is told what a game would tell it:
// each NPC's score, and whether the player won.
package adapt

import (
	"context"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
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

type lab struct {
	Options
	experiment *config.Experiment
	plan       result.Plan
	evaluator  *eval.Evaluator
	variety    *measure.Variety
	ladder     genome.Ladder
}

// Run plays every scenario. All start from the same pools, and meet the same episodes.
func Run(ctx context.Context, e *config.Experiment, options Options) (*Report, error) {
	if err := options.Check(e); err != nil {
		return nil, err
	}
	scenarios, _ := scenariosNamed(options.Scenarios) // checked above
	return eval.With(e, options.Options, func(evaluator *eval.Evaluator) (_ *Report, err error) {
		l := &lab{Options: options, experiment: e, plan: e.Plan(), evaluator: evaluator, ladder: e.NewLadder(options.Ladder...)}
		evaluator.Expect(len(scenarios) * (l.Playthroughs*(2*l.Encounters+l.Freeze) + l.watchedEpisodes()))
		if l.variety, err = measure.NewVariety(ctx, evaluator); err != nil {
			return nil, err
		}
		report := l.newReport(e)
		for _, s := range scenarios {
			course, err := l.play(ctx, s)
			if err != nil {
				return nil, err
			}
			report.Courses = append(report.Courses, course)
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
