package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/output"
)

const maxWorkers = 1024

func setFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "set", Usage: "override a key of the experiment, as `dotted.key=value`", KeepSpace: true}
}

func workersFlag() cli.Flag {
	return &cli.IntFlag{Name: "workers", Usage: "use `N` cores; the results are the same", DefaultText: "all"}
}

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

func warn(c *cli.Context, warning string) { printf(c.App.ErrWriter, "warning: %s\n", warning) }

// answer prints a command's result: the document under --json, and otherwise the lines.
func answer(c *cli.Context, document any, lines ...string) error {
	if c.Bool("json") {
		return output.EncodeJSON(c.App.Writer, document)
	}
	_, err := c.App.Writer.Write([]byte(strings.Join(lines, "\n") + "\n"))
	return err
}

// indented wraps sentences to fit a terminal, each on lines of its own.
func indented(sentences []string) []string {
	const width = 96
	var lines []string
	for _, sentence := range sentences {
		line := " "
		for _, word := range strings.Fields(sentence) {
			if len(line)+1+len(word) > width && strings.TrimSpace(line) != "" {
				lines, line = append(lines, line), "   "
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return lines
}
