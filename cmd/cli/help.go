package cli

import (
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"
)

// The library spells a repeatable flag twice, which pushes every flag's text off the screen.
func init() {
	plain, secondSpelling := cli.FlagStringer, regexp.MustCompile(` \[ --[^\t]* \](\t.*?)( \(default: .*\))?$`)
	cli.FlagStringer = func(flag cli.Flag) string { return secondSpelling.ReplaceAllString(plain(flag), "$1; repeatable$2") }
}

// groupedHelp is the library's template with our list of commands, since its own categories are sorted by name.
func groupedHelp(groups []commandGroup) string {
	var list strings.Builder
	for _, group := range groups {
		printf(&list, "\n   %s\n", group.purpose)
		for _, command := range group.commands {
			printf(&list, "     %-12s%s\n", command.Name, command.Usage)
		}
	}
	return strings.Replace(cli.AppHelpTemplate, `{{template "visibleCommandCategoryTemplate" .}}`, strings.TrimSuffix(list.String(), "\n"), 1)
}

func examples(about string, commands ...string) string {
	return about + "\n\nExamples:\n  " + strings.Join(commands, "\n  ")
}
