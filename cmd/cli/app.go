package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/version"
)

func newApp(stdout, stderr io.Writer) *cli.App {
	app := &cli.App{
		Name:      "genie",
		Usage:     "evolve NPC emotions in headless arenas",
		Version:   version.String(),
		UsageText: "genie COMMAND [arguments and flags, in any order]",
		Description: examples(
			"EXPERIMENT is a YAML or JSON file, a folder with an experiment.yaml, or a preset: "+strings.Join(arenaNames(), ", ")+".",
			"genie run fps", "genie init fps my-game", "genie help run"),
		Commands: []*cli.Command{
			runCommand(), initCommand(), checkCommand(), describeCommand(), playCommand(), probeCommand(),
			tuneCommand(), calibrateCommand(), adaptCommand(), compareCommand(), reportCommand(), replayCommand(),
			mapCommand(), treeCommand(), workbenchCommand(), exportCommand(), villageCommand(), completionCommand(),
		},
		Writer:                    stdout,
		ErrWriter:                 stderr,
		DisableSliceFlagSeparator: true, // a --set value may hold commas
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.Flags = append(command.Flags, &cli.BoolFlag{Name: "json", Usage: "print one JSON document", DisableDefaultText: true})
		command.HideHelpCommand = true // or a file named "help" could not be an argument
		command.OnUsageError = func(c *cli.Context, err error, _ bool) error { return usageError(c.Command, "%v", err) }
		command.Before = checkArguments
	}
	return app
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	return names
}

func usageError(command *cli.Command, format string, args ...any) error {
	return input.Errorf(format+" (genie help "+command.Name+" shows how)", args...)
}

func checkArguments(c *cli.Context) error {
	wanted := strings.Fields(c.Command.ArgsUsage)
	switch {
	case c.NArg() < len(wanted):
		return usageError(c.Command, "%s needs %s", c.Command.Name, strings.Join(wanted[c.NArg():], " and "))
	case c.NArg() > len(wanted) && !strings.HasSuffix(c.Command.ArgsUsage, "..."):
		return usageError(c.Command, "unexpected argument %s after %s", input.Quote(c.Args().Get(len(wanted))), cmp.Or(c.Command.ArgsUsage, c.Command.Name))
	case c.IsSet("workers") && (c.Int("workers") < 1 || c.Int("workers") > backstage.MaxWorkers):
		return usageError(c.Command, "--workers must be from 1 to %d, not %d", backstage.MaxWorkers, c.Int("workers"))
	}
	return nil
}
