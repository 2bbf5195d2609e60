package grid

import (
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// lines hands out a text file line by line, without trailing blanks.
type lines struct {
	rest  string
	place input.Place // of the line last handed out
}

func newLines(name, text string) *lines {
	return &lines{rest: text, place: input.Place{File: name}}
}

func (l *lines) next() (line string, ok bool) {
	if l.rest == "" {
		return "", false
	}
	l.place.Line++
	line, l.rest, _ = strings.Cut(l.rest, "\n")
	return strings.TrimRight(line, " \t"), true
}

// nextFilled skips blank lines.
func (l *lines) nextFilled() (line string, ok bool) {
	for {
		if line, ok = l.next(); line != "" || !ok {
			return line, ok
		}
	}
}

func (l *lines) at(column int) input.Place {
	return input.Place{File: l.place.File, Line: l.place.Line, Column: column}
}

func (l *lines) errorf(format string, args ...any) error { return l.place.Errorf(format, args...) }
