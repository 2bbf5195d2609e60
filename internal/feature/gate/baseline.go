package gate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A Baseline is a summary, with any limits that were accepted along with it.
type Baseline struct {
	*result.Summary
	Version string  `json:"version,omitempty"` // of the genie that wrote it; the first release stored none
	Limits  []Limit `json:"gate,omitempty"`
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
	var stored struct {
		Version string
		Gate    []Limit
	}
	if err := document.DecodeFile(at.File, summary.Format, &stored); err != nil {
		return nil, err
	}
	for _, limit := range stored.Gate {
		if err := limit.check(); err != nil {
			return nil, at.Locate(err)
		}
	}
	return &Baseline{Summary: summary, Version: cmp.Or(stored.Version, runVersion(path)), Limits: stored.Gate}, nil
}

// runVersion returns the version of genie that made the run in a folder, or "" if it is no run.
func runVersion(path string) string {
	if status, err := store.ReadStatus(path); err == nil && status != nil {
		return status.Version
	}
	return ""
}

// Accepting returns the baseline that the candidate becomes. It keeps the limits,
// old and given, but for those on metrics that the candidate does not have.
func (b *Baseline) Accepting(candidate *Baseline, given []Limit) *Baseline {
	known := slices.AppendSeq(behaviourMetrics(candidate.Summary), maps.Keys(candidate.Replicates[0].Metrics))
	return &Baseline{
		Summary: candidate.Summary, Version: cmp.Or(candidate.Version, version.String()),
		Limits: slices.DeleteFunc(merge(b.Limits, given), func(l Limit) bool { return input.Index(known, l.Metric) < 0 }),
	}
}

// Save writes the baseline to a file, or as the summary of a folder.
func (b *Baseline) Save(path string) error { return output.WriteJSON(FileOf(path), b) }
