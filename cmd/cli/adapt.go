package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/feature/adapt"
	adaptreport "github.com/npc-emotion-lab/genie/internal/feature/adapt/report"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func adaptCommand() *cli.Command {
	defaults := genome.DefaultPoolOptions()
	return &cli.Command{
		Name: "adapt", Usage: "see the live pool follow a player whose skill changes", ArgsUsage: "EXPERIMENT",
		Description: examples("The pool is told each NPC's score and who won, never the skill. Its first cast, held fixed, plays beside it.",
			"genie adapt fps --win-rate 60% --out adapted",
			"genie adapt my-game --win-rate 60% --ladder ladder --scenario steady --freeze 400 --out settled"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "win-rate", Usage: "the player's win `RATE`, as 0.6 or 60%"},
			&cli.StringFlag{Name: "ladder", Usage: "start from the `DIR` that tune wrote, or with " + adapt.NoLadder + " from random genomes", DefaultText: "tune one first"},
			&cli.StringSliceFlag{Name: "scenario", Usage: "how the skill changes: `NAMES` among " + strings.Join(adapt.Scenarios, ", "), DefaultText: "all but steady"},
			&cli.Float64Flag{Name: "change", Usage: "how far the `SKILL` moves from the experiment's", Value: 0.25},
			&cli.IntFlag{Name: "encounters", Usage: "play `N` encounters in a playthrough", Value: 100},
			&cli.IntFlag{Name: "step-after", Usage: "make a step after `N` encounters", DefaultText: "half of them"},
			&cli.IntFlag{Name: "playthroughs", Usage: "play each scenario `N` times", Value: 40},
			&cli.IntFlag{Name: "freeze", Usage: "play each last cast for `N` fresh episodes, to see if it has settled", DefaultText: "none"},
			&cli.StringFlag{Name: "pace", Usage: "the `SHARE` of a miss that the pool corrects in an encounter", Value: fmt.Sprint(defaults.Pace)},
			&cli.StringFlag{Name: "turnover", Usage: "the largest `SHARE` of a cast that it replaces in an encounter", Value: fmt.Sprint(defaults.Turnover)},
			&cli.StringFlag{Name: "out", Usage: "write the table, plots and report to `DIR`", DefaultText: "a new folder under runs/"},
			resumeFlag(), setFlag(), workersFlag(), onFlag(), srunFlag(),
		},
		Action: runAdapt,
	}
}

func runAdapt(c *cli.Context) error {
	options, err := adaptOptions(c)
	if err != nil {
		return err
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	if err := options.Check(experiment); err != nil {
		return err
	}
	files := map[string]any{}
	if path := c.String("ladder"); c.IsSet("ladder") && path != adapt.NoLadder {
		if options.Ladder, err = store.ReadLadder(experiment.Plan(), path); err != nil {
			return err
		}
		experiment.WarnIfMadeAsReleased(path)
		files["--ladder"] = options.Ladder
	}
	return search[*adapt.Report]{
		kind: store.Adapt, experiment: experiment, files: files,
		play: func(j job, _ string) (*adapt.Report, error) { return playAdaptation(j, experiment, options) },
		save: adaptreport.Save, read: adaptreport.Read, answer: answerAdaptation,
	}.run(c)
}

// playAdaptation first tunes a quick ladder, unless --ladder says where to start.
func playAdaptation(j job, experiment *config.Experiment, options adapt.Options) (*adapt.Report, error) {
	if !j.IsSet("ladder") {
		tuned, err := tuneWithForecast(j, experiment, tune.Around(options.WinRate), "Tuning a ladder to start from")
		if err != nil {
			return nil, err
		}
		options.Ladder = tuned.Ladder().Rungs
	}
	var bar *forecast
	options.Options, bar = j.options("Playing")
	defer bar.clear()
	return adapt.Run(j.journalled, experiment, options)
}

func adaptOptions(c *cli.Context) (options adapt.Options, err error) {
	options = adapt.Options{
		Change: c.Float64("change"), Encounters: c.Int("encounters"), StepAfter: c.Int("encounters") / 2,
		Playthroughs: c.Int("playthroughs"), Freeze: c.Int("freeze"),
		Scenarios: adapt.Scenarios[:len(adapt.Scenarios)-1],
	}
	if c.IsSet("step-after") {
		options.StepAfter = c.Int("step-after")
	}
	if c.IsSet("scenario") {
		options.Scenarios = strings.Split(strings.Join(c.StringSlice("scenario"), ","), ",")
	}
	if !c.IsSet("win-rate") {
		return options, usageError(c.Command, "adapt needs --win-rate")
	}
	err = cmp.Or(readRate(c, "win-rate", &options.WinRate), readRate(c, "pace", &options.Pace), readRate(c, "turnover", &options.Turnover))
	return options, err
}

func answerAdaptation(c *cli.Context, report *adapt.Report, dir string) error {
	lines := []string{adaptreport.Caption(report)}
	for _, scenario := range report.Results {
		lines = append(lines, "", adaptreport.Title(&scenario), aligned(adaptreport.Table(&scenario)))
		lines = append(lines, indented(adaptreport.Notes(report, &scenario))...)
	}
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		*adapt.Report
	}{dir, pageIn(dir), report}, append(lines, "", "The report is "+pageIn(dir)+".", exportLine(c, dir).next())...)
}
