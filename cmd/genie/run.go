package main

import (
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
			"genie run fps", "genie run my-game/experiment.yaml --out runs/skilled --set player.skill=0.9",
			"genie run runs/skilled --resume --set generations=100"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the run to `DIR`", DefaultText: "a new folder under runs/"},
			&cli.BoolFlag{Name: "resume", Usage: "continue the run in that folder, or extend it to more generations", DisableDefaultText: true},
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
	if c.Bool("resume") && !c.IsSet("out") {
		if _, err := os.Stat(filepath.Join(c.Args().First(), "run.json")); err != nil {
			return usageError(c.Command, "--resume needs the run's folder, as --out or as the experiment")
		}
		dir = c.Args().First()
	}
	if dir == "" && !c.IsSet("out") {
		if dir, err = claimRunFolder(experiment.Plan().Arena); err != nil {
			return err
		}
	}
	bar := progress{out: c.App.ErrWriter, unit: "generations"}
	summary, err := experiment.Run(c.Context, dir, experiments.RunOptions{
		Options: experiments.Options{Workers: c.Int("workers"), Progress: bar.show},
		Resume:  c.Bool("resume"),
		LastStep: func(dir string) error {
			_, err := reports.Plot(dir)
			return err
		},
	})
	if bar.clear(); err != nil {
		if !errors.Is(err, experiments.ErrBadInput) {
			printf(c.App.ErrWriter, "The finished generations are kept. To continue:\n  %s\n", resumeCommand(c, dir))
		}
		return err
	}
	plots := plotsIn(dir)
	story := reports.Story(summary)
	return answer(c, struct {
		Out   string   `json:"out"`
		Plots []string `json:"plots"`
		Story []string `json:"story"`
		*experiments.Summary
	}{dir, plots, story, summary}, slices.Concat(
		[]string{"Ran " + describePlan(summary.Plan) + ".", fmt.Sprintf("Measured on %d fresh episodes:", summary.Replicates[0].Episodes)},
		indented(story), reports.ClassTable(summary),
		[]string{"The run is in " + dir + "; start with " + filepath.Join(dir, "emotions.png") + "."},
	)...)
}

func resumeCommand(c *cli.Context, dir string) string {
	words := []string{"genie", "run", shellWord(c.Args().First())}
	for _, set := range c.StringSlice("set") {
		words = append(words, "--set", shellWord(set))
	}
	return strings.Join(append(words, "--out", shellWord(dir), "--resume"), " ")
}

func plotsIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // the run has just been read from it
	for _, entry := range entries {
		if slices.Contains([]string{".png", ".svg"}, filepath.Ext(entry.Name())) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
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
