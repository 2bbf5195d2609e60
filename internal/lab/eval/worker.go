package eval

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

// A worker is one game, with a mind for each of its NPCs.
type worker struct {
	evaluator  *Evaluator
	experiment *config.Experiment // the evaluator's, or the variant of the last trial
	game       game
	minds      []*Mind
	details    []details
	treeNodes  []int // how many each class has
	player     playerMind
	society    *social.Society // if any mind is social
	episode    arenas.Episode
	movement   movementTracker

	// The trial under way.
	trial     *Trial
	result    *Result
	observer  *Observer // or nil
	decisions int       // so far, if situations are kept
}

func (e *Evaluator) newWorker(experiment *config.Experiment) (*worker, error) {
	started, err := startGame(experiment)
	if err != nil {
		return nil, err
	}
	w := &worker{evaluator: e, experiment: experiment, game: started}
	w.makeMinds()
	return w, nil
}

// switchTo readies the worker for another variant. Its game and its minds stay if they still fit.
func (w *worker) switchTo(variant *config.Experiment) (err error) {
	if !w.experiment.SharesStage(variant) {
		if w.game, err = w.game.under(variant); err != nil {
			return err
		}
	}
	earlier := w.experiment
	w.experiment = variant
	if !slices.Equal(earlier.Classes, variant.Classes) || !slices.Equal(earlier.Stage.Roster, variant.Stage.Roster) {
		w.makeMinds()
	}
	return nil
}

func (w *worker) makeMinds() {
	experiment := w.experiment
	w.minds, w.details, w.episode.Minds = nil, nil, nil
	w.treeNodes = nil
	for _, nodes := range NewBranchCounts(experiment) {
		w.treeNodes = append(w.treeNodes, len(nodes))
	}
	if experiment.Community != nil {
		w.society = experiment.Community.NewSociety(len(experiment.Stage.Roster))
	}
	for slot, class := range experiment.Stage.Roster {
		var member minds.Mind
		if experiment.Classes[class].IsSocial() {
			member = w.society.Mind(slot)
		}
		mind := NewMind(experiment, class, member)
		w.minds = append(w.minds, mind)
		w.details = append(w.details, details{w, slot})
		w.episode.Minds = append(w.episode.Minds, mind)
	}
}

// playOn plays a trial on one worker, which it starts if need be. A panic in the game becomes an error.
func (e *Evaluator) playOn(ctx context.Context, index int, t *Trial, r *Result, observer *Observer) (err error) {
	defer func() {
		if cause := recover(); cause == any(ErrAbandoned) {
			err = ErrAbandoned
		} else if cause != nil {
			err = fmt.Errorf("the arena crashed: %v", cause)
		}
		if err != nil {
			err = &EpisodeError{trial: t.Clone(), slot: wholeEpisode, cause: err}
		}
	}()
	experiment := e.experimentOf(t)
	if e.workers[index] == nil {
		if e.workers[index], err = e.newWorker(experiment); err != nil {
			return err
		}
	}
	w := e.workers[index]
	if w.experiment != experiment {
		if err := w.switchTo(experiment); err != nil {
			return err
		}
	}
	w.trial, w.result = t, r
	if observer != nil {
		detach := w.attach(ctx, observer)
		defer detach()
	}
	w.prepare()
	if err := w.game.play(ctx, w); err != nil {
		return err
	}
	if err := checkResult(experiment, &r.Result); err != nil {
		return err
	}
	if w.society != nil {
		r.Ending = w.society.End(r.Seconds)
	}
	if t.Collect&Traits != 0 {
		e.addLifeTraits(experiment, r)
	}
	if t.Collect&Movement != 0 {
		w.noteMovement()
	}
	return nil
}

// prepare blanks the result, and gives the minds their genomes.
func (w *worker) prepare() {
	t, r := w.trial, w.result
	r.reset(w.experiment, t.Collect, len(w.evaluator.probes))
	if t.Collect&Branches != 0 {
		r.resetBranches(w.treeNodes)
	}
	w.decisions = 0
	for slot, mind := range w.minds {
		mind.begin(t.Genomes[slot], random.Derive(uint64(t.Seed), config.ForMind, uint64(slot)))
		mind.actions, mind.details = r.NPCs[slot].Actions, nil
		if t.Collect&(Traits|Branches) != 0 || t.Situations > 0 || w.observer != nil {
			mind.details = &w.details[slot]
		}
	}
	if w.society != nil {
		w.society.Begin()
	}
	observed := w.episode.Trace
	if w.observer == nil {
		observed = nil // it may be left from an episode whose movement was watched
	}
	w.episode = arenas.Episode{Seed: t.Seed, Level: t.Level, Fresh: t.Fresh, Player: t.Player, Minds: w.episode.Minds, Trace: observed}
	w.episode.PlayerMind = w.preparePlayer()
	if t.Collect&Movement != 0 {
		w.watchMovement()
	}
}

func checkResult(e *config.Experiment, result *arenas.Result) error {
	spec := &e.Arena.Spec
	if len(result.Lives) != len(e.Stage.Roster) {
		return fmt.Errorf("the arena reported %d lives for %d NPCs", len(result.Lives), len(e.Stage.Roster))
	}
	if spec.HasPlayer() == (result.Outcome == arenas.Finished) && result.Outcome != arenas.TimedOut {
		return fmt.Errorf("the arena reported the outcome %q, which does not fit whether it has a player", result.Outcome)
	}
	for slot, life := range result.Lives {
		if !IsSummable(life.Lifespan) || life.Lifespan < 0 || len(life.Events) != len(spec.Events) {
			return fmt.Errorf("the arena reported a lifespan of %v and %d kinds of event for NPC %d", life.Lifespan, len(life.Events), slot)
		}
		if event := slices.IndexFunc(life.Events, func(amount float64) bool { return !IsSummable(amount) }); event >= 0 {
			return fmt.Errorf("the arena reported %v of the event %s for NPC %d", life.Events[event], spec.Events[event].Name, slot)
		}
	}
	return nil
}

// IsSummable reports whether sums of such numbers, and of their squares, stay finite.
func IsSummable(value float64) bool { return math.Abs(value) <= 1e100 }
