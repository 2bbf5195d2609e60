package experiments

import (
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const (
	summaryFile   = "summary.json"
	summaryFormat = 1

	kindRun  = "run"
	kindPlay = "play"
)

// A Summary is the content of summary.json.
type Summary struct {
	Format     int               `json:"format"`
	Kind       string            `json:"kind"` // "run" or "play"
	Plan       Plan              `json:"plan"`
	Inputs     map[string]string `json:"inputs"` // a hash of each, to tell which changed
	Replicates []Replicate       `json:"replicates"`
}

// A Replicate is the result of one independent repeat.
type Replicate struct {
	Seed    uint64   `json:"seed"`
	Figures          // of the last generation
	Start   *Figures `json:"start,omitempty"` // of the first, on the same episodes
	// Blocks, in a play of enough episodes, give metrics for each of 20 equal
	// parts of it, so that two plays can be compared part by part.
	Blocks map[string][]float64 `json:"blocks,omitempty"`
	// UnreachedGenomes counts, over all generations, the genomes that never lived
	// and so took their class's median score.
	UnreachedGenomes int `json:"unreached_genomes"`
	// MostBarred is the most genomes of one class that a bar held back in one generation.
	MostBarred int `json:"most_barred"`
}

// ReadSummary reads a summary.json, or that of a folder.
func ReadSummary(path string) (*Summary, error) {
	// Those who read a run's tables start here, and the tables' version is in run.json.
	if run, err := document.ReadStored(filepath.Join(path, statusFile), folderFormat); run.Node != nil && err != nil {
		return nil, err
	}
	summary := &Summary{}
	if err := document.DecodeFile(document.FileIn(path, summaryFile), summaryFormat, summary); err != nil {
		return nil, err
	}
	if summary.Kind != kindRun && summary.Kind != kindPlay {
		return nil, input.Place{File: path}.Errorf("this is not a %s: its kind is neither %s nor %s", summaryFile, kindRun, kindPlay)
	}
	if len(summary.Replicates) == 0 {
		return nil, input.Place{File: path}.Errorf("this summary has no replicates")
	}
	return summary, nil
}

func (e *Experiment) newSummary(kind string) *Summary {
	return &Summary{Format: summaryFormat, Kind: kind, Plan: e.Plan(), Inputs: e.hashInputs(kind)}
}

// Values lists a metric over the replicates that have it.
func (s *Summary) Values(metric string) []float64 {
	var values []float64
	for _, replicate := range s.Replicates {
		if value, measured := replicate.Metrics[metric]; measured {
			values = append(values, value)
		}
	}
	return values
}

// SharesSeedsWith reports whether two summaries' replicates pair off, seed by seed.
// Those of a non-deterministic game never do.
func (s *Summary) SharesSeedsWith(other *Summary) bool {
	return !s.Plan.Nondeterministic && !other.Plan.Nondeterministic &&
		slices.EqualFunc(s.Replicates, other.Replicates, func(a, b Replicate) bool { return a.Seed == b.Seed })
}
