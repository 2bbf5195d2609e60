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

// replicateFlag goes with --population, and readCast reads both.
func replicateFlag() cli.Flag {
	return &cli.IntSliceFlag{Name: "replicate", Usage: "use only replicate `N` of the population, counted from 0", DefaultText: "all, pooled"}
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
