// Package sweep runs every combination of an experiment's swept keys, each in a
// run folder of its own, and gathers their results.
//
// The three steps stand apart so that a cluster can do the middle one:
// [Prepare] writes every run's experiment, [Sweep.RunShard] plays some of them,
// and [Sweep.Gather] writes the tables. Only one run is in memory at a time.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/output"
)

const (
	manifestFile = "sweep.json"
	effectsFile  = "effects.csv"
	format       = 1
)

// A Sweep is a sweep's folder, and the content of its sweep.json.
type Sweep struct {
	Format int                `json:"format"`
	Axes   []experiments.Axis `json:"axes"`
	Dir    string             `json:"-"`
	Warn   func(string)       `json:"-"` // as in [experiments.LoadOptions]
}

// Runs returns the number of combinations.
func (s *Sweep) Runs() int {
	runs := 1
	for _, axis := range s.Axes {
		runs *= len(axis.Values)
	}
	return runs
}

// choice returns a run's position on each axis. The last axis changes fastest.
func (s *Sweep) choice(run int) []int {
	choice := make([]int, len(s.Axes))
	for i, axis := range slices.Backward(s.Axes) {
		choice[i], run = run%len(axis.Values), run/len(axis.Values)
	}
	return choice
}

func (s *Sweep) values(run int) []string {
	var values []string
	for i, position := range s.choice(run) {
		values = append(values, s.Axes[i].Values[position])
	}
	return values
}

func (s *Sweep) label(run int) string {
	values := s.values(run)
	for i, axis := range s.Axes {
		values[i] = axis.Key + "=" + values[i]
	}
	return strings.Join(values, ", ")
}

func runName(run int) string { return fmt.Sprintf("run-%03d", run) }

func (s *Sweep) runDir(run int) string { return filepath.Join(s.Dir, runName(run)) }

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

// Holds reports whether a folder holds a sweep.
func Holds(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestFile))
	return err == nil
}

// Open reads a prepared sweep.
func Open(dir string) (*Sweep, error) {
	s := &Sweep{Dir: dir}
	return s, document.DecodeFile(filepath.Join(dir, manifestFile), format, s)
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

// Missing lists the runs that are not finished.
func (s *Sweep) Missing() []int {
	var missing []int
	for run := range s.Runs() {
		if !experiments.Finished(s.runDir(run)) {
			missing = append(missing, run)
		}
	}
	return missing
}

// RunShard finishes the runs whose number leaves the remainder shard when divided
// by shards. A run that fails goes to report, and the others go on.
func (s *Sweep) RunShard(ctx context.Context, shard, shards int, options experiments.RunOptions, report func(error)) error {
	runs := slices.DeleteFunc(s.Missing(), func(run int) bool { return run%shards != shard })
	progress, failed := options.Progress, 0
	options.Resume, options.Progress = true, nil
	for i, run := range runs {
		e, err := experiments.Load(s.runDir(run), experiments.LoadOptions{Warn: s.Warn})
		if err == nil {
			_, err = e.Run(ctx, s.runDir(run), options)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failed++
			report(fmt.Errorf("%s (%s) failed: %w", runName(run), s.label(run), err))
		}
		if progress != nil {
			progress(experiments.Progress{Done: i + 1, Total: len(runs)})
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d runs failed", failed, len(runs))
	}
	return nil
}
