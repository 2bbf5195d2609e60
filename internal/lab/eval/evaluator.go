// Package eval plays episodes. Every command plays through its [Evaluator]: a search
// proposes each [Trial], often through a [Sampler], and reads each [Result].
//
// It is an ordered parallel map. Workers claim trials from a shared counter, each
// with a game of its own, and results come back in the order of the trials. So the
// number of workers never shows in a result.
package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// MaxWorkers limits the games that play at once.
const MaxWorkers = 1024

// An Evaluator plays the trials of one experiment. It is not safe for concurrent use.
type Evaluator struct {
	Experiment *config.Experiment
	// Progress counts the episodes of Evaluate and Play. It is reported once it has a total, and after each slow episode.
	Progress result.Progress
	// OnTrial, if set, is told of each trial before it is played.
	OnTrial func(*Trial)

	report    func(result.Progress)
	emotions  []string
	workers   []*worker // each is started when first needed
	scorer    scorer
	probes    []traitProbe
	probesErr error // matters only to a trial that collects traits

	// The batch that Play reuses.
	trials  []Trial
	results []Result

	// The workers share these during a batch.
	claimed  atomic.Int64
	failed   atomic.Bool
	running  sync.WaitGroup
	journal  *Journal   // or nil
	keys     []trialKey // of the batch's trials, if there is a journal
	waiting  []int      // the trials that the journal could not answer
	counted  int        // the batch's episodes that are in Progress
	counting sync.Mutex
	identity string // stands for the experiment in a trialKey
}

// New returns an evaluator, which the caller must close.
func New(e *config.Experiment, options result.Options) (*Evaluator, error) {
	const batchEpisodes, batchLives = 256, 20_000 // bound the memory, and how long a stop takes
	if options.Workers < 0 || options.Workers > MaxWorkers {
		return nil, input.Errorf("the number of workers must be from 1 to %d, not %d", MaxWorkers, options.Workers)
	}
	workers := cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	batch := max(4*workers, min(batchEpisodes, batchLives/len(e.Stage.Roster)))
	evaluator := &Evaluator{
		Experiment: e, report: options.Progress, emotions: e.Emotions.Names(), workers: make([]*worker, workers),
		scorer: newScorer(e), trials: make([]Trial, batch), results: make([]Result, batch),
	}
	evaluator.probes, evaluator.probesErr = newTraitProbes(e)
	return evaluator, nil
}

// With does some work with a new evaluator, and then closes it.
func With[T any](e *config.Experiment, options result.Options, work func(*Evaluator) (T, error)) (done T, err error) {
	evaluator, err := New(e, options)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, evaluator.Close()) }()
	return work(evaluator)
}

// Workers returns how many games may play at once.
func (e *Evaluator) Workers() int { return len(e.workers) }

// Expect sets the total of episodes, and starts to report progress towards it.
func (e *Evaluator) Expect(total int) {
	e.Progress.Total = total
	e.Advance(0)
}

// Advance adds episodes to the progress, and reports it.
func (e *Evaluator) Advance(episodes int) {
	e.Progress.Done += episodes
	if e.report != nil && e.Progress.Total > 0 {
		e.report(e.Progress)
	}
}

// Evaluate plays the trials in parallel, and fills in the result of each. The caller
// owns both slices, so that play allocates nothing. The error is that of the first trial to fail.
func (e *Evaluator) Evaluate(ctx context.Context, trials []Trial, results []Result) error {
	for i := range trials {
		if err := e.accept(&trials[i]); err != nil {
			return err
		}
	}
	if err := e.recall(ctx, trials, results); err != nil {
		return err
	}
	e.claimed.Store(0)
	e.failed.Store(false)
	e.counted = 0
	for worker := 1; worker < min(len(e.workers), len(e.waiting)); worker++ {
		e.running.Go(func() { e.work(ctx, worker, trials, results) })
	}
	e.work(ctx, 0, trials, results)
	e.running.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	for i := range trials {
		if err := e.finish(&trials[i], &results[i]); err != nil {
			return err
		}
	}
	e.Advance(len(trials) - e.counted)
	return nil
}

// A Source fills in the next trial, or returns false if there is none.
type Source func(*Trial) bool

// Adjust changes each trial of a source. It is told the trial's number, counted from 0.
func (s Source) Adjust(change func(number int, trial *Trial)) Source {
	number := 0
	return func(trial *Trial) bool {
		if !s(trial) {
			return false
		}
		change(number, trial)
		number++
		return true
	}
}

// Play evaluates all the trials of a source, a batch at a time. It passes each
// with its result to take, in order, which must keep neither.
func (e *Evaluator) Play(ctx context.Context, next Source, take func(*Trial, *Result)) error {
	for {
		filled := 0
		for filled < len(e.trials) && next(&e.trials[filled]) {
			filled++
		}
		if filled == 0 {
			return ctx.Err()
		}
		if err := e.Evaluate(ctx, e.trials[:filled], e.results[:filled]); err != nil {
			return err
		}
		for i := range filled {
			take(&e.trials[i], &e.results[i])
		}
	}
}

func (e *Evaluator) experimentOf(t *Trial) *config.Experiment { return cmp.Or(t.Variant, e.Experiment) }

// accept refuses a trial that the experiment cannot play.
func (e *Evaluator) accept(t *Trial) error {
	experiment := e.experimentOf(t)
	switch {
	case len(t.Genomes) != len(experiment.Stage.Roster):
		return input.Errorf("a trial needs %d genomes, not %d", len(experiment.Stage.Roster), len(t.Genomes))
	case t.Seed < 0 || t.Level < 0 || t.Level >= max(1, len(experiment.Levels)):
		return input.Errorf("a trial cannot have the seed %d and the level %d", t.Seed, t.Level)
	case !(t.Player.Skill >= 0 && t.Player.Skill <= 1) || t.Player.Style < 0 || t.Player.Style >= max(1, len(experiment.Arena.Spec.Styles)):
		return input.Errorf("a trial cannot have the skill %v and the style %d", t.Player.Skill, t.Player.Style)
	case t.Collect&Traits != 0 && e.probesErr != nil:
		return e.probesErr
	}
	for _, genes := range t.Genomes {
		if err := config.CheckGenes("a trial's genome", genes, e.emotions); err != nil {
			return err
		}
	}
	if e.OnTrial != nil {
		e.OnTrial(t)
	}
	return nil
}

// work plays trials until none is left or one has failed. They are claimed in
// order, so all before the first to fail have been played.
func (e *Evaluator) work(ctx context.Context, worker int, trials []Trial, results []Result) {
	for !e.failed.Load() && ctx.Err() == nil {
		next := int(e.claimed.Add(1)) - 1
		if next >= len(e.waiting) {
			return
		}
		i, began := e.waiting[next], time.Now()
		isFirst := e.workers[worker] == nil
		err := e.playOn(ctx, worker, &trials[i], &results[i], nil)
		if err == nil {
			err = e.record(i, &results[i], time.Since(began), isFirst)
		}
		results[i].err = err
		if err != nil {
			e.failed.Store(true)
		}
	}
}

// record journals an episode that has just ended. If it was slow, its progress does not wait for the batch.
func (e *Evaluator) record(trial int, r *Result, took time.Duration, isFirst bool) error {
	if e.journal != nil {
		if err := e.journal.add(e.keys[trial], r, took, isFirst, len(e.workers)); err != nil {
			return err
		}
	}
	if took >= slowEpisode {
		e.counting.Lock()
		defer e.counting.Unlock()
		e.counted++
		e.Advance(1)
	}
	return nil
}

// finish scores a trial that has been played. It runs on the caller's goroutine,
// so that a scoring delegate need not be safe for concurrent use.
func (e *Evaluator) finish(t *Trial, r *Result) error {
	if r.err != nil || t.Collect&Scores == 0 {
		return r.err
	}
	for slot, life := range r.Lives {
		if !life.Reached {
			continue
		}
		var err error
		if r.NPCs[slot].Score, err = e.scorer.score(e.experimentOf(t), r, slot); err != nil {
			return &EpisodeError{trial: t.Clone(), slot: slot, cause: err}
		}
	}
	return nil
}

// Restarts counts the times that a game failed and was started again.
func (e *Evaluator) Restarts() (count int) {
	for _, w := range e.workers {
		if w != nil {
			count += w.game.restarts()
		}
	}
	return count
}

// Close ends the games side by side, since an engine can be slow to exit.
func (e *Evaluator) Close() error {
	errs := make([]error, len(e.workers))
	for i, w := range e.workers {
		if w != nil {
			e.running.Go(func() { errs[i] = w.game.Close() })
		}
	}
	e.running.Wait()
	if restarts := e.Restarts(); restarts > 1 {
		e.Experiment.Warn(fmt.Sprintf("the game failed more than once: it was started again %d times", restarts))
	}
	return errors.Join(errs...)
}
