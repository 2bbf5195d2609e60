package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

const loaderKey = "loader"

// baseLoader knows the program's arenas and its scoring.
func baseLoader(app *cli.App) config.Loader { return app.Metadata[loaderKey].(config.Loader) }

func isPreset(c *cli.Context, name string) bool {
	return input.Index(baseLoader(c.App).ArenaNames(), name) >= 0
}

// loaderOf adds a command's --set and any further overrides, and its printing of warnings.
func loaderOf(c *cli.Context, moreOverrides ...string) config.Loader {
	loader := baseLoader(c.App)
	loader.Set = slices.Concat(c.StringSlice("set"), moreOverrides)
	loader.Warn, loader.Context = gameWarnings(c).add, c.Context
	loader.OnRead = filesOf(c.App).add
	loader.Unscored = slices.Contains([]string{"tune", "balance", "exploit", "calibrate", "describe", "map", "tree"}, c.Command.Name)
	if c.Bool("resume") && c.Command.Name == "run" { // a search resumes only with the version that began it
		loader.Resumes = c.String("out")
	}
	return loader
}

// load reads the experiment that is the first argument, and prints its warnings.
func load(c *cli.Context) (*config.Experiment, error) { return loadWith(c, loaderOf(c)) }

func loadWith(c *cli.Context, loader config.Loader) (*config.Experiment, error) {
	experiment, err := loader.Load(c.Args().First())
	if err != nil {
		return nil, err
	}
	for _, warning := range experiment.Warnings() {
		warn(c, warning)
	}
	if experiment.Delegate != nil && experiment.HasScoringTable() {
		gameWarnings(c).add("this program's Go code scores every life, so the experiment's scoring table is ignored")
	}
	if len(experiment.Sweep()) > 0 && !slices.Contains([]string{"run", "check", "init"}, c.Command.Name) {
		warn(c, c.Command.Name+" ignores the sweep, and takes the experiment's own values")
	}
	return experiment, nil
}
