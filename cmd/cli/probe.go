package cli

import (
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/feature/probe"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func probeCommand() *cli.Command {
	return &cli.Command{
		Name: "probe", Usage: "show what each emotion does to each class's actions", ArgsUsage: "EXPERIMENT",
		Description: examples("Each gene is held low and then high, on the same episodes, with the other genes random.",
			"genie probe fps", "genie probe my-game --episodes 400 --out probed"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "episodes", Usage: "play `N` episodes at each strength", Value: 100},
			&cli.Float64Flag{Name: "low", Usage: "the low `STRENGTH`, from 0 to 1", Value: 0.1},
			&cli.Float64Flag{Name: "high", Usage: "the high `STRENGTH`, from 0 to 1", Value: 0.9},
			&cli.StringFlag{Name: "out", Usage: "write the table and its heat map to `DIR`", DefaultText: "a new folder under runs/"},
			resumeFlag(), setFlag(), workersFlag(), onFlag(), srunFlag(),
		},
		Action: runProbe,
	}
}

func runProbe(c *cli.Context) error {
	options := probe.Options{Episodes: c.Int("episodes"), Low: c.Float64("low"), High: c.Float64("high")}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	return search[*probe.Report]{
		kind: store.Probe, experiment: experiment,
		play: func(j job, _ string) (*probe.Report, error) {
			var bar *forecast
			options.Options, bar = j.options("Probing")
			defer bar.clear()
			return probe.Run(j.journalled, experiment, options)
		},
		save: (*probe.Report).Save, read: probe.Read, answer: answerProbe,
	}.run(c)
}

func answerProbe(c *cli.Context, report *probe.Report, dir string) error {
	measures := "Shares of decisions"
	if len(report.Events) > 0 {
		measures += " or, since the game reports no actions, events in a life"
	}
	lines := []string{fmt.Sprintf("Each %s raised from %s to %s, over %d episodes. %s, where the effect is large:", report.Signed.Noun(), report.Strength(report.Low), report.Strength(report.High), report.Episodes, measures)}
	for _, gene := range report.Genes {
		sentence, warning := report.Describe(gene)
		if warning != "" {
			warn(c, warning)
		}
		lines = append(lines, indented([]string{sentence})...)
	}
	return answer(c, struct {
		Out string `json:"out"`
		*probe.Report
	}{dir, report}, append(lines,
		fmt.Sprintf("Distinct pairs of action and %s: %d. The heat map is %s.", report.Signed.Noun(), report.DistinctPairs, filepath.Join(dir, "probe.png")),
		onSameExperiment(c, "run").next())...)
}
