// Package comparison shows how two runs or two plays differ: it plays the same seeds under both
// experiments until an episode goes differently, and writes a page with the two replays.
package comparison

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const pinsFormat = 1

type pinsFile struct {
	Format int                `json:"format"`
	Pins   map[string]float64 `json:"pins"`
}

// SavePlay makes a folder with all that is needed to play a play's episodes again. The cast is nil for random genomes.
func SavePlay(dir string, e *config.Experiment, cast config.Cast, pins map[string]float64) error {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	if err := e.WriteFiles(dir); err != nil {
		return err
	}
	if cast != nil {
		if err := e.WriteCast(filepath.Join(dir, store.CastFile), cast); err != nil {
			return err
		}
	}
	return output.WriteJSON(filepath.Join(dir, store.PinsFile), pinsFile{pinsFormat, pins})
}

// A Side is a run or a play, ready to be played again.
type Side struct {
	name, dir  string // as the user gave it, and where its experiment is
	loader     config.Loader
	summary    *result.Summary
	experiment *config.Experiment
	cast       config.Cast
	pins       map[string]float64
}

// Open finds what a summary was measured on. The path is that of the summary or its folder. An error says why it cannot be played again.
func Open(loader config.Loader, path string, summary *result.Summary) (*Side, error) {
	file := document.FileIn(path, store.SummaryFile)
	s := &Side{name: path, dir: filepath.Dir(file), loader: loader, summary: summary}
	if !s.isRun() {
		s.dir = filepath.Join(s.dir, store.PlayInputsFolder)
	}
	if filepath.Base(file) != store.SummaryFile {
		return nil, fmt.Errorf("%s holds only figures; compare the folder of its %s instead", path, summary.Kind)
	}
	if !store.Holds(s.dir, store.ExperimentFile) {
		return nil, fmt.Errorf("there is no %s to say what was played; repeat that %s with --out", filepath.Join(s.dir, store.ExperimentFile), summary.Kind)
	}
	var err error
	if s.experiment, err = s.load(); err != nil {
		return nil, err
	}
	if err := s.readCast(); err != nil {
		return nil, err
	}
	if err := s.checkInputs(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Side) isRun() bool { return s.summary.Kind == store.Run.Name }

func (s *Side) load(overrides ...string) (*config.Experiment, error) {
	loader := s.loader
	loader.Set = overrides
	return loader.Load(filepath.Join(s.dir, store.ExperimentFile))
}

func (s *Side) readCast() (err error) {
	if s.isRun() {
		s.cast, err = s.experiment.ReadCast(s.dir, 0)
		return err
	}
	var stored pinsFile
	if err := document.DecodeFile(filepath.Join(s.dir, store.PinsFile), pinsFormat, &stored); err != nil {
		return err
	}
	s.pins = stored.Pins
	if store.Holds(s.dir, store.CastFile) {
		s.cast, err = s.experiment.ReadCast(filepath.Join(s.dir, store.CastFile))
	}
	return err
}

// checkInputs refuses files that were edited since they were played, and a summary that "compare --accept" put in their folder.
func (s *Side) checkInputs() error {
	inputs, seed := s.experiment.NewSummary(store.Play).Inputs, s.experiment.ReplicateSeed(0)
	if !s.isRun() {
		inputs["cast"], seed = config.Hash(s.cast, s.pins), s.experiment.PlaySeed()
	}
	edited := slices.DeleteFunc(slices.Sorted(maps.Keys(inputs)), func(name string) bool {
		return strings.HasSuffix(name, config.FirstRulesSuffix) || inputs[name] == s.summary.Inputs[name]
	})
	if seed != s.summary.Replicates[0].Seed {
		edited = append(edited, "seed")
	}
	if len(edited) > 0 {
		return fmt.Errorf("the summary of %s was not measured on what %s now holds: the input %s differs", s.name, s.dir, edited[0])
	}
	return nil
}

// sampler makes the episodes that the side's figures came from: a play's own, or the fresh ones of a run's first replicate.
func (s *Side) sampler() (*eval.Sampler, error) {
	e := s.experiment
	seed := e.PlaySeed()
	if s.isRun() {
		seed = e.FreshSeed(0)
	}
	genomes, err := e.PopulationsOf(s.cast, s.pins, seed)
	if err != nil {
		return nil, err
	}
	sampler := eval.NewSampler(e, genomes, eval.SeedSequence{Seed: seed})
	sampler.Fixed = e.FixedUnder(s.pins)
	return sampler, nil
}
