package sweep

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// A Survey is what a sweep will cost, and what is odd in it.
type Survey struct {
	Runs, Episodes int
	Warnings       []string // those that the experiment itself does not have
}

// Check loads every combination, so that a bad value is found before anything is written.
func Check(e *experiments.Experiment) (Survey, error) {
	s := Sweep{Axes: e.Sweep()}
	survey, known := Survey{Runs: s.Runs()}, e.Warnings()
	for run := range survey.Runs {
		combination, err := e.At(s.choice(run)...)
		if err != nil {
			return survey, fmt.Errorf("%w (in the sweep, at %s)", err, s.label(run))
		}
		survey.Episodes += backstage.Of(combination).Budget()
		for _, warning := range combination.Warnings() {
			if !slices.Contains(known, warning) {
				known, survey.Warnings = append(known, warning), append(survey.Warnings, warning)
			}
		}
	}
	return survey, nil
}

// Prepare writes the folder of every run that lacks one. The caller closes the lock.
func Prepare(e *experiments.Experiment, dir string, resume bool) (_ *Sweep, lock io.Closer, err error) {
	s := &Sweep{Format: format, Axes: e.Sweep(), Dir: dir}
	if err := s.checkFolder(resume); err != nil {
		return nil, nil, err
	}
	if lock, err = output.Lock(dir); err != nil {
		return nil, nil, err
	}
	if err := s.write(e); err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	return s, lock, nil
}

func (s *Sweep) checkFolder(resume bool) error {
	if !Holds(s.Dir) {
		return output.RefuseFilled(s.Dir, manifestFile+output.PartSuffix)
	}
	if !resume {
		return input.Errorf("%s already holds a sweep, which is never overwritten; choose another folder, or continue it with --resume", s.Dir)
	}
	earlier, err := Open(s.Dir)
	if err != nil {
		return err
	}
	// A value that differs shows when its run is reserved, where a file counts by its content.
	shape := func(s *Sweep) (keys []string) {
		for _, axis := range s.Axes {
			keys = append(keys, fmt.Sprintf("%d values of %s", len(axis.Values), axis.Key))
		}
		return keys
	}
	if !reflect.DeepEqual(shape(earlier), shape(s)) {
		return input.Errorf("cannot resume %s with another sweep: it has %s, not %s", s.Dir, strings.Join(shape(earlier), " by "), strings.Join(shape(s), " by "))
	}
	return nil
}

// write changes nothing until every run is known to accept its experiment.
func (s *Sweep) write(e *experiments.Experiment) error {
	if Holds(s.Dir) {
		earlier, err := Open(s.Dir)
		if err != nil {
			return err
		}
		if err := s.eachRun(e, backstage.Services.CheckResume); err != nil {
			return err
		}
		// The tables keep a value as it was first written, unless it is one that may be raised.
		for i, axis := range s.Axes {
			if key := input.Fold(axis.Key); key != "generations" && key != "replicates" {
				s.Axes[i] = earlier.Axes[i]
			}
		}
	}
	if err := errors.Join(output.WriteJSON(filepath.Join(s.Dir, manifestFile), s), backstage.Of(e).Reserve(s.Dir)); err != nil {
		return err
	}
	return s.eachRun(e, backstage.Services.Reserve)
}

func (s *Sweep) eachRun(e *experiments.Experiment, do func(combination backstage.Services, dir string) error) error {
	for run := range s.Runs() {
		combination, err := e.At(s.choice(run)...)
		if err == nil {
			err = do(backstage.Of(combination), s.runDir(run))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
