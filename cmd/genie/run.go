package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/reports"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name: "run", Usage: "evolve a population, write a run folder and plot it", ArgsUsage: "EXPERIMENT",
		Description: examples("A folder that already holds a run is never overwritten.",
			"genie run fps", "genie run my-game/experiment.yaml --out runs/skilled --set player.skill=0.9"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the run to `DIR`", DefaultText: "a new folder under runs/"},
			setFlag(), workersFlag(),
		},
		Action: runExperiment,
	}
}

func runExperiment(c *cli.Context) error {
	experiment, err := load(c)
	if err != nil {
		return err
	}
	dir := c.String("out")
	if !c.IsSet("out") {
		if dir, err = claimRunFolder(experiment.Plan().Arena); err != nil {
			return err
		}
	}
	bar := progress{out: c.App.ErrWriter, unit: "generations"}
	summary, err := experiment.Run(c.Context, dir, experiments.RunOptions{Workers: c.Int("workers"), Progress: bar.show})
	if bar.clear(); errors.Is(err, context.Canceled) {
		printf(c.App.ErrWriter, "The tables in %s hold the generations that were finished.\n", dir)
	}
	if err != nil {
		return err
	}
	plots, err := reports.Plot(dir)
	if err != nil {
		return fmt.Errorf("the run in %s is complete, but plotting it failed: %w", dir, err)
	}
	story := reports.Story(summary)
	return answer(c, struct {
		Out   string   `json:"out"`
		Plots []string `json:"plots"`
		Story []string `json:"story"`
		*experiments.Summary
	}{dir, plots, story, summary}, slices.Concat(
		[]string{"Ran " + describePlan(summary.Plan) + ".", fmt.Sprintf("Measured on %d fresh episodes:", summary.Replicates[0].Episodes)},
		indented(story), reports.ClassTable(summary),
		[]string{"The run is in " + dir + "; start with " + plots[0] + "."},
	)...)
}

// claimRunFolder makes the next numbered folder, so that runs started together get one each.
func claimRunFolder(name string) (string, error) {
	if err := os.MkdirAll("runs", 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		dir := filepath.Join("runs", fmt.Sprintf("%s-%03d", name, n))
		if err := os.Mkdir(dir, 0o777); !os.IsExist(err) {
			return dir, err
		}
	}
}

func describePlan(plan experiments.Plan) string {
	return fmt.Sprintf("%s in the %s arena (population %d, generations %d, replicates %d, selection %s)",
		strings.Join(plan.Classes, ", "), plan.Arena, plan.Population, plan.Generations, plan.Replicates, plan.Selection)
}
