// Package evolve runs the genetic algorithm: it scores each generation, breeds the
// next, and writes the run folder as it goes.
//
// The folder's tables are its only checkpoint. They hold every score exactly, and
// breeding repeats from the scores and the seed. So a run resumes, and finds a past
// episode, by breeding again from what the tables recorded.
package evolve

import (
	"context"
	"errors"
	"fmt"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Options say how to run an experiment. RunOptions in package experiments explains the fields.
type Options struct {
	result.Options
	Resume   bool
	LastStep func(dir string) error
}

// A run is an experiment under way.
type run struct {
	evaluator *eval.Evaluator
	folder    *folder
	variety   measure.PendingVariety
	progress  func(result.Progress)
	survivors config.Populations // a sample of each replicate's last generation
}

// Run evolves every replicate. However it ends, the folder keeps the generations that were finished.
func Run(ctx context.Context, e *config.Experiment, dir string, options Options) (summary *result.Summary, err error) {
	evaluator, err := eval.New(e, options.Options)
	if err != nil {
		return nil, err
	}
	f, err := claim(e, dir, options.Resume, evaluator.Workers())
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.lock.Close()) }()
	if f.alreadyDone() {
		return store.ReadSummary(dir)
	}
	if f.wasStarted() {
		f.status.ResumedFrom = new(0)
	}
	if err = f.open(e); err == nil {
		err = measure.WithVariety(ctx, evaluator, func(variety measure.PendingVariety) (err error) {
			r := run{evaluator: evaluator, folder: f, variety: variety, progress: options.Progress}
			summary, err = r.evolveAll(ctx)
			return err
		})
	}
	f.status.Restarts = evaluator.Restarts()
	if err := f.finish(summary, errors.Join(err, evaluator.Close()), options.LastStep); err != nil {
		return nil, err
	}
	return summary, nil
}

func (r *run) evolveAll(ctx context.Context) (*result.Summary, error) {
	e := r.evaluator.Experiment
	summary := e.NewSummary(store.Run)
	r.survivors = make(config.Populations, len(e.Classes))
	for replicate := range e.Replicates {
		evolved, err := r.evolve(ctx, replicate)
		if err != nil {
			return nil, fmt.Errorf("replicate %d, %w", replicate, err)
		}
		summary.Replicates = append(summary.Replicates, evolved)
	}
	record, err := describe(ctx, r.evaluator, r.survivors)
	if err != nil {
		return nil, fmt.Errorf("watching the last generation: %w", err)
	}
	record.MoveMembers(measure.PositionInRun(r.evaluator.Experiment))
	return summary, output.WriteJSON(r.folder.path(store.BehaviourFile), record)
}

func describe(ctx context.Context, evaluator *eval.Evaluator, survivors config.Populations) (*behaviour.Record, error) {
	e := evaluator.Experiment
	return measure.Behaviour(ctx, evaluator, survivors, e.Player, measure.BehaviourEpisodes(e.Budget()))
}

func (r *run) evolve(ctx context.Context, replicate int) (evolved result.Replicate, err error) {
	e := r.evaluator.Experiment
	g := firstGeneration(e, replicate)
	start, err := r.measureFresh(ctx, g)
	if err != nil {
		return evolved, err
	}
	evolved = result.Replicate{Seed: e.ReplicateSeed(replicate), Figures: start, Start: &start}
	if replicate > 0 {
		start.Rates = nil // a comparison reads only the first's, and baselines should stay small
	}
	for {
		if err := r.scoreOrRestore(ctx, g); err != nil {
			return evolved, fmt.Errorf("generation %d: %w", g.number, err)
		}
		if r.progress != nil {
			r.progress(result.Progress{Done: replicate*(e.Generations+1) + g.number + 1, Total: e.Replicates * (e.Generations + 1)})
		}
		for class := range e.Classes {
			evolved.UnreachedGenomes += g.unreached(class)
			evolved.MostBarred = max(evolved.MostBarred, g.barred(class))
		}
		if g.number == e.Generations {
			break
		}
		if g, err = g.breed(); err != nil {
			return evolved, err
		}
	}
	if g.number > 0 {
		if evolved.Figures, err = r.measureFresh(ctx, g); err != nil {
			return evolved, err
		}
	}
	if replicate == 0 {
		if err := r.writeSchedule(ctx, g); err != nil {
			return evolved, fmt.Errorf("noting the schedule: %w", err)
		}
	}
	measure.AddSample(r.survivors, g.genomes)
	return evolved, r.folder.population.Add(replicate, g.genomes)
}

func (r *run) scoreOrRestore(ctx context.Context, g *generation) error {
	if restored, err := r.folder.restore(g); restored || err != nil {
		return err
	}
	if err := g.completeBreeding(r.variety); err != nil {
		return err
	}
	if err := g.score(ctx, r.evaluator, r.folder.lives); err != nil {
		return err
	}
	variety, err := r.variety()
	if err != nil {
		return err
	}
	return r.folder.record(g, variety)
}

func (r *run) measureFresh(ctx context.Context, g *generation) (result.Figures, error) {
	figures, err := measure.Figures(ctx, r.evaluator, g.subject(), r.variety, nil)
	if err != nil {
		return figures, fmt.Errorf("measuring generation %d: %w", g.number, r.evaluator.NameGenomes(err, g.id))
	}
	r.folder.count(figures.Episodes, figures.NPCTicks)
	return figures, nil
}

// writeSchedule sets a replicate's last generation beside its first.
func (r *run) writeSchedule(ctx context.Context, last *generation) error {
	e, shown := last.experiment, []*generation{last}
	if last.number > 0 {
		shown = []*generation{firstGeneration(e, last.replicate), last}
	}
	var routines []measure.Routine
	for _, g := range shown {
		name := fmt.Sprint("generation ", g.number)
		if e.Replicates > 1 {
			name += fmt.Sprint(" of replicate ", g.replicate)
		}
		routines = append(routines, measure.Routine{Name: name, Subject: g.subject()})
	}
	return measure.WriteSchedule(ctx, r.evaluator, r.folder.dir, routines...)
}
