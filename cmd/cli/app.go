package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

func newApp(program string, options Options, stdout, stderr io.Writer) *cli.App {
	loader := config.Loader{BuiltIn: experiments.Arenas(), Own: options.Arenas, Score: options.Score}
	name := "genie"
	if len(options.Arenas) > 0 || options.Score != nil {
		name = strings.TrimSuffix(filepath.Base(program), ".exe") // genie itself could not follow this program's advice
	}
	app := &cli.App{
		Name:      name,
		Metadata:  map[string]any{loaderKey: loader},
		Usage:     "evolve NPC emotions in headless arenas",
		Version:   version.String(),
		UsageText: name + " COMMAND [arguments and flags, in any order]",
		Description: examples(
			"EXPERIMENT is a YAML or JSON file, a folder with an experiment.yaml, or a preset: "+strings.Join(loader.ArenaNames(), ", ")+".",
			"genie run fps", "genie init fps my-game", "genie help run"),
		Writer:                    stdout,
		ErrWriter:                 stderr,
		DisableSliceFlagSeparator: true, // a --set value may hold commas
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	groups := commandGroups()
	for _, group := range groups {
		app.Commands = append(app.Commands, group.commands...)
	}
	app.CustomAppHelpTemplate = groupedHelp(groups)
	app.Description = underOwnName(app, app.Description)
	for _, command := range app.Commands {
		command.Description = underOwnName(app, command.Description)
		command.Flags = append(command.Flags, &cli.BoolFlag{Name: "json", Usage: "print one JSON document", DisableDefaultText: true})
		command.HideHelpCommand = true // or a file named "help" could not be an argument
		command.OnUsageError = func(c *cli.Context, err error, _ bool) error { return usageError(c.Command, "%v", err) }
		command.Before = checkArguments
	}
	return app
}

// A commandGroup is the commands for one thing that a user wants.
type commandGroup struct {
	purpose  string
	commands []*cli.Command
}

// commandGroups lists every command, in the order of the help and of the manual's table.
func commandGroups() []commandGroup {
	return []commandGroup{
		{"Set up a game", []*cli.Command{initCommand(), describeCommand(), checkCommand(), workbenchCommand(), mapCommand(), villageCommand()}},
		{"Study what evolves", []*cli.Command{runCommand(), probeCommand(), reportCommand()}},
		{"See what the NPCs do", []*cli.Command{playCommand(), replayCommand(), treeCommand()}},
		{"Set the difficulty", []*cli.Command{tuneCommand(), balanceCommand(), adaptCommand()}},
		{"Find and mend weak spots", []*cli.Command{exploitCommand(), suggestCommand()}},
		{"Test with people", []*cli.Command{playtestCommand(), calibrateCommand()}},
		{"Ship, and catch regressions", []*cli.Command{exportCommand(), compareCommand()}},
		{"Set up your shell", []*cli.Command{completionCommand()}},
	}
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	return names
}

// underOwnName puts the program's name in place of genie's, wherever a text gives a command to type.
func underOwnName(app *cli.App, text string) string {
	if app.Name == "genie" {
		return text
	}
	command := regexp.MustCompile(`\bgenie (help|` + strings.Join(commandNames(app), "|") + `)\b`)
	return command.ReplaceAllStringFunc(text, func(found string) string { return output.ShellWord(app.Name) + strings.TrimPrefix(found, "genie") })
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
		extra := c.Args().Get(len(wanted))
		return usageError(c.Command, "unexpected argument %s after %s%s", input.Quote(extra), cmp.Or(c.Command.ArgsUsage, c.Command.Name), extraArgumentSlip(extra))
	case c.IsSet("workers") && (c.Int("workers") < 1 || c.Int("workers") > eval.MaxWorkers):
		return usageError(c.Command, "--workers must be from 1 to %d, not %d", eval.MaxWorkers, c.Int("workers"))
	}
	return nil
}

// extraArgumentSlip knows that the shell splits --episodes 2 000 into two words.
func extraArgumentSlip(extra string) string {
	if input.IsGrouped("1 " + extra) {
		return "; write a number with no space as a thousands separator"
	}
	return input.Slip(extra)
}
