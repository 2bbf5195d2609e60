package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/adapt"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/reports"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name: "report", Usage: "draw a folder's plots and report.html again, or set several runs side by side", ArgsUsage: "DIR...",
		Description: examples("It takes the folder of a run, a sweep, tune or adapt, and plays nothing. Several runs are each compared with the first.",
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
	switch {
	case sweep.Holds(dir):
		return redrawSweep(c, dir)
	case tune.Holds(dir):
		report, err := tune.Redraw(dir)
		if err != nil {
			return err
		}
		return answerTuning(c, report, dir)
	case adapt.Holds(dir):
		report, err := adapt.Redraw(dir)
		if err != nil {
			return err
		}
		return answerAdaptation(c, report, dir)
	}
	if _, err := os.Stat(dir); err == nil && !holdsRun(dir) {
		return usageError(c.Command, "%s is not the folder of a run, a sweep, tune or adapt, so there is nothing to draw", dir)
	}
	summary, err := experiments.ReadSummary(dir)
	if err != nil {
		if holdsRun(dir) {
			return fmt.Errorf("%w; genie run %s --resume finishes the run", err, output.ShellWord(dir))
		}
		return err
	}
	if _, err := reports.Plot(dir); err != nil {
		return err
	}
	return answerRun(c, dir, summary)
}

func redrawSweep(c *cli.Context, dir string) error {
	s, err := sweep.Open(dir)
	if err != nil {
		return err
	}
	for _, run := range s.RunsWithoutPages() {
		if _, err := reports.Plot(run); err != nil || c.Err() != nil {
			return cmp.Or(err, c.Err())
		}
	}
	table, err := s.Gather()
	if err != nil {
		return err
	}
	if missing := len(s.Missing()); missing > 0 {
		warn(c, fmt.Sprintf("%d of %d runs are not finished, and are left out; genie run %s --resume plays them", missing, s.Runs(), output.ShellWord(dir)))
	}
	return answerTable(c, table, dir)
}

func reportSideBySide(c *cli.Context) (err error) {
	for _, run := range c.Args().Slice() {
		if err := refuseWithoutSummary(c, run); err != nil {
			return err
		}
		if _, err := experiments.ReadSummary(run); err != nil { // before a folder is made
			return err
		}
	}
	dir := c.String("out")
	if c.IsSet("out") {
		err = output.RefuseExisting(dir, "effects.csv", "effects.png", "effects.svg", "effects.pdf", page.File)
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
