package outline

import (
	"regexp"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A span is a value with its byte offsets in the text.
type span struct {
	*document.Node
	parent   *span
	children []*span

	lead       int // of its key or its dash; start if it has neither
	keyEnd     int
	afterColon int
	start, end int
	flow       bool // it is written in brackets, or is within some
}

func (s *span) hasKey() bool { return s.parent != nil && s.parent.Kind == document.Map }
func (s *span) isItem() bool { return s.parent != nil && s.parent.Kind == document.List }

// entry returns a map's value for a key, or nil.
func (s *span) entry(key string) *span {
	wanted := s.Get(key)
	for _, child := range s.children {
		if child.Node == wanted {
			return child
		}
	}
	return nil
}

// A commentSpan is the text from a # to the end of its line.
type commentSpan struct {
	start int
	text  string
}

// A scanner finds the offsets that the parser does not keep. It walks the parsed values and
// the text together, so it always knows what kind of value comes next.
type scanner struct {
	text     string
	at       int
	spans    map[*document.Node]*span // none for the values within an alias
	aliases  []*span
	comments []commentSpan
}

var (
	spacePattern   = regexp.MustCompile(`\A(?:\s+|---\s|%(?:YAML|TAG).*|&[^\s,\]}]+)`) // anchors count as space
	commentPattern = regexp.MustCompile(`\A#.*`)
	aliasPattern   = regexp.MustCompile(`\A\*[^\s,\]}]+`)
	nullPattern    = regexp.MustCompile(`\A(?:~|(?i:null)\b)`)
	quotedPattern  = regexp.MustCompile(`\A(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	literalPattern = regexp.MustCompile(`\A[|>][-+\d]*`)
)

func (s *scanner) match(pattern *regexp.Regexp) bool {
	length := len(pattern.FindString(s.text[s.at:]))
	s.at += length
	return length > 0
}

func (s *scanner) skipSpace() {
	for {
		start := s.at
		if s.match(commentPattern) {
			s.comments = append(s.comments, commentSpan{start, s.text[start:s.at]})
		} else if !s.match(spacePattern) {
			return
		}
	}
}

// accept passes a punctuation mark, if it comes next.
func (s *scanner) accept(mark string) bool {
	s.skipSpace()
	found := strings.HasPrefix(s.text[s.at:], mark)
	if found {
		s.at += len(mark)
	}
	return found
}

// passScalar goes word by word, since a scalar may be folded over several lines.
func (s *scanner) passScalar(text string) {
	if s.match(quotedPattern) {
		return
	}
	if s.match(literalPattern) {
		s.skipSpace()
	}
	for word := range strings.FieldsSeq(text) {
		if i := strings.Index(s.text[s.at:], word); i >= 0 {
			s.at += i + len(word)
		}
	}
}

func (s *scanner) value(node *document.Node, parent *span) *span {
	s.skipSpace()
	v := &span{Node: node, parent: parent, lead: s.at, start: s.at, flow: parent != nil && parent.flow}
	s.spans[node] = v
	switch {
	case s.match(aliasPattern):
		s.aliases = append(s.aliases, v)
	case node.Kind == document.Empty:
		s.match(nullPattern)
	case node.Kind == document.Scalar:
		s.passScalar(node.Text)
	default:
		s.collection(v)
	}
	v.end = s.at
	return v
}

func (s *scanner) collection(v *span) {
	opening, closing := "[", "]"
	if v.Kind == document.Map {
		opening, closing = "{", "}"
	}
	hasBrackets := s.accept(opening)
	v.flow = v.flow || hasBrackets
	for _, node := range v.Children {
		s.skipSpace()
		lead, keyEnd := s.at, s.at
		if v.Kind == document.Map {
			s.passScalar(node.Key)
			keyEnd = s.at
			s.accept(":")
		} else if !v.flow {
			s.accept("-")
		}
		afterColon := s.at
		child := s.value(node, v)
		child.lead, child.keyEnd, child.afterColon = lead, keyEnd, afterColon
		v.children = append(v.children, child)
		if hasBrackets {
			s.accept(",")
		}
	}
	if hasBrackets {
		s.accept(closing)
	}
}
