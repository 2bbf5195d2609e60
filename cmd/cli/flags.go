package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

func setFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "set", Usage: "override a key of the experiment, as `dotted.key=value`", KeepSpace: true}
}

func workersFlag() cli.Flag {
	return &cli.IntFlag{Name: "workers", Usage: "use `N` cores; the results are the same", DefaultText: "all"}
}

func populationFlag() cli.Flag {
	return &cli.StringFlag{Name: "population", Usage: "take the genomes from `FILE`, a population.json or its folder", DefaultText: "random genomes"}
}

func budgetFlag(defaults string) cli.Flag {
	return &cli.IntFlag{Name: "budget", Usage: "play at most `N` episodes in all", DefaultText: defaults}
}

// readBudget returns 0 if none is given.
func readBudget(c *cli.Context) (int, error) {
	if c.IsSet("budget") && c.Int("budget") < 1 {
		return 0, usageError(c.Command, "--budget must be a number of episodes, not %d", c.Int("budget"))
	}
	return c.Int("budget"), nil
}

// replicateFlag goes with --population, and readCast reads both.
func replicateFlag() cli.Flag {
	return &cli.IntSliceFlag{Name: "replicate", Usage: "use only replicate `N` of the population, counted from 0", DefaultText: "all, pooled"}
}

func portFlag() cli.Flag {
	return &cli.IntFlag{Name: "port", Usage: "listen on `PORT` of 127.0.0.1", DefaultText: "any free one"}
}

func checkPort(c *cli.Context) error {
	const lastPort = 65535
	if c.Int("port") < 0 || c.Int("port") > lastPort {
		return usageError(c.Command, "--port must be from 0 to %d, not %d", lastPort, c.Int("port"))
	}
	return nil
}

func overwriteFlag() cli.Flag {
	return &cli.BoolFlag{Name: "overwrite", Usage: "replace a trace, page or GIF that is already there", DisableDefaultText: true}
}

func readRate(c *cli.Context, flag string, into *float64) (err error) {
	if *into, err = input.Rate(c.String(flag)); err != nil {
		return input.Errorf("--%s: %v", flag, err)
	}
	return nil
}
