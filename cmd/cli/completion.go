package cli

import (
	"embed"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/adapt"
	"github.com/npc-emotion-lab/genie/internal/feature/godot"
)

// The scripts only ask genie, as "genie __complete WORD... =TYPED", so they never go out of date.
// The "=" is there because some shells drop an empty argument.
const (
	completionRequest = "__complete"
	anyFile           = ":files" // among the choices, it has the shell add its own
)

//go:embed completions
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish", "powershell"}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a script that completes commands, flags, presets and files", ArgsUsage: "SHELL",
		Description: examples("SHELL is "+strings.Join(shells, ", ")+". The script's first line says how to load it.", "genie completion bash"),
		Action: func(c *cli.Context) error {
			shell := input.Index(shells, c.Args().First())
			if shell < 0 {
				return usageError(c.Command, "%s", input.Unknown("shell", c.Args().First(), shells))
			}
			script, err := completionScripts.ReadFile("completions/" + shells[shell])
			if err != nil {
				return err
			}
			if !regexp.MustCompile(`^\w[\w.-]*$`).MatchString(c.App.Name) { // it becomes shell code
				return input.Errorf("completion needs a program whose name is one plain word, not %s", input.Quote(c.App.Name))
			}
			text := strings.ReplaceAll(string(script), "genie", c.App.Name)
			return answer(c, map[string]string{"script": text}, strings.TrimSpace(text))
		},
	}
}

// complete returns the choices for the last of the words.
func complete(app *cli.App, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	typed := strings.TrimPrefix(words[len(words)-1], "=")
	return slices.DeleteFunc(choicesAfter(app, words[:len(words)-1], strings.HasPrefix(typed, "-")), func(choice string) bool {
		return choice != anyFile && !strings.HasPrefix(choice, typed)
	})
}

func choicesAfter(app *cli.App, before []string, wantsFlag bool) []string {
	var words []string
	openFlag, takesValue := "", valueFlags(app)
	for _, word := range before {
		switch name := strings.TrimLeft(word, "-"); {
		case openFlag != "":
			openFlag = ""
		case name == word:
			words = append(words, word)
		case slices.Contains(takesValue, name):
			openFlag = name
		}
	}
	switch {
	case len(words) == 0 && wantsFlag:
		return []string{"--help", "--version"}
	case len(words) == 0:
		return append(commandNames(app), "help")
	case len(words) == 1 && words[0] == "help":
		return commandNames(app)
	}
	command := app.Command(words[0])
	switch {
	case command == nil:
		return nil
	case openFlag != "":
		return valueChoices(command, openFlag)
	case wantsFlag:
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			flags = append(flags, "--"+flag.Names()[0])
		}
		return flags
	}
	return argumentChoices(baseLoader(app).ArenaNames(), command, len(words)-1)
}

func valueChoices(command *cli.Command, name string) []string {
	fixed := map[string][]string{
		"run on": places, "export to": exportLanguages, "describe schema": schemaKinds, "adapt scenario": adapt.Scenarios,
		"suggest for": {"fitness", "harder", "easier", "variety"}, "playtest forms": {"blind", "pairs", "ratings"},
	}
	if name == "on" && command.Name != "run" && slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool { return flag.Names()[0] == name }) {
		return slices.Clone(searchPlaces)
	}
	for _, flag := range command.Flags {
		if text, isText := flag.(*cli.StringFlag); isText && text.Name == name && (strings.Contains(text.Usage, "`FILE`") || strings.Contains(text.Usage, "`DIR`")) {
			return []string{anyFile}
		}
	}
	return slices.Clone(fixed[command.Name+" "+name])
}

func argumentChoices(presets []string, command *cli.Command, position int) []string {
	wanted := strings.Fields(command.ArgsUsage)
	if position >= len(wanted) && !strings.HasSuffix(command.ArgsUsage, "...") {
		return nil
	}
	switch kind := wanted[min(position, len(wanted)-1)]; {
	case kind == "SHELL":
		return slices.Clone(shells)
	case kind == "PRESET":
		return append(presets, godot.Name)
	case kind == "EXPERIMENT" || kind == "ARENA" || command.Name == "map":
		return append(presets, anyFile)
	}
	return []string{anyFile}
}
