package experiments

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/input"
)

const (
	summaryFile   = "summary.json"
	summaryFormat = 1
	maxJSONBytes  = 256 * input.MiB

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
	summary := &Summary{}
	if err := decodeStored(path, summaryFile, summaryFormat, summary); err != nil {
		return nil, err
	}
	if len(summary.Replicates) == 0 {
		return nil, input.Place{File: path}.Errorf("this summary has no replicates")
	}
	return summary, nil
}

// readStored reads a JSON file of ours, given its path or its folder's.
func readStored(path, name string, newestFormat int) (*document.Node, []byte, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, name)
	}
	data, err := input.ReadFile(path, maxJSONBytes)
	if err != nil {
		return nil, nil, err
	}
	file, err := parseStored(path, data, newestFormat)
	return file, data, err
}

func parseStored(name string, data []byte, newestFormat int) (*document.Node, error) {
	file, err := document.ParseJSON(name, data)
	if err != nil {
		return nil, err
	}
	return file, file.CheckFormat(newestFormat)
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
func (s *Summary) SharesSeedsWith(other *Summary) bool {
	return slices.EqualFunc(s.Replicates, other.Replicates, func(a, b Replicate) bool { return a.Seed == b.Seed })
}
