// Package motion finds what looks broken to someone who watches an episode: NPCs that jitter or
// are stuck, and bodies that share a cell. It traces each fault to the lines of a tree.
// docs/reference/methods.md gives the definitions.
package motion

import (
	"context"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// A Report holds the figures of some episodes.
type Report struct {
	Episodes int `json:"episodes"`
	// Lives counts the NPCs that were reached. One that both jittered and was stuck is Faulty once.
	Lives     int `json:"lives"`
	Jittering int `json:"jittering_lives"`
	Stuck     int `json:"stuck_lives"`
	Faulty    int `json:"faulty_lives"`
	// Pacing counts those whose mind flipped, and who went back and forth too slowly for a jitter.
	Pacing int `json:"pacing_lives"`
	Ticks  int `json:"ticks"`
	// SharedTicks are those on which two bodies that are not down were on one cell.
	SharedTicks int `json:"shared_ticks"`
	// PlayerStand is the longest that the player stayed on one cell, in game seconds.
	PlayerStand float64 `json:"longest_player_stand"`
	// Faults has the first of each kind in each life, in the order of episodes and slots.
	Faults []Fault `json:"-"`

	experiment *config.Experiment
	classLives []int
}

// A Kind is a way to look broken.
type Kind string

// The kinds of fault.
const (
	Jitter Kind = "jitter"
	Pacing Kind = "pacing"
	Stuck  Kind = "stuck"
)

// A Fault is a stretch of one life.
type Fault struct {
	Kind Kind
	// Episode counts as a play of random genomes does.
	Episode, Slot, Class int
	// Tick is when the fault had lasted long enough to count, and Seconds how long it lasted in all.
	Tick    int
	Seconds float64
	Cause
}

// Options say how much to play.
type Options struct {
	Episodes int
	// Decisions, if above 0, ends the measure after the episode in which NPCs have made that many.
	// An episode that alone has more is cut short and left out.
	Decisions int
}

// Applies reports whether the measure makes sense for an experiment. An arena with no player or with
// a clock of hours has no fight to watch, and an outside game does not say who knows of the player.
func Applies(e *config.Experiment) bool {
	return e.Outside == nil && e.Arena.Spec.HasPlayer() && e.Arena.Spec.Clock == ""
}

// Measure watches the first episodes of a play with random genomes. It returns nil if it could watch none.
func Measure(ctx context.Context, e *config.Experiment, options Options) (*Report, error) {
	sampler, err := eval.SampleCast(e, nil, eval.SeedSequence{Seed: e.PlaySeed()})
	if err != nil {
		return nil, err
	}
	return eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (*Report, error) {
		report := &Report{experiment: e, classLives: make([]int, len(e.Classes))}
		var trial eval.Trial
		for decisions := 0; report.Episodes < options.Episodes && (options.Decisions == 0 || decisions < options.Decisions); {
			sampler.Next(&trial)
			watched, played, err := watch(ctx, evaluator, trial, options.Decisions)
			if err != nil {
				return nil, err
			}
			if watched == nil {
				break
			}
			report.add(watched, &played)
			decisions += watched.decisions
		}
		if report.Episodes == 0 {
			return nil, nil
		}
		return report, nil
	})
}

// watch plays a trial and, if it has a fault, plays it again for the cause. It returns no episode if
// the arena shows no frames, or if the NPCs pass a limit on decisions that is above 0.
func watch(ctx context.Context, evaluator *eval.Evaluator, trial eval.Trial, limit int) (*episode, eval.Result, error) {
	limited, stop := context.WithCancel(ctx)
	defer stop()
	watched := newEpisode(evaluator.Experiment)
	observer := watched.observer(false)
	observer.Frame = func(frame *arenas.Frame) {
		watched.frame(frame)
		if limit > 0 && watched.decisions > limit {
			stop()
		}
	}
	played, err := evaluator.Observe(limited, trial, observer)
	switch {
	case limited.Err() != nil:
		return nil, played, ctx.Err()
	case err != nil || watched.frames == 0:
		return nil, played, err
	case watched.hasFault():
		watched = newEpisode(evaluator.Experiment)
		played, err = evaluator.Observe(ctx, trial, watched.observer(true))
	}
	return watched, played, err
}

func (r *Report) add(watched *episode, played *eval.Result) {
	for slot, class := range r.experiment.Stage.Roster {
		if !played.Lives[slot].Reached {
			continue
		}
		r.Lives++
		r.classLives[class]++
		life := &watched.lives[slot]
		faults := life.faults()
		if life.jitter.found || life.stuck.found {
			r.Faulty++
		}
		for _, fault := range faults {
			fault.Episode, fault.Slot, fault.Class = r.Episodes, slot, class
			r.Faults = append(r.Faults, fault)
			switch fault.Kind {
			case Jitter:
				r.Jittering++
			case Pacing:
				r.Pacing++
			case Stuck:
				r.Stuck++
			}
		}
	}
	r.Ticks += watched.frames - 1 // the first frame comes before any tick
	r.SharedTicks += watched.sharedTicks
	r.PlayerStand = max(r.PlayerStand, watched.player.longest)
	r.Episodes++
}
