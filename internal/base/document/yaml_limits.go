package document

import (
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// The library's time or memory grows with the square of most of these, so they are checked before it parses.
const (
	maxPunctuation = 150_000
	maxEntries     = 20_000 // keys and items
	maxKeysOfAMap  = 5_000
	maxPathBytes   = 16 * input.MiB // the library stores the full path of every entry
	maxSeparators  = 100            // of documents
	maxAliasBytes  = 4 * input.MiB
)

// checkPunctuation bounds the number of tokens before the lexer runs, since each token
// starts or ends at a punctuation mark.
func checkPunctuation(name, text string) error {
	at, marks := input.Place{File: name, Line: 1}, 0
	for _, r := range text {
		if r == '\n' {
			at.Line++
		} else if strings.ContainsRune(`[]{},:-?&*!#"'|>%.`, r) {
			marks++
			if marks > maxPunctuation {
				return at.Errorf("more punctuation marks than the limit of %d", maxPunctuation)
			}
		}
	}
	return nil
}

// A level is a map or a list that is open at some token.
type level struct {
	column    int // of a block's entries; 0 within brackets
	keys      int
	pathBytes int  // down to its latest entry
	counted   bool // whether that entry has had a key
}

// A nesting is a stack of the maps and lists that are open at a token, with running totals
// for the limits.
type nesting struct {
	open                           []level // the first stands for the file
	entries, pathBytes, separators int
}

func (r *yamlReader) checkNesting(tokens token.Tokens) error {
	s := nesting{open: []level{{column: -1}}}
	for _, t := range tokens {
		s.follow(t)
		switch at := r.place(t); {
		case len(s.open)-1 > MaxDepth:
			return tooDeep(at)
		case s.entries > maxEntries:
			return at.Errorf("more keys and items than the limit of %d", maxEntries)
		case s.innermost().keys > maxKeysOfAMap:
			return at.Errorf("more keys side by side than the limit of %d", maxKeysOfAMap)
		case s.pathBytes > maxPathBytes:
			return at.Errorf("the keys that lead to each value add up to more than the limit of %d MiB", maxPathBytes/input.MiB)
		case s.separators > maxSeparators:
			return at.Errorf("another document starts here; a file holds one")
		}
	}
	return nil
}

func (s *nesting) innermost() *level { return &s.open[len(s.open)-1] }

func (s *nesting) push(column int) {
	s.open = append(s.open, level{column: column, pathBytes: s.innermost().pathBytes})
}

func (s *nesting) follow(t *token.Token) {
	inBrackets := s.innermost().column == 0
	switch t.Type {
	case token.MappingStartType, token.SequenceStartType:
		s.push(0)
	case token.MappingEndType, token.SequenceEndType:
		if inBrackets {
			s.open = s.open[:len(s.open)-1]
		}
	case token.CollectEntryType:
		if !s.innermost().counted {
			s.count()
		}
		s.innermost().counted = false
	case token.MappingValueType, token.SequenceEntryType, token.MappingKeyType:
		s.enter(t, inBrackets)
	case token.DocumentHeaderType, token.DocumentEndType:
		s.separators++
	}
}

// enter starts the entry that a colon, a dash or a question mark announces.
func (s *nesting) enter(t *token.Token, inBrackets bool) {
	start := t
	if t.Type == token.MappingValueType && t.Prev != nil {
		start = t.Prev
	}
	if column := max(1, start.Position.Column); !inBrackets {
		for s.innermost().column > column {
			s.open = s.open[:len(s.open)-1]
		}
		if s.innermost().column < column {
			s.push(column)
		}
	}
	l := s.innermost()
	if t.Type != token.SequenceEntryType {
		l.keys++
		l.pathBytes, l.counted = s.open[len(s.open)-2].pathBytes+len(start.Value), true
	}
	s.count()
}

func (s *nesting) count() {
	s.entries++
	s.pathBytes += s.innermost().pathBytes
}

func tooDeep(at input.Place) error {
	return at.Errorf("nested deeper than the limit of %d levels", MaxDepth)
}
