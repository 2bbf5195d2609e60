package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func calibrateCommand() *cli.Command {
	return &cli.Command{
		Name: "calibrate", Usage: "fit the scripted player's skill to the win rates of real people", ArgsUsage: "EXPERIMENT PLAYTESTS.csv",
		Description: examples("The file has the columns group, level, cast, wins and games. A blank level is the experiment's own,\nand a blank cast is random genomes. If no skill fits some group, the exit code is 1.",
			"genie calibrate fps playtests.csv", "genie calibrate my-game playtests.csv --out players"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "episodes", Usage: "play `N` episodes for each pairing of level and cast", Value: calibrate.DefaultEpisodes},
			&cli.StringFlag{Name: "out", Usage: "write players.json and a figure to `DIR`"},
			resumeFlag(), setFlag(), workersFlag(), onFlag(), srunFlag(),
		},
		Action: runCalibrate,
	}
}

func runCalibrate(c *cli.Context) error {
	options := calibrate.Options{Episodes: c.Int("episodes")}
	if err := options.Check(); err != nil {
		return err
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	playtests, err := readPlaytests(c, experiment)
	if err != nil {
		return err
	}
	return search[*calibrate.Report]{
		kind: store.Calibration, experiment: experiment, files: map[string]any{"the playtests": playtests.Content()}, mayWriteNothing: true,
		play: func(j job, _ string) (*calibrate.Report, error) {
			total := playtests.Episodes(options)
			tell(c.App, "Playing %d episodes: %d for each pairing of level and cast.", total, total/playtests.Pairings())
			var bar *forecast
			options.Options, bar = j.options("Calibrating")
			bar.hasStarted = true
			defer bar.clear()
			return playtests.Fit(j.journalled, options)
		},
		save: (*calibrate.Report).Save, read: calibrate.ReadReport, answer: answerCalibration,
	}.run(c)
}

func answerCalibration(c *cli.Context, report *calibrate.Report, dir string) error {
	var lines []string
	for _, player := range report.Players {
		lines = append(lines, describeFit(player)...)
	}
	if err := answer(c, struct {
		Out string `json:"out,omitempty"`
		*calibrate.Report
	}{dir, report}, append(lines, calibrationNextSteps(c, report)...)...); err != nil {
		return err
	}
	if slices.ContainsFunc(report.Players, func(p calibrate.Player) bool { return !p.Fits }) {
		return verdictError(exitNegative)
	}
	return nil
}

func readPlaytests(c *cli.Context, experiment *config.Experiment) (*calibrate.Playtests, error) {
	playtests, err := calibrate.ReadPlaytests(c.Args().Get(1), experiment, func(override string) (*config.Experiment, error) {
		return loaderOf(c, override).Load(c.Args().First())
	})
	if err != nil {
		return nil, err
	}
	for _, warning := range playtests.Warnings {
		warn(c, warning)
	}
	return playtests, nil
}

func describeFit(p calibrate.Player) []string {
	var verdict string
	var details []string
	switch p.Verdict {
	case calibrate.Fitted:
		verdict = fmt.Sprintf("skill %.2f (95%% interval %.2f to %.2f).", p.Skill, p.Interval[0], p.Interval[1])
	case calibrate.TooGood:
		verdict = "no skill fits. They play better than the scripted player at skill 1."
	case calibrate.TooPoor:
		verdict = "no skill fits. They play worse than the scripted player at skill 0."
	case calibrate.Inconsistent:
		verdict = "no skill fits. No single skill explains all their rows."
	}
	for _, row := range p.Rows {
		detail := fmt.Sprintf("%s: won %d of %d (%s); skill %.2f wins %s", row.Label(), row.Wins, row.Games, output.Percent(row.Rate(), 0), p.Skill, output.Percent(row.Expected, 0))
		if row.Line > 0 && row.Line == p.WorstLine && len(p.Rows) > 1 {
			detail = fmt.Sprintf("The worst is line %d, %s", row.Line, detail)
		}
		details = append(details, detail)
	}
	if p.Vague {
		details = append(details, "These games hardly constrain the skill. Play more, against a cast that they beat about half the time.")
	}
	return append([]string{p.Name + ": " + verdict}, indented(details)...)
}

func calibrationNextSteps(c *cli.Context, report *calibrate.Report) (lines []string) {
	dir := c.String("out")
	if dir != "" {
		lines = append(lines, fmt.Sprintf("The figure is %s.", filepath.Join(dir, "calibration.png")))
	}
	fitted := slices.IndexFunc(report.Players, func(p calibrate.Player) bool { return p.Fits })
	switch {
	case fitted < 0:
		return append(lines, "The scripted player's style and rules decide what a skill can do.", commandLine{"describe", experimentWord(c)}.next())
	case dir == "":
		again := onSameExperiment(c, "calibrate").with(pathWord(c, c.Args().Get(1))).withTyped(c, "episodes")
		return append(lines, "Nothing is saved without --out.", again.with("--out", unusedPath("players", "")).next())
	}
	target := exampleWinRate + "@" + report.Players[fitted].Name
	return append(lines, onSameExperiment(c, "tune").with("--players", dir, "--win-rate", target, "--out", unusedPath("tuned", "")).next())
}
