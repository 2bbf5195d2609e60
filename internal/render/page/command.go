package page

import (
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// Repeat is the section with the command that makes the folder again, from genie's arguments.
func Repeat(arguments ...string) Section {
	words := []string{"genie"}
	// No rung can have this name, so it is never in the way.
	for _, argument := range append(arguments, "--out", "repeated-run") {
		words = append(words, output.ShellWord(argument))
	}
	return Section{"Repeat it", []*Block{
		Note("In the folder that holds this page, this command gives the same results."),
		{start: markup(`<pre class="command"><code>%s</code></pre>`+"\n", strings.Join(words, " "))},
	}}
}

// Exact writes a number for a flag, so that it reads back the same.
func Exact(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
