package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/output"
	"github.com/npc-emotion-lab/genie/internal/sweep"
	"github.com/npc-emotion-lab/genie/reports"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name: "report", Usage: "draw a run or a sweep again, or set several runs side by side", ArgsUsage: "DIR...",
		Description: examples("It reads results, and plays nothing. Several runs are each compared with the first.",
			"genie report runs/fps-001", "genie report runs/control runs/selected --out compared"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the comparison of several runs to `DIR`", DefaultText: "a new folder under runs/"},
			workersFlag(),
		},
		Action: func(c *cli.Context) error {
			if c.NArg() > 1 {
				return reportSideBySide(c)
			}
			if c.IsSet("out") {
				return usageError(c.Command, "--out is for several runs; one is drawn in its own folder")
			}
			return redraw(c, c.Args().First())
		},
	}
}

func redraw(c *cli.Context, dir string) error {
	if sweep.Holds(dir) {
		s, err := sweep.Open(dir)
		if err != nil {
			return err
		}
		table, err := s.Gather()
		if err != nil {
			return err
		}
		if missing := len(s.Missing()); missing > 0 {
			warn(c, fmt.Sprintf("%d of %d runs are not finished, and are left out; genie run %s --resume plays them", missing, s.Runs(), shellWord(dir)))
		}
		return answerTable(c, table, dir)
	}
	summary, err := experiments.ReadSummary(dir)
	if err != nil {
		return err
	}
	if !holdsRun(dir) {
		return usageError(c.Command, "%s is not the folder of a run or a sweep, so there is nothing to draw", dir)
	}
	if _, err := reports.Plot(dir); err != nil {
		return err
	}
	return answerRun(c, dir, summary)
}

func reportSideBySide(c *cli.Context) (err error) {
	for _, run := range c.Args().Slice() {
		if _, err := experiments.ReadSummary(run); err != nil { // before a folder is made
			return err
		}
	}
	dir := c.String("out")
	if c.IsSet("out") {
		err = output.RefuseExisting(dir, "effects.csv", "effects.png", "effects.svg", "effects.pdf")
	} else {
		dir, err = claimRunFolder("report")
	}
	if err != nil {
		return err
	}
	table, err := sweep.SideBySide(c.Args().Slice(), dir)
	if err != nil {
		return err
	}
	return answerTable(c, table, dir)
}
