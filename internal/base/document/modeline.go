package document

import (
	"regexp"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A modeline is a comment before the first key that tells an editor the file's
// schema. The shorter spelling is that of JetBrains editors.
var modeline = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n)*?)#[ \t]+(?:yaml-language-server[ \t]*:.*\$schema=|\$schema:).*`)

// WithModeline starts YAML with a line that names its schema. The line takes the
// place of a blank one, such as [BlankModeline] leaves.
func WithModeline(text, schema string) string {
	return "# yaml-language-server: $schema=" + schema + "\n" + strings.TrimPrefix(text, "\n")
}

// BlankModeline is for a copy that leaves its schema behind. The line stays,
// empty, so that line numbers hold for both files.
func BlankModeline(data []byte) []byte {
	text, err := input.Text("", data)
	if err != nil || !modeline.MatchString(text) {
		return data
	}
	return []byte(modeline.ReplaceAllString(text, "$1"))
}
