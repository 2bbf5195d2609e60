package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// jsonTokens cuts text that encoding/json has found valid into brackets and scalars.
// Unlike json.Decoder.Token, it allocates nothing for a token, and knows its line and column.
type jsonTokens struct {
	text       []byte
	start, end int // of the latest token

	here       input.Place
	hereOffset int
	names      map[string]keyName // by token, since most keys recur
}

type keyName struct{ typed, folded string }

func startOf(name string) input.Place { return input.Place{File: name, Line: 1, Column: 1} }

func isSeparator(char byte) bool   { return char == ',' || char == ':' || char <= ' ' }
func isClosing(char byte) bool     { return char == ']' || char == '}' }
func opensGroup(token []byte) bool { return token[0] == '[' || token[0] == '{' }

// advance moves to the start of the next token, and reports whether there is one.
func (t *jsonTokens) advance() bool {
	for t.end < len(t.text) && isSeparator(t.text[t.end]) {
		t.end++
	}
	t.start = t.end
	return t.end < len(t.text)
}

// next returns the next token. There must be one.
func (t *jsonTokens) next() []byte {
	t.advance()
	text, end := t.text, t.start+1
	switch text[t.start] {
	case '[', ']', '{', '}':
	case '"':
		for ; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end = min(end+1, len(text))
	default:
		for end < len(text) && !isSeparator(text[end]) && !isClosing(text[end]) {
			end++
		}
	}
	t.end = end
	return text[t.start:end]
}

// more reports whether the open group has another value. If not, it passes the closing bracket.
func (t *jsonTokens) more() bool {
	t.advance()
	if isClosing(t.text[t.start]) {
		t.end++
		return false
	}
	return true
}

func (t *jsonTokens) nextKey() keyName {
	token := t.next()
	name, isKnown := t.names[string(token)]
	if !isKnown {
		if t.names == nil {
			t.names = map[string]keyName{}
		}
		name.typed = unquote(token)
		name.folded = input.Fold(name.typed)
		t.names[string(token)] = name
	}
	return name
}

// place returns the line and column of the latest token.
func (t *jsonTokens) place() input.Place {
	passed := t.text[t.hereOffset:t.start]
	if newline := bytes.LastIndexByte(passed, '\n'); newline >= 0 {
		t.here.Line += bytes.Count(passed, []byte("\n"))
		t.here.Column, passed = 1, passed[newline+1:]
	}
	for len(passed) > 0 { // utf8.RuneCount would copy text that is not ASCII
		_, size := utf8.DecodeRune(passed)
		t.here.Column, passed = t.here.Column+1, passed[size:]
	}
	t.hereOffset = t.start
	return t.here
}

func unquote(token []byte) string {
	if bytes.IndexByte(token, '\\') < 0 {
		return string(token[1 : len(token)-1])
	}
	var text string
	_ = json.Unmarshal(token, &text) // the token is valid
	return text
}

// validJSON returns a file's text, once it is known to be JSON within the limits.
func validJSON(name string, data []byte, limits JSONLimits) ([]byte, error) {
	if err := limits.Check(name, data); err != nil {
		return nil, err
	}
	text, err := input.TextBytes(name, data)
	if err != nil {
		return nil, err
	}
	if trimmed := bytes.TrimRightFunc(text, unicode.IsSpace); json.Valid(trimmed) {
		return trimmed, nil
	}
	return nil, syntaxError(name, text)
}

// syntaxError gives encoding/json's complaint about invalid text, at the token that it concerns.
func syntaxError(name string, text []byte) error {
	// No JSON holds a zero byte, so a complaint about this one means that the text is cut short.
	err := json.Unmarshal(slices.Concat(text, []byte{0}), new(struct{}))
	fault := len(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault = int(syntax.Offset) - 1
	}
	at := placeOfToken(name, text, fault)
	switch {
	case fault == len(text):
		return at.Errorf("this is not valid JSON: the file ends too soon")
	case strings.HasSuffix(err.Error(), "after top-level value"):
		return at.Errorf("this is not valid JSON: text follows the end of the document")
	}
	return at.Errorf("this is not valid JSON: %v%s", err, jsonSlip(err, lineAt(string(text), at.Line)))
}

// placeOfToken finds the scalar that a fault leaves unfinished or, if there is none, the next token.
func placeOfToken(name string, text []byte, fault int) input.Place {
	t := jsonTokens{text: text[:fault], here: startOf(name)}
	for t.advance() {
		token := t.next()
		if t.end == fault && !opensGroup(token) && !isClosing(token[0]) && !json.Valid(token) {
			return t.place()
		}
	}
	t.text = text
	t.advance()
	return t.place()
}
