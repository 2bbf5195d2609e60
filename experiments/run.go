package experiments

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// Options say how to work. None changes a result.
type Options struct {
	Workers  int            // 0 uses every core
	Progress func(Progress) // if set, it is called from the caller's goroutine
}

// RunOptions say how to run an experiment.
type RunOptions struct {
	Options
	// Resume continues the run in the folder, if there is one, to the same bytes
	// as an unbroken run. Only its generations and replicates may have been raised.
	Resume bool
	// LastStep, if set, is called when the data files are complete, and before
	// the run counts as finished. Plots are drawn here.
	LastStep func(dir string) error
}

// Progress counts generations in a run, and episodes in play.
type Progress struct {
	Done, Total int
}

// A run is an experiment under way.
type run struct {
	*crew
	folder     *folder
	situations pendingBank
	progress   func(Progress)
	survivors  populations // of each replicate's last generation, as many as a description can use
}

// Run evolves every replicate, and writes the run folder as it goes. Unless it
// resumes, the folder must be new or empty. However the run ends, the folder
// keeps the generations that were finished.
func (e *Experiment) Run(ctx context.Context, dir string, options RunOptions) (_ *Summary, err error) {
	c, err := e.newCrew(options.Workers)
	if err != nil {
		return nil, err
	}
	f, earlier, err := e.claim(dir, options.Resume, len(c.workers))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.lock.Close()) }()
	if f.alreadyDone(earlier) {
		return ReadSummary(dir)
	}
	if earlier != nil && earlier.Status != pending {
		f.status.ResumedFrom = new(0)
	}
	var summary *Summary
	if err = f.open(e); err == nil {
		err = c.withBank(ctx, func(situations pendingBank) (err error) {
			summary, err = (&run{crew: c, folder: f, situations: situations, progress: options.Progress}).evolveAll(ctx)
			return err
		})
	}
	f.status.Restarts = c.restarts()
	if err := f.finish(summary, errors.Join(err, c.close()), options.LastStep); err != nil {
		return nil, err
	}
	return summary, nil
}

func (e stagehand) CheckResume(dir string) error {
	settings, err := e.settings()
	if err != nil {
		return err
	}
	earlier, err := readStatus(dir)
	if err != nil || earlier == nil {
		return err
	}
	return earlier.checkResumable(dir, settings)
}

func (e stagehand) Reserve(dir string) (err error) {
	if _, err := os.Stat(filepath.Join(dir, "sweep.json")); err == nil && len(e.axes) > 0 {
		return writeFiles(dir, e.files(dir))
	}
	f, earlier, err := e.claim(dir, true, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.lock.Close()) }()
	if f.alreadyDone(earlier) {
		return nil
	}
	if f.status.Status = pending; earlier != nil && earlier.Status != pending {
		f.status.Status = interrupted
	}
	if err := f.writeStatus(); err != nil {
		return err
	}
	return writeFiles(dir, e.files(dir))
}

func (r *run) evolveAll(ctx context.Context) (*Summary, error) {
	summary := r.newSummary(kindRun)
	r.survivors = make(populations, len(r.classes))
	for replicate := range r.replicates {
		result, err := r.evolve(ctx, replicate)
		if err != nil {
			return nil, fmt.Errorf("replicate %d, %w", replicate, err)
		}
		summary.Replicates = append(summary.Replicates, result)
	}
	description, err := r.describe(ctx, r.survivors, r.player, r.watchedEpisodes())
	if err != nil {
		return nil, fmt.Errorf("watching the last generation: %w", err)
	}
	return summary, output.WriteBytes(r.folder.path(behaviour.File), description)
}

func (r *run) evolve(ctx context.Context, replicate int) (result Replicate, err error) {
	g := r.firstGeneration(replicate)
	start, err := r.measureFresh(ctx, g)
	if err != nil {
		return result, err
	}
	result = Replicate{Seed: r.replicateSeed(replicate), Figures: start, Start: &start}
	for {
		if err := r.scoreAndRecord(ctx, g); err != nil {
			return result, fmt.Errorf("generation %d: %w", g.number, err)
		}
		for class := range r.classes {
			result.UnreachedGenomes += g.unreached(class)
			result.MostBarred = max(result.MostBarred, g.barred(class))
		}
		if g.number == r.generations {
			break
		}
		if g, err = g.breed(); err != nil {
			return result, err
		}
	}
	if g.number > 0 {
		if result.Figures, err = r.measureFresh(ctx, g); err != nil {
			return result, err
		}
	}
	if replicate == 0 {
		if err := r.writeSchedule(ctx, g); err != nil {
			return result, fmt.Errorf("noting the schedule: %w", err)
		}
	}
	r.survivors.addSample(g.genomes)
	return result, r.folder.population.add(g.replicate, g.genomes)
}

func (r *run) scoreAndRecord(ctx context.Context, g *generation) error {
	restored, err := r.folder.restore(g)
	if err == nil && !restored {
		if err = g.score(ctx, r.crew, r.folder.lives); err == nil {
			err = r.record(g)
		}
	}
	if err != nil {
		return err
	}
	if r.progress != nil {
		r.progress(Progress{Done: g.replicate*(r.generations+1) + g.number + 1, Total: r.replicates * (r.generations + 1)})
	}
	return nil
}

func (r *run) record(g *generation) error {
	situations, err := r.situations()
	if err != nil {
		return err
	}
	return r.folder.record(g, func(class int) (float64, bool) { return r.variety(situations, class, g.genomes[class]) })
}

// measureFresh uses the same episodes for the first and the last generation, so
// that the difference between them is the populations'.
func (r *run) measureFresh(ctx context.Context, g *generation) (Figures, error) {
	figures, err := r.measure(ctx, r.situations, g.genomes, r.freshSeed(g.replicate), r.freshEpisodes, func(*match, *tally) {})
	if err != nil {
		return figures, fmt.Errorf("measuring generation %d: %w", g.number, r.nameGenomes(err, g.genomes, g.id))
	}
	r.folder.count(figures.Episodes, figures.NPCTicks)
	return figures, nil
}

func (p populations) addSample(genomes populations) {
	for class, population := range genomes {
		p[class] = append(p[class], evenlySpaced(population, mostSampled)...)
	}
}
