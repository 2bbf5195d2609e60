package outline

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns a unified diff of a file for "git apply" or "patch -p1", or "" if nothing differs.
func Diff(path string, before, after []byte) string {
	label := func(side string) string {
		name := side + filepath.ToSlash(path)
		switch {
		case strings.ContainsAny(name, "\"\\\t\n"):
			return strconv.Quote(name)
		case strings.Contains(name, " "):
			return name + "\t" // or patch ends the name at the space
		}
		return name
	}
	// The library's first line repeats the names.
	_, text, _ := strings.Cut(string(diff.Diff(label("a/"), before, label("b/"), after)), "\n")
	return text
}
