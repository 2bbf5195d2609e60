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

func examples(about string, commands ...string) string {
	return about + "\n\nExamples:\n  " + strings.Join(commands, "\n  ")
}
