package outline

import (
	"regexp"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A source is a tree file's text, which ends in a newline, with the place of each node and comment.
type source struct {
	scanner
	name    string
	outline *Outline
	// oldStep is the indentation before the last edit, which may have removed the only example of it.
	oldStep string
	nodes   map[*Node]*document.Node
}

func parseSource(name, text string) (*source, error) {
	file, err := document.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	r := newReader()
	s := &source{scanner: scanner{text: text, spans: map[*document.Node]*span{}}, name: name, nodes: r.sources}
	s.value(file, nil)
	s.accept("...")
	s.skipSpace()
	s.outline, err = r.read(file, text)
	return s, err
}

// spanOf returns nil for a node that is missing from the text, or is within an alias.
func (s *source) spanOf(n *Node) *span { return s.spans[s.nodes[n]] }

func (s *source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }
func (s *source) column(at int) int    { return at - s.lineStart(at) }

// lineEnd returns the offset of the line's newline.
func (s *source) lineEnd(at int) int {
	at = min(at, len(s.text)-1)
	return at + strings.IndexByte(s.text[at:], '\n')
}

// indent returns the space that the line starts with.
func (s *source) indent(at int) string {
	line := s.text[s.lineStart(at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (s *source) startsLine(at int) bool { return len(s.indent(at)) == s.column(at) }

// margin is the indentation that a value's further lines are relative to.
func (s *source) margin(v *span) string {
	if v.flow {
		return s.indent(v.start)
	}
	return strings.Repeat(" ", s.column(v.start))
}

// above returns where the comment lines directly above an offset start. Those
// that open the file are about all of it, and are left out.
func (s *source) above(at int) int {
	start := s.lineStart(at)
	for start > 0 && s.startsLine(at) && strings.HasPrefix(strings.TrimSpace(s.text[s.lineStart(start-1):start]), "#") {
		start = s.lineStart(start - 1)
	}
	if start == 0 {
		return s.lineStart(at)
	}
	return start
}

func (s *source) commentsIn(from, to int) (texts []string) {
	for _, c := range s.comments {
		if from <= c.start && c.start < to {
			texts = append(texts, c.text)
		}
	}
	return texts
}

var commentOrBlankLine = regexp.MustCompile(`(?:[ \t]*#.*)?\n(?:[ \t]*(?:#.*)?\n)*`)

// punctuation returns the text between two values, without its comments and blank lines.
func (s *source) punctuation(from, to int) string {
	return commentOrBlankLine.ReplaceAllString(s.text[from:to], "\n")
}

// reindent moves each line but the first from one margin to another.
func reindent(text, from, to string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		isBlank := strings.TrimSpace(line) == "" && i < len(lines)-1
		if rest, fits := strings.CutPrefix(line, from); i > 0 && fits && !isBlank {
			lines[i] = to + rest
		}
	}
	return strings.Join(lines, "\n")
}

// A splice replaces a part of the text. The zero splice stands for an edit that the layout does not allow.
type splice struct {
	from, to int
	text     string
}

func (s *source) spliced(edit splice) string {
	return s.text[:edit.from] + edit.text + s.text[edit.to:]
}

// withoutAliases writes out each alias, so that its anchor's value can change alone.
func (s *source) withoutAliases() string {
	var text strings.Builder
	done := 0
	for _, alias := range s.aliases {
		text.WriteString(s.text[done:alias.start] + alias.JSON())
		done = alias.end
	}
	return text.String() + s.text[done:]
}
