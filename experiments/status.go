package experiments

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const (
	statusFile = "run.json"
	// folderFormat also covers the CSV files, which have no room for a version of their own.
	folderFormat = 1

	pending     = "pending"
	interrupted = "interrupted"
	finished    = "finished"
)

// A status is the content of run.json, the only data file that holds a clock time.
type status struct {
	Format          int               `json:"format"`
	Version         string            `json:"version"`
	Platform        string            `json:"platform"`
	Status          string            `json:"status"`
	Error           string            `json:"error,omitempty"`
	Started         time.Time         `json:"started"`
	Seconds         float64           `json:"seconds"`
	Workers         int               `json:"workers"`
	Episodes        int               `json:"episodes"`
	NPCTicks        int               `json:"npc_ticks"`
	Restarts        int               `json:"restarts,omitempty"` // of an outside game
	ResumedFrom     *int              `json:"resumed_from,omitempty"`
	EarlierVersions []string          `json:"earlier_versions,omitempty"`
	ExtendedFrom    map[string]string `json:"extended_from,omitempty"` // the counts at which it last finished
	Sizes           map[string]int64  `json:"sizes,omitempty"`
	Settings        map[string]string `json:"settings"`
}

func newStatus(settings map[string]string, workers int) status {
	return status{
		Format: folderFormat, Version: version.String(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Status: "running", Started: time.Now(), Workers: workers, Settings: settings,
	}
}

// follow carries over what must outlast an earlier attempt.
func (s *status) follow(earlier *status) {
	s.ExtendedFrom, s.EarlierVersions = earlier.ExtendedFrom, earlier.EarlierVersions
	if earlier.Status == finished {
		s.ExtendedFrom = map[string]string{"generations": earlier.Settings["generations"], "replicates": earlier.Settings["replicates"]}
	}
	if earlier.Version != s.Version && !slices.Contains(s.EarlierVersions, earlier.Version) {
		s.EarlierVersions = append(s.EarlierVersions, earlier.Version)
	}
}

// Finished reports whether a folder holds a finished run, with none of its results cut or lost.
func Finished(dir string) bool {
	status, err := readStatus(dir)
	return err == nil && status != nil && status.isWhole(dir)
}

// readStatus returns nil if the folder holds no run.
func readStatus(dir string) (*status, error) {
	if _, err := os.Stat(filepath.Join(dir, statusFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	s := &status{}
	return s, document.DecodeFile(document.FileIn(dir, statusFile), folderFormat, s)
}

func (f *folder) writeStatus() error {
	status := f.status
	status.Seconds = time.Since(status.Started).Round(time.Millisecond).Seconds()
	status.Started = status.Started.UTC().Truncate(time.Second)
	return output.WriteJSON(f.path(statusFile), status)
}

// isWhole reports whether the run finished, and none of its results has been cut or lost since.
func (s *status) isWhole(dir string) bool {
	return s.Status == finished && maps.Equal(s.Sizes, sizesIn(dir))
}

func sizesIn(dir string) map[string]int64 {
	sizes := map[string]int64{}
	for _, name := range []string{generationsFile, individualsFile, livesFile, populationFile, summaryFile, behaviour.File, behaviour.ScheduleFile} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			sizes[name] = info.Size()
		}
	}
	return sizes
}
