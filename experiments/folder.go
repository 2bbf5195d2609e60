package experiments

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/output"
	"github.com/npc-emotion-lab/genie/internal/version"
)

const (
	statusFile = "run.json"
	// folderFormat also covers the CSV files, which have no room for a version of their own.
	folderFormat = 1
)

// A folder is a run folder being written.
type folder struct {
	dir                      string
	generations, individuals *output.CSV
	population               *populationWriter
	status                   status
}

// A status is the content of run.json, the only data file that holds a clock time.
type status struct {
	Format   int       `json:"format"`
	Version  string    `json:"version"`
	Platform string    `json:"platform"`
	Status   string    `json:"status"`
	Error    string    `json:"error,omitempty"`
	Started  time.Time `json:"started"`
	Seconds  float64   `json:"seconds"`
	Workers  int       `json:"workers"`
	Episodes int       `json:"episodes"`
	NPCTicks int       `json:"npc_ticks"`
}

func (e *Experiment) createFolder(dir string, workers int) (_ *folder, err error) {
	if err := refuseUsed(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &folder{dir: dir, status: status{
		Format: folderFormat, Version: version.String(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Status: "running", Started: time.Now(), Workers: workers,
	}}
	// Only one of two runs that start together can create this file.
	if f.generations, err = output.CreateCSV(f.path(generationsFile), e.generationsHeader()); errors.Is(err, fs.ErrExist) {
		return nil, holdsRun(dir)
	} else if err != nil {
		return nil, err
	}
	if f.individuals, err = output.CreateCSV(f.path(individualsFile), e.individualsHeader()); err == nil {
		f.population, err = e.createPopulationFile(f.path(populationFile))
	}
	if err == nil {
		err = errors.Join(f.writeStatus(), e.Save(dir))
	}
	if err != nil {
		return nil, f.finish(nil, err)
	}
	return f, nil
}

func holdsRun(dir string) error {
	return input.Errorf("%s already holds a run, which is never overwritten; choose another folder", dir)
}

func refuseUsed(dir string) error {
	if err := output.RefuseExisting(dir); err != nil {
		return err
	}
	if output.RefuseExisting(dir, statusFile) != nil {
		return holdsRun(dir)
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be read fails when it is written
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return input.Errorf("%s already holds %s; a run needs a new or empty folder", dir, entry.Name())
		}
	}
	return nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) count(episodes, npcTicks int) {
	f.status.Episodes += episodes
	f.status.NPCTicks += npcTicks
}

func (f *folder) record(g *generation, situations bank) error {
	f.count(g.tally.episodes, g.tally.all.decisions())
	for class := range g.classes {
		for position := range g.population {
			f.individuals.Add(g.individualRow(class, position))
		}
		f.generations.Add(g.generationRow(class, situations))
	}
	return errors.Join(f.individuals.Flush(), f.generations.Flush())
}

// finish closes the files and records how the run ended. It returns the run's
// failure or, if there was none, its own.
func (f *folder) finish(summary *Summary, failure error) error {
	keepFirst := func(err error) {
		if failure == nil {
			failure = err
		}
	}
	for _, table := range []*output.CSV{f.generations, f.individuals} {
		if table != nil {
			keepFirst(table.Close())
		}
	}
	if failure == nil {
		failure = errors.Join(f.population.commit(), output.WriteJSON(f.path(summaryFile), summary))
	} else if f.population != nil {
		f.population.file.Discard()
	}
	switch {
	case failure == nil:
		f.status.Status = "finished"
	case errors.Is(failure, context.Canceled):
		f.status.Status = "interrupted"
	default:
		f.status.Status, f.status.Error = "failed", failure.Error()
	}
	keepFirst(f.writeStatus())
	return failure
}

func (f *folder) writeStatus() error {
	status := f.status
	status.Seconds = time.Since(status.Started).Round(time.Millisecond).Seconds()
	status.Started = status.Started.UTC().Truncate(time.Second)
	return output.WriteJSON(f.path(statusFile), status)
}
