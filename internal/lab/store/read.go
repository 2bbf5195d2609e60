package store

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// The versions of the files that are read here.
const (
	SummaryFormat   = 1
	BehaviourFormat = 1 // of a summary's branches and rates
	AdaptFormat     = 1
)

// ReadSummary reads a summary.json, or that of a folder.
func ReadSummary(path string) (*result.Summary, error) {
	// Those who read a run's tables start here, and the tables' version is in run.json.
	if run, err := document.ReadStored(filepath.Join(path, StatusFile), folderFormat); run.Node != nil && err != nil {
		return nil, err
	}
	summary := &result.Summary{}
	if err := document.DecodeFile(document.FileIn(path, SummaryFile), SummaryFormat, summary); err != nil {
		return nil, err
	}
	if summary.Kind != Run.Name && summary.Kind != Play.Name {
		return nil, input.Place{File: path}.Errorf("this is not a %s: its kind is neither %s nor %s", SummaryFile, Run.Name, Play.Name)
	}
	if len(summary.Replicates) == 0 {
		return nil, input.Place{File: path}.Errorf("this summary has no replicates")
	}
	if b := summary.Behaviour; b != nil && b.Format > BehaviourFormat {
		return nil, input.Place{File: path}.Errorf("its behaviour, in format %d, is from a newer genie; this one reads up to format %d", b.Format, BehaviourFormat)
	}
	return summary, nil
}

// ReadLadder reads the ladder.json of a tune folder, which must be of the same classes and emotions.
func ReadLadder(plan result.Plan, path string) ([]genome.Rung, error) {
	path = document.FileIn(path, LadderFile)
	data, err := input.ReadFile(path, document.MaxJSONBytes)
	if err != nil {
		return nil, err
	}
	ladder, err := genome.ReadLadder(path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if len(ladder.Rungs) == 0 {
		return nil, input.Place{File: path}.Errorf("this ladder has no rungs")
	}
	stored := slices.Sorted(maps.Keys(ladder.Classes))
	isSame := func(a, b string) bool { return input.Fold(a) == input.Fold(b) }
	for _, class := range plan.Classes {
		i := input.Index(stored, class)
		if i < 0 || !slices.EqualFunc(ladder.Classes[stored[i]].Names(), plan.Emotions, isSame) {
			return nil, input.Place{File: path}.Errorf("this ladder has no class %s with the emotions %s; tune it from the same experiment", class, strings.Join(plan.Emotions, ", "))
		}
		for _, rung := range ladder.Rungs { // a cast goes by the experiment's spelling
			cast := rung.Cast[stored[i]]
			delete(rung.Cast, stored[i])
			rung.Cast[class] = cast
		}
	}
	return ladder.Rungs, nil
}

// PoolOptions are what a folder of adapt records of its live pools.
type PoolOptions struct {
	WinRate  float64 `json:"win_rate"`
	Pace     float64 `json:"pace"`
	Turnover float64 `json:"turnover"`
}

// For completes the options for an experiment, whose population gives the size of a cast.
func (o PoolOptions) For(plan result.Plan) genome.PoolOptions {
	const maxCast = 1000
	return genome.PoolOptions{WinRate: o.WinRate, Size: min(plan.Population, maxCast), Pace: o.Pace, Turnover: o.Turnover}
}

// StartRandom is the key "start" of adapt.json if the pools began with no ladder.
const StartRandom = "random"

// ReadPool returns the options of the pools in a folder of adapt, and whether they started from a ladder.
func ReadPool(dir string) (options PoolOptions, hasLadder bool, err error) {
	var stored struct {
		PoolOptions
		Start string `json:"start"`
	}
	err = document.DecodeFile(filepath.Join(dir, AdaptFile), AdaptFormat, &stored)
	return stored.PoolOptions, err == nil && stored.Start != StartRandom, err
}
