package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/village"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

func villageCommand() *cli.Command {
	return &cli.Command{
		Name: "village", Usage: "generate a population with families, friends and a history",
		Description: examples(fmt.Sprintf("At most %d villagers may live, the dead included.", village.MaxVillagers),
			"genie village --founders 50 --years 100 --seed 7 --out ashcombe", "genie village --write-rates rates.yaml",
			"genie village --rates rates.yaml --set names.female=women.csv --until 300"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "founders", Usage: fmt.Sprintf("start with `N` villagers, up to %d", village.MaxFounders), Value: 100},
			&cli.IntFlag{Name: "years", Usage: fmt.Sprintf("live through `N` years, up to %d", village.MaxYears), Value: 100},
			&cli.IntFlag{Name: "until", Usage: "stop sooner, once `N` are alive", DefaultText: "never"},
			&cli.Uint64Flag{Name: "seed", Usage: "the same `N` gives the same village", Value: 1},
			&cli.StringFlag{Name: "out", Usage: "write the village to `DIR`", DefaultText: "a new folder under runs/"},
			&cli.BoolFlag{Name: "living-only", Usage: "leave out the dead", DisableDefaultText: true},
			&cli.StringFlag{Name: "rates", Usage: "take rates and names from a YAML `FILE`"},
			&cli.StringSliceFlag{Name: "set", Usage: "override a key of the rates, as `dotted.key=value`", KeepSpace: true},
			&cli.StringFlag{Name: "write-rates", Usage: "only write the default rates and names to `FILE`, to edit"},
		},
		Action: runVillage,
	}
}

func runVillage(c *cli.Context) error {
	if c.IsSet("write-rates") {
		return writeVillageRates(c, c.String("write-rates"))
	}
	if c.IsSet("rates") && c.String("rates") == "" {
		return usageError(c.Command, "--rates needs the name of a file")
	}
	return writeOut(c, store.Village, "village", func(dir string) error { return writeVillage(c, dir) })
}

func writeVillage(c *cli.Context, dir string) error {
	rates, err := village.LoadRates(c.String("rates"), c.StringSlice("set")...)
	if err != nil {
		return err
	}
	for _, warning := range rates.Warnings {
		warn(c, warning)
	}
	v, err := village.Generate(c.Context, rates, village.Options{
		Founders: c.Int("founders"), Years: c.Int("years"), Until: c.Int("until"), Seed: c.Uint64("seed"), LivingOnly: c.Bool("living-only"),
	})
	if err != nil {
		return err
	}
	if err := v.Save(c.Context, dir); err != nil {
		return err
	}
	if c.Int("until") > 0 && v.Ended != village.ReachedSize {
		warn(c, fmt.Sprintf("the village never reached %d; try more --years or --founders", c.Int("until")))
	}
	report := pageIn(dir)
	return answer(c, map[string]any{
		"out": dir, "report": report, "name": v.Name, "seed": v.Seed, "founders": v.Founders, "years": v.LastYear - v.FirstYear,
		"ended": v.Ended, "living": v.Living(), "villagers": len(v.Villagers), "growth": v.Growth(),
	}, v.Outcome(), fmt.Sprintf("Wrote %s to %s. Browse their families in %s.", page.Count(len(v.Villagers), "villager"), dir, report),
		commandLine{"play", "town", "--set", "village=" + dir}.next())
}

func writeVillageRates(c *cli.Context, path string) error {
	if path == "" {
		return usageError(c.Command, "--write-rates needs the name of a file")
	}
	for _, flag := range c.LocalFlagNames() {
		if flag != "write-rates" && flag != "json" {
			return usageError(c.Command, "--write-rates writes the defaults, and takes no --%s", flag)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := filesOf(c.App).claim(path); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return input.Errorf("%s already exists, and is never overwritten; choose another name", path)
	}
	if err := output.WriteBytes(path, village.DefaultRates); err != nil {
		return err
	}
	return answer(c, map[string]string{"rates": path}, "Wrote the default rates to "+path+", for you to edit.", commandLine{"village", "--rates", path}.next())
}
