package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
)

func arenaNames() []string {
	var names []string
	for _, arena := range experiments.Arenas() {
		names = append(names, arena.Spec.Name)
	}
	return names
}

func loadOptions(c *cli.Context, moreOverrides ...string) experiments.LoadOptions {
	return experiments.LoadOptions{Set: slices.Concat(c.StringSlice("set"), moreOverrides), Warn: gameWarnings(c).add, Context: c.Context}
}

// load reads the experiment that is the first argument, and prints its warnings.
func load(c *cli.Context) (*experiments.Experiment, error) {
	experiment, err := experiments.Load(c.Args().First(), loadOptions(c))
	if err != nil {
		return nil, err
	}
	for _, warning := range experiment.Warnings() {
		warn(c, warning)
	}
	if len(experiment.Sweep()) > 0 && !slices.Contains([]string{"run", "check", "init"}, c.Command.Name) {
		warn(c, c.Command.Name+" ignores the sweep, and takes the experiment's own values")
	}
	return experiment, nil
}
