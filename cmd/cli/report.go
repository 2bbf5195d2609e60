package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	adaptreport "github.com/npc-emotion-lab/genie/internal/feature/adapt/report"
	balancereport "github.com/npc-emotion-lab/genie/internal/feature/balance/report"
	"github.com/npc-emotion-lab/genie/internal/feature/exploit"
	exploitreport "github.com/npc-emotion-lab/genie/internal/feature/exploit/report"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
	suggestreport "github.com/npc-emotion-lab/genie/internal/feature/suggest/report"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	sweepreport "github.com/npc-emotion-lab/genie/internal/feature/sweep/report"
	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/reports"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name: "report", Usage: "draw a folder's plots and report.html again, or set several runs side by side", ArgsUsage: "DIR...",
		Description: examples("It takes the folder of a run, a sweep, tune, balance, exploit, suggest, adapt or playtest, and plays nothing.\nSeveral runs are each compared with the first. Several playtests are merged.",
			"genie report runs/fps-001", "genie report runs/control runs/selected --out compared"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the report of several runs or playtests to `DIR`", DefaultText: "a new folder under runs/"},
			workersFlag(),
		},
		Action: func(c *cli.Context) error {
			if store.KindOf(c.Args().First()) == store.Playtest && (c.NArg() > 1 || c.IsSet("out")) {
				return mergePlaytests(c)
			}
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
	kind := store.KindOf(dir)
	switch _, err := os.Stat(dir); {
	case err != nil:
		_, err = store.ReadSummary(dir)
		return err
	case kind == nil:
		return usageError(c.Command, "%s is not the folder of a run, a sweep, tune, balance, exploit, suggest, adapt or playtest, so there is nothing to draw", dir)
	case kind == store.Sweep:
		return redrawSweep(c, dir) // without the lock, so that a sweep under way can be looked at
	case kind == store.Playtest:
		records, err := playtest.Read(dir) // likewise
		if err != nil {
			return err
		}
		return answerPlaytests(c, dir, records)
	}
	return store.Drawings.Write(dir, func(dir string) error { return redrawLocked(c, kind, dir) })
}

func redrawLocked(c *cli.Context, kind *store.Kind, dir string) error {
	switch kind {
	case store.Tune:
		report, err := tunereport.Redraw(dir)
		if err != nil {
			return err
		}
		return answerTuning(c, report, dir)
	case store.Balance:
		report, err := balancereport.Redraw(dir)
		if err != nil {
			return err
		}
		return answerBalance(c, report, dir)
	case store.Exploit:
		report, err := exploit.Read(dir)
		if err != nil {
			return err
		}
		return cmp.Or(exploitreport.Draw(report, dir), answerExploit(c, report, dir))
	case store.Suggest:
		report, err := suggest.Read(dir)
		if err != nil {
			return err
		}
		return cmp.Or(suggestreport.Draw(report, dir), answerSuggest(c, report, dir))
	case store.Adapt:
		report, err := adaptreport.Redraw(dir)
		if err != nil {
			return err
		}
		return answerAdaptation(c, report, dir)
	}
	summary, err := store.ReadSummary(dir)
	if err != nil {
		return fmt.Errorf("%w; genie run %s --resume finishes the run", err, output.ShellWord(dir))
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
	for _, run := range sweepreport.RunsWithoutPages(s) {
		if _, err := reports.Plot(run); err != nil || c.Err() != nil {
			return cmp.Or(err, c.Err())
		}
	}
	table, err := sweepreport.Save(c.Context, s)
	if err != nil {
		return err
	}
	if missing := len(s.Missing()); missing > 0 {
		warn(c, fmt.Sprintf("%d of %d runs are not finished, and are left out; genie run %s --resume plays them", missing, s.Runs(), output.ShellWord(dir)))
	}
	return answerTable(c, table, dir, afterSweep(c, s, dir))
}

func reportSideBySide(c *cli.Context) error {
	for _, run := range c.Args().Slice() {
		if err := refuseWithoutSummary(c, run); err != nil {
			return err
		}
	}
	return writeOut(c, store.Comparison, "report", func(dir string) error {
		table, err := sweepreport.SideBySide(c.Args().Slice(), dir)
		if err != nil {
			return err
		}
		return answerTable(c, table, dir, onPaths(c, "compare", c.Args().Slice()[:2]...))
	})
}
