package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
	"github.com/npc-emotion-lab/genie/reports"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name: "run", Usage: "evolve a population, and write a run folder with its report", ArgsUsage: "EXPERIMENT",
		Description: examples("A folder that already holds a run is never overwritten.",
			"genie run fps", "genie run fps --win-rate 60%", "genie run my-game/experiment.yaml --out runs/skilled --set player.skill=0.9",
			"genie run runs/skilled --resume --set generations=100"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the run to `DIR`", DefaultText: "a new folder under runs/"},
			&cli.BoolFlag{Name: "resume", Usage: "continue the run in that folder, or extend it to more generations", DisableDefaultText: true},
			&cli.StringFlag{Name: "win-rate", Usage: "hold the player's win `RATE`, as 0.6 or 60%, while the population evolves"},
			&cli.StringFlag{Name: "min-variety", Usage: "keep at least this `SHARE` of generation 0's variety", DefaultText: "80% with --win-rate"},
			&cli.StringFlag{Name: "on", Usage: "play a sweep's runs at `PLACE`: here, slurm, or none to only prepare them", Value: onHere},
			&cli.StringSliceFlag{Name: "sbatch", Usage: "pass `OPTION` to sbatch, as in --sbatch=--time=1:00:00", KeepSpace: true},
			&cli.StringFlag{Name: "shard", Usage: "play only shard `I/N` of a prepared sweep, counted from 0"},
			setFlag(), workersFlag(),
		},
		Action: runExperiment,
	}
}

func runExperiment(c *cli.Context) error {
	if c.IsSet("shard") {
		return runShard(c)
	}
	goal, err := goalOverrides(c)
	if err != nil {
		return err
	}
	experiment, err := loadWith(c, loaderOf(c, goal...))
	if err != nil {
		return err
	}
	carryOut := runOne
	if err := checkPlace(c, len(experiment.Sweep()) > 0); err != nil {
		return err
	}
	if len(experiment.Sweep()) > 0 {
		budget, err := checkSweep(c, experiment)
		if err != nil {
			return err
		}
		carryOut = runSweep
		printf(c.App.ErrWriter, "%s\n", budget)
	}
	dir, err := chooseRunFolder(c, experiment.Plan().Arena)
	if err != nil {
		return err
	}
	if err = carryOut(c, experiment, dir); err != nil && !errors.Is(err, input.ErrBad) {
		tell(c.App, "The finished generations are kept. To continue:\n  %s", resumingCommand(c, dir))
	}
	return err
}

// goalOverrides turns flags into keys of the experiment, which so saves them.
func goalOverrides(c *cli.Context) (overrides []string, _ error) {
	for _, pair := range [][2]string{{"win-rate", "goal.win_rate"}, {"min-variety", "goal.variety"}} {
		var rate float64
		if !c.IsSet(pair[0]) {
			continue
		}
		if err := readRate(c, pair[0], &rate); err != nil {
			return nil, err
		}
		overrides = append(overrides, pair[1]+"="+output.Number(rate))
	}
	return overrides, nil
}

func chooseRunFolder(c *cli.Context, arena string) (string, error) {
	own := c.Args().First()
	switch kind := store.KindOf(own); {
	case c.IsSet("out"):
		return c.String("out"), nil
	case !c.Bool("resume"):
		return store.MakeNumbered(os.Mkdir, fileName(arena))
	case kind == store.Run, kind == store.Sweep:
		return own, nil
	}
	return "", usageError(c.Command, "--resume needs the run's folder, as --out or as the experiment")
}

func runOptions(c *cli.Context, bar *progress) evolve.Options {
	return evolve.Options{
		Options: result.Options{Workers: c.Int("workers"), Progress: bar.show},
		Resume:  c.Bool("resume"),
		LastStep: func(dir string) error {
			_, err := reports.Plot(dir)
			return err
		},
	}
}

func runOne(c *cli.Context, experiment *config.Experiment, dir string) error {
	bar := progress{out: c.App.ErrWriter, unit: "generations"}
	if experiment.Plan().Generations == 0 {
		bar.unit = "replicates"
	}
	summary, err := evolve.Run(c.Context, experiment, dir, runOptions(c, &bar))
	bar.clear()
	if err != nil {
		return err
	}
	return answerRun(c, dir, summary)
}

func answerRun(c *cli.Context, dir string, measured *result.Summary) error {
	plots := plotsIn(dir)
	sentences := reports.Story(measured)
	return answer(c, struct {
		Out   string                 `json:"out"`
		Page  string                 `json:"report"`
		Plots []string               `json:"plots"`
		Story []string               `json:"story"`
		Goal  estimate.TargetVerdict `json:"goal_verdict,omitempty"`
		*result.Summary
	}{dir, pageIn(dir), plots, sentences, summary.Of(measured).GoalVerdict(), measured}, slices.Concat(
		[]string{"Ran " + describePlan(measured.Plan) + ".", "Measured on " + summary.Of(measured).Episodes() + ":"},
		indented(sentences), summary.Of(measured).ClassTable(),
		[]string{"The run is in " + dir + "; start with " + pageIn(dir) + ".", replayLine(c, dir).with(anEnding(measured)...).next()},
	)...)
}

// anEnding gives the flag for the first ending that a replay is sure to find, if there is one.
func anEnding(summary *result.Summary) []string {
	for _, name := range summary.Plan.Endings {
		if summary.Replicates[0].Metrics[behaviour.EndingMetric(name)] > 0 {
			return []string{"--ending", name}
		}
	}
	return nil
}

func describePlan(plan result.Plan) string {
	if plan.Generations == 0 {
		return fmt.Sprintf("%s in the %s arena (replicates %d, no evolution)", strings.Join(plan.Classes, ", "), plan.Arena, plan.Replicates)
	}
	return fmt.Sprintf("%s in the %s arena (population %d, generations %d, replicates %d, selection %s)",
		strings.Join(plan.Classes, ", "), plan.Arena, plan.Population, plan.Generations, plan.Replicates, plan.Selection)
}
