package gate

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A Baseline is a summary, with any limits that were accepted along with it.
type Baseline struct {
	*result.Summary
	Limits []Limit `json:"gate,omitempty"`
}

// FileOf returns the summary file that a path means: itself, or that of a folder.
func FileOf(path string) string { return document.FileIn(path, store.SummaryFile) }

// ReadBaseline reads a summary.json, or that of a folder.
func ReadBaseline(path string) (*Baseline, error) {
	summary, err := store.ReadSummary(path)
	if err != nil {
		return nil, err
	}
	at := input.Place{File: FileOf(path)}
	var stored struct{ Gate []Limit }
	if err := document.DecodeFile(at.File, summary.Format, &stored); err != nil {
		return nil, err
	}
	for _, limit := range stored.Gate {
		if err := limit.check(); err != nil {
			return nil, at.Locate(err)
		}
	}
	return &Baseline{Summary: summary, Limits: stored.Gate}, nil
}

// Accepting returns the baseline that the candidate becomes. It keeps the limits,
// old and given, but for those on metrics that the candidate does not have.
func (b *Baseline) Accepting(candidate *result.Summary, given []Limit) *Baseline {
	known := slices.Collect(maps.Keys(candidate.Replicates[0].Metrics))
	return &Baseline{candidate, slices.DeleteFunc(merge(b.Limits, given), func(l Limit) bool { return input.Index(known, l.Metric) < 0 })}
}

// Save writes the baseline, making its folder if need be.
func (b *Baseline) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(FileOf(path)), 0o777); err != nil {
		return err
	}
	return output.WriteJSON(FileOf(path), b)
}
