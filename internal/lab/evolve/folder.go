package evolve

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A folder is a run folder being written.
type folder struct {
	dir                             string
	lock                            io.Closer
	generations, individuals, lives *table // lives is nil unless it was asked for
	population                      *config.PopulationWriter
	status                          store.Status
	earlier                         *store.Status // of an earlier attempt, or nil
}

// claim locks a folder for the experiment, and refuses one that holds another's run.
func claim(e *config.Experiment, dir string, resume bool, workers int) (*folder, error) {
	if len(e.Sweep()) > 0 {
		return nil, input.Errorf("this experiment is a sweep; run each of its combinations")
	}
	lock, err := store.Run.Claim(dir, resume)
	if err != nil {
		return nil, err
	}
	f, err := inspect(e, dir, workers)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	f.lock = lock
	return f, nil
}

// inspect reads the status of any earlier attempt, and checks that the experiment may continue it.
func inspect(e *config.Experiment, dir string, workers int) (*folder, error) {
	settings, err := e.Settings()
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, status: store.NewStatus(settings, workers)}
	if f.earlier, err = store.ReadStatus(dir); err != nil || f.earlier == nil {
		return f, err
	}
	f.status.ContinueFrom(f.earlier)
	return f, f.earlier.CheckResumable(dir, settings)
}

// CheckResume reports whether the run in a folder, if it holds one, could be resumed as this experiment.
func CheckResume(e *config.Experiment, dir string) error {
	_, err := inspect(e, dir, 0)
	return err
}

// Reserve writes the experiment into a run folder without playing it, so that another
// process can load it from there and resume it. The folder may already hold this run.
func Reserve(e *config.Experiment, dir string) (err error) {
	f, err := claim(e, dir, true, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.lock.Close()) }()
	if f.alreadyDone() {
		return nil
	}
	f.status.State = store.Pending
	if f.wasStarted() {
		f.status.State = store.Interrupted
	}
	if err := f.status.Write(dir); err != nil {
		return err
	}
	return e.WriteFiles(dir)
}

func (f *folder) alreadyDone() bool {
	return f.earlier != nil && maps.Equal(f.earlier.Settings, f.status.Settings) && f.earlier.IsWhole(f.dir)
}

func (f *folder) wasStarted() bool { return f.earlier != nil && f.earlier.State != store.Pending }

// open starts the files. It writes run.json first, so that from then on the
// folder is known for an unfinished run, wherever the process dies.
func (f *folder) open(e *config.Experiment) (err error) {
	if err := f.status.Write(f.dir); err != nil {
		return err
	}
	for _, name := range []string{store.SummaryFile, store.PopulationFile, store.BehaviourFile, store.ScheduleFile} { // those of a shorter run
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := e.WriteFiles(f.dir); err != nil {
		return err
	}
	if f.generations, err = openTable(f.path(store.GenerationsFile), generationsHeader(e)); err != nil {
		return err
	}
	if f.individuals, err = openTable(f.path(store.IndividualsFile), individualsHeader(e)); err != nil {
		return err
	}
	if e.RecordLives {
		if f.lives, err = openTable(f.path(store.LivesFile), livesHeader(e)); err != nil {
			return err
		}
	}
	f.population, err = e.CreatePopulationFile(f.path(store.PopulationFile))
	return err
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// tables lists them in the order of writing: a row of generations.csv shows that the others are complete.
func (f *folder) tables() []*table {
	return slices.DeleteFunc([]*table{f.lives, f.individuals, f.generations}, func(t *table) bool { return t == nil })
}

func (f *folder) count(episodes, npcTicks int) {
	f.status.Episodes += episodes
	f.status.NPCTicks += npcTicks
}

func (f *folder) record(g *generation, variety *measure.Variety) error {
	f.count(g.totals.Episodes(), g.totals.All.Decisions())
	for class := range g.experiment.Classes {
		for position := range g.experiment.Population {
			f.individuals.Add(g.individualRow(class, position))
		}
		f.generations.Add(g.generationRow(class, variety))
	}
	return f.flush()
}

func (f *folder) flush() error {
	for _, t := range f.tables() {
		if err := t.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// finish closes the files and records how the run ended. It returns the run's
// failure or, if there was none, its own.
func (f *folder) finish(summary *result.Summary, failure error, lastStep func(dir string) error) error {
	for _, t := range f.tables() {
		failure = cmp.Or(failure, t.close())
	}
	if failure == nil {
		failure = f.complete(summary, lastStep)
	} else if f.population != nil {
		f.population.Discard()
	}
	switch {
	case failure == nil:
		f.status.State = store.Finished
	case errors.Is(failure, context.Canceled):
		f.status.State = store.Interrupted
	default:
		f.status.State, f.status.Error = store.Failed, failure.Error()
	}
	return cmp.Or(failure, f.status.Write(f.dir))
}

func (f *folder) complete(summary *result.Summary, lastStep func(dir string) error) error {
	if err := errors.Join(f.population.Commit(), output.WriteJSON(f.path(store.SummaryFile), summary)); err != nil {
		return err
	}
	for _, t := range f.tables() {
		if err := t.dropEarlier(); err != nil {
			return err
		}
	}
	f.status.Sizes = store.ResultSizes(f.dir)
	if lastStep == nil {
		return nil
	}
	return lastStep(f.dir)
}
