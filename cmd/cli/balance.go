package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/feature/balance"
	balancereport "github.com/npc-emotion-lab/genie/internal/feature/balance/report"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func balanceCommand() *cli.Command {
	return &cli.Command{
		Name: "balance", Usage: "find which rules matter, or a small change to them that gives a win rate", ArgsUsage: "EXPERIMENT",
		Description: examples("Without --win-rate it ranks the rules and looks for cliffs. With it, it exits 1 if the target is missed,\nand 3 if the verdict is not settled. It uses no scoring.",
			"genie balance fps --out survey",
			"genie balance fps --population tuned --vary player.health,aim=0.8..1.2 --win-rate 65% --out easier"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "vary", Usage: "the rules, or groups of them, that may change, as a list of `RULE[=LOW..HIGH]`", DefaultText: "all, if there is no target"},
			&cli.StringFlag{Name: "win-rate", Usage: "the player's win `RATE` to aim at, as 0.6 or 60%"},
			populationFlag(), replicateFlag(),
			budgetFlag("80000 for a target, else 110000; for an outside game, 16000 and 12000"),
			&cli.StringFlag{Name: "out", Usage: "write the experiment and the report to `DIR`", DefaultText: "a new folder under runs/"},
			resumeFlag(), setFlag(), workersFlag(), onFlag(), srunFlag(),
		},
		Action: runBalance,
	}
}

func runBalance(c *cli.Context) (err error) {
	options := balance.Options{Vary: c.StringSlice("vary")}
	if options.Budget, err = readBudget(c); err != nil {
		return err
	}
	if c.IsSet("win-rate") {
		options.WinRate = new(float64)
		if err := readRate(c, "win-rate", options.WinRate); err != nil {
			return err
		}
	}
	newPlan := func(experiment *config.Experiment, cast config.Cast) (castPlan[*balance.Report], error) {
		options.Cast = cast
		return balance.NewPlan(experiment, options)
	}
	return search[*balance.Report]{
		kind: store.Balance, save: balancereport.Save, read: balancereport.Read,
		answer: func(c *cli.Context, report *balance.Report, dir string) error {
			if err := answerBalance(c, report, dir); err != nil || report.Change == nil {
				return err
			}
			return map[estimate.TargetVerdict]error{estimate.Missed: verdictError(exitNegative), estimate.Inconclusive: verdictError(exitInconclusive)}[report.Verdict]
		},
	}.runAgainstCast(c, loaderOf(c), newPlan, nil)
}

func answerBalance(c *cli.Context, report *balance.Report, dir string) error {
	const mostRows = 10
	lines := append([]string{balancereport.Headline(report)}, indented(balancereport.Sentences(report))...)
	next := onPaths(c, "play", dir)
	if report.Change == nil && len(balancereport.Played(report)) > 0 {
		played := balancereport.Played(report)
		next = onPaths(c, "balance", dir).with("--vary", played[0].Rule, "--win-rate", exampleWinRate)
		caption := balancereport.EffectsCaption
		if len(played) > mostRows {
			caption += fmt.Sprintf(", in the first %d of %d rules", mostRows, len(played))
		}
		lines = append(lines, caption+":", aligned(balancereport.EffectsTable(played[:min(mostRows, len(played))])))
	}
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		*balance.Report
	}{dir, pageIn(dir), report}, append(lines, "The report is "+pageIn(dir)+".", next.next())...)
}
