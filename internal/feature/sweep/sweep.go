// Package sweep runs a full factorial design: every combination of an experiment's
// swept keys, each in a run folder of its own. It compares each run with the first
// by t-tests, with Holm's correction. The subpackage report draws the result.
//
// The three steps stand apart so that a cluster can do the middle one:
// [Prepare] writes every run's experiment, [Sweep.RunShard] plays some of them,
// and [Sweep.Gather] writes the tables. Only one run is in memory at a time.
package sweep

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const format = 1

// A Sweep is a sweep's folder, and the content of its sweep.json.
type Sweep struct {
	Format int           `json:"format"`
	Axes   []result.Axis `json:"axes"`
	Dir    string        `json:"-"`
}

// Runs returns the number of combinations.
func (s *Sweep) Runs() int {
	runs := 1
	for _, axis := range s.Axes {
		runs *= len(axis.Values)
	}
	return runs
}

// Choice returns a run's position on each axis. The last axis changes fastest.
func (s *Sweep) Choice(run int) []int {
	choice := make([]int, len(s.Axes))
	for i, axis := range slices.Backward(s.Axes) {
		choice[i], run = run%len(axis.Values), run/len(axis.Values)
	}
	return choice
}

func (s *Sweep) values(run int) []string {
	var values []string
	for i, position := range s.Choice(run) {
		values = append(values, s.Axes[i].Values[position])
	}
	return values
}

// Label names a run by its keys and values.
func (s *Sweep) Label(run int) string {
	values := s.values(run)
	for i, axis := range s.Axes {
		values[i] = axis.Key + "=" + values[i]
	}
	return strings.Join(values, ", ")
}

// RunName is the name of a run's folder.
func RunName(run int) string { return fmt.Sprintf("run-%03d", run) }

// RunDir is the path of a run's folder.
func (s *Sweep) RunDir(run int) string { return filepath.Join(s.Dir, RunName(run)) }

// Open reads a prepared sweep.
func Open(dir string) (*Sweep, error) {
	s := &Sweep{Dir: dir}
	return s, document.DecodeFile(filepath.Join(dir, store.SweepFile), format, s)
}

// Missing lists the runs that are not finished.
func (s *Sweep) Missing() (runs []int) {
	for run := range s.Runs() {
		if !store.HasFinishedRun(s.RunDir(run)) {
			runs = append(runs, run)
		}
	}
	return runs
}

// RunShard finishes the runs whose number leaves the remainder shard when divided
// by shards. A run that fails goes to report, and the others go on.
func (s *Sweep) RunShard(ctx context.Context, loader config.Loader, shard, shards int, options evolve.Options, report func(error)) error {
	runs := slices.DeleteFunc(s.Missing(), func(run int) bool { return run%shards != shard })
	progress, failed := options.Progress, 0
	options.Resume, options.Progress = true, nil
	for i, run := range runs {
		e, err := loader.Load(s.RunDir(run))
		if err == nil {
			_, err = evolve.Run(ctx, e, s.RunDir(run), options)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failed++
			report(fmt.Errorf("%s (%s) failed: %w", RunName(run), s.Label(run), err))
		}
		if progress != nil {
			progress(result.Progress{Done: i + 1, Total: len(runs)})
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d runs failed", failed, len(runs))
	}
	return nil
}
