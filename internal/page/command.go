package page

import (
	"regexp"
	"strconv"
	"strings"
)

// Repeat is the section with the command that makes the folder again, from genie's arguments.
func Repeat(arguments ...string) Section {
	words := []string{"genie"}
	// No rung can have this name, so it is never in the way.
	for _, argument := range append(arguments, "--out", "repeated-run") {
		words = append(words, shellWord(argument))
	}
	return Section{"Repeat it", []*Block{
		Note("In the folder that holds this page, this command gives the same results."),
		{start: markup(`<pre class="command"><code>%s</code></pre>`+"\n", strings.Join(words, " "))},
	}}
}

// Exact writes a number for a flag, so that it reads back the same.
func Exact(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// plainWord lists what is safe, since what is not differs between shells.
var plainWord = regexp.MustCompile(`^[\w./-][\w./:=@,-]*$`)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
