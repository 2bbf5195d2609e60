package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	sweepreport "github.com/npc-emotion-lab/genie/internal/feature/sweep/report"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// The places where a sweep may run.
const (
	onHere  = "here"
	onSlurm = "slurm"
	onNone  = "none"
)

var places = []string{onHere, onSlurm, onNone}

func checkSweep(c *cli.Context, experiment *config.Experiment) (budget string, err error) {
	cost, err := sweep.Check(experiment)
	for _, warning := range cost.Warnings {
		warn(c, warning)
	}
	return fmt.Sprintf("The sweep has %d runs, and plays at least %d episodes.", cost.Runs, cost.Episodes), err
}

func checkPlace(c *cli.Context, isSweep bool) error {
	switch on := c.String("on"); {
	case !slices.Contains(places, on):
		return input.Errorf("--on: %s", input.Unknown("place", on, places))
	case on != onHere && !isSweep:
		return usageError(c.Command, "--on %s shares out the runs of a sweep, and this experiment has none; try --set sweep.seed=1,2", on)
	case on == onSlurm:
		return sweep.CheckSlurm()
	case c.IsSet("sbatch"):
		return usageError(c.Command, "--sbatch needs --on slurm")
	}
	return nil
}

func runSweep(c *cli.Context, experiment *config.Experiment, dir string) (err error) {
	s, lock, err := sweep.Prepare(experiment, dir, c.Bool("resume"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	switch c.String("on") {
	case onNone:
		return answer(c, map[string]any{"out": dir, "runs": s.Runs(), "missing": len(s.Missing())},
			fmt.Sprintf("Prepared %d runs. Play them in any number of shards, and when all are done gather them.", s.Runs()),
			onPaths(c, "run", dir).with("--shard", "0/2").next(), onPaths(c, "run", dir).with("--shard", "1/2").next(), resumeLine(c, dir).next())
	case onSlurm:
		err = s.RunOnSlurm(c.Context, c.StringSlice("sbatch"), c.App.ErrWriter)
	default:
		err = playShard(c, s, 0, 1)
	}
	if c.Err() != nil {
		return err
	}
	table, gatherErr := sweepreport.Save(c.Context, s) // what did finish is still worth having
	if err := errors.Join(err, gatherErr); err != nil {
		return err
	}
	return answerTable(c, table, dir, afterSweep(c, s, dir))
}

func resumeLine(c *cli.Context, dir string) commandLine {
	return onPaths(c, "run", dir).with("--resume")
}

// afterSweep finishes the sweep, or else looks into its first run.
func afterSweep(c *cli.Context, s *sweep.Sweep, dir string) commandLine {
	if len(s.Missing()) > 0 {
		return resumeLine(c, dir)
	}
	return onPaths(c, "report", filepath.Join(dir, "run-000"))
}

func runShard(c *cli.Context) error {
	var shard, shards int
	if _, err := fmt.Sscanf(c.String("shard")+"\n", "%d/%d\n", &shard, &shards); err != nil || shard < 0 || shard >= shards {
		return usageError(c.Command, "--shard takes I/N, with I from 0 to N-1, not %s", input.Quote(c.String("shard")))
	}
	if c.IsSet("set") || c.IsSet("out") || c.IsSet("on") || store.KindOf(c.Args().First()) != store.Sweep {
		return usageError(c.Command, "--shard plays part of a sweep's folder as it was prepared, with --on none")
	}
	s, err := sweep.Open(c.Args().First())
	if err != nil {
		return err
	}
	if err := playShard(c, s, shard, shards); err != nil {
		return err
	}
	next := resumeLine(c, c.Args().First())
	if len(s.Missing()) > 0 { // other shards may be under way, which a report does not disturb
		next = onPaths(c, "report", c.Args().First())
	}
	return answer(c, map[string]int{"shard": shard, "shards": shards}, fmt.Sprintf("Shard %d of %d is finished.", shard, shards), next.next())
}

func playShard(c *cli.Context, s *sweep.Sweep, shard, shards int) error {
	bar := progress{out: c.App.ErrWriter, unit: "runs"}
	defer bar.clear()
	loader := loaderOf(c)
	loader.Set = nil // each run's folder already has the overrides
	return s.RunShard(c.Context, loader, shard, shards, runOptions(c, &bar), func(err error) { warn(c, err.Error()) })
}

// answerTable prints every run's main figures against the first run's, and what the tests found.
func answerTable(c *cli.Context, table *sweep.Table, dir string, next commandLine) error {
	for _, path := range table.SetAside {
		warn(c, "a table has been gathered again; what it held may have been edited, and is kept as "+path)
	}
	files := fmt.Sprintf("Every metric is in %s. The report is %s.", filepath.Join(dir, store.EffectsFile), pageIn(dir))
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		*sweep.Table
	}{dir, pageIn(dir), table}, slices.Concat(sweepreport.Tables(table), []string{"Findings:"}, indented(sweepreport.Findings(table)), []string{files, next.next()})...)
}
