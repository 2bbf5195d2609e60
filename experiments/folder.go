package experiments

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// A folder is a run folder being written.
type folder struct {
	dir                             string
	lock                            io.Closer
	generations, individuals, lives *table // lives is nil unless it was asked for
	population                      *populationWriter
	status                          status
}

// claim locks a folder for the experiment, and returns the status of any earlier attempt.
func (e *Experiment) claim(dir string, resume bool, workers int) (f *folder, earlier *status, err error) {
	if len(e.axes) > 0 {
		return nil, nil, input.Errorf("this experiment is a sweep; run each of its combinations")
	}
	settings, err := e.settings()
	if err != nil {
		return nil, nil, err
	}
	f = &folder{dir: dir, status: newStatus(settings, workers)}
	if f.lock, err = lockFolder(dir, resume); err != nil {
		return nil, nil, err
	}
	if earlier, err = readStatus(dir); err == nil && earlier != nil {
		err = earlier.checkResumable(dir, settings)
		f.status.follow(earlier)
	}
	if err != nil {
		return nil, nil, errors.Join(err, f.lock.Close())
	}
	return f, earlier, nil
}

func (f *folder) alreadyDone(earlier *status) bool {
	return earlier != nil && maps.Equal(earlier.Settings, f.status.Settings) && earlier.isWhole(f.dir)
}

func lockFolder(dir string, resume bool) (io.Closer, error) {
	if err := output.RefuseExisting(dir); err != nil {
		return nil, err
	}
	if err := refuseUsed(dir, resume); err != nil {
		return nil, err
	}
	lock, err := output.Lock(dir)
	if err != nil {
		return nil, err
	}
	// A run may have come and gone since the first look.
	if err := refuseUsed(dir, resume); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

func refuseUsed(dir string, resume bool) error {
	if _, err := os.Stat(filepath.Join(dir, statusFile)); err == nil {
		if resume {
			return nil
		}
		return input.Errorf("%s already holds a run, which is never overwritten; choose another folder, or continue it with --resume", dir)
	}
	return output.RefuseFilled(dir, statusFile+output.PartSuffix)
}

// open starts the files. It writes run.json first, so that from then on the
// folder is known for an unfinished run, wherever the process dies.
func (f *folder) open(e *Experiment) (err error) {
	if err := f.writeStatus(); err != nil {
		return err
	}
	for _, name := range []string{summaryFile, populationFile, behaviour.File, behaviour.ScheduleFile} { // those of a shorter run
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := writeFiles(f.dir, e.files(f.dir)); err != nil {
		return err
	}
	if f.generations, err = openTable(f.path(generationsFile), e.generationsHeader()); err != nil {
		return err
	}
	if f.individuals, err = openTable(f.path(individualsFile), e.individualsHeader()); err != nil {
		return err
	}
	if e.recordLives {
		if f.lives, err = openTable(f.path(livesFile), e.livesHeader()); err != nil {
			return err
		}
	}
	f.population, err = e.createPopulationFile(f.path(populationFile))
	return err
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// tables lists them in the order of writing: a row of generations.csv vouches for the rest.
func (f *folder) tables() []*table {
	var tables []*table
	for _, t := range []*table{f.lives, f.individuals, f.generations} {
		if t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

func (f *folder) count(episodes, npcTicks int) {
	f.status.Episodes += episodes
	f.status.NPCTicks += npcTicks
}

func (f *folder) record(g *generation, variety func(class int) (float64, bool)) error {
	f.count(g.tally.episodes, g.tally.all.decisions())
	for class := range g.classes {
		for position := range g.population {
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
func (f *folder) finish(summary *Summary, failure error, lastStep func(dir string) error) error {
	keepFirst := func(err error) {
		if failure == nil {
			failure = err
		}
	}
	for _, t := range f.tables() {
		keepFirst(t.close())
	}
	if failure == nil {
		failure = f.complete(summary, lastStep)
	} else if f.population != nil {
		f.population.file.Discard()
	}
	switch {
	case failure == nil:
		f.status.Status = finished
	case errors.Is(failure, context.Canceled):
		f.status.Status = interrupted
	default:
		f.status.Status, f.status.Error = "failed", failure.Error()
	}
	keepFirst(f.writeStatus())
	return failure
}

func (f *folder) complete(summary *Summary, lastStep func(dir string) error) error {
	if err := errors.Join(f.population.commit(), output.WriteJSON(f.path(summaryFile), summary)); err != nil {
		return err
	}
	for _, t := range f.tables() {
		if err := t.dropEarlier(); err != nil {
			return err
		}
	}
	f.status.Sizes = sizesIn(f.dir)
	if lastStep == nil {
		return nil
	}
	return lastStep(f.dir)
}
