package document

import (
	"regexp"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// SplitComment cuts a line of YAML before the spaces that lead to its comment, if it has one.
func SplitComment(line string) (code, comment string) {
	var quote byte
	for i := 0; i < len(line); i++ {
		afterGap := i == 0 || strings.IndexByte(" \t", line[i-1]) >= 0
		switch c := line[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(line[i:], "''"):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (afterGap || strings.IndexByte("[{,:", line[i-1]) >= 0):
			quote = c
		case c == '#' && afterGap:
			code = strings.TrimRight(line[:i], " \t")
			return code, line[len(code):]
		}
	}
	return line, ""
}

// A modeline is a comment before the first key that tells an editor the file's
// schema. The shorter spelling is that of JetBrains editors.
var modeline = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n)*?)#[ \t]+(?:yaml-language-server[ \t]*:.*\$schema=|\$schema:).*`)

// WithModeline starts YAML with a line that names its schema. The line takes the
// place of a blank one, such as [BlankModeline] leaves.
func WithModeline(text, schema string) string {
	return "# yaml-language-server: $schema=" + schema + "\n" + strings.TrimPrefix(text, "\n")
}

// BlankModeline removes the modeline, for a copy of a file that is saved without its schema.
// An empty line stays, so that line numbers are the same in both files.
func BlankModeline(data []byte) []byte {
	text, err := input.Text("", data)
	if err != nil || !modeline.MatchString(text) {
		return data
	}
	return []byte(modeline.ReplaceAllString(text, "$1"))
}
