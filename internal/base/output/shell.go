package output

import (
	"regexp"
	"strings"
)

// plainWord lists what is safe, since what is not differs between shells.
var plainWord = regexp.MustCompile(`^[\w./-][\w./:=@,%-]*$`)

// ShellWord quotes a word of a command that the user may paste.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
