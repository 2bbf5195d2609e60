package codegen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// IsPlain reports whether a rune is printable ASCII, which means the same whatever encoding a tool assumes.
func IsPlain(r rune) bool { return r >= ' ' && r <= '~' }

// Escape spells out each rune that is not kept.
func Escape(text string, keep func(rune) bool, spell func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		if keep(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(spell(r))
		}
	}
	return out.String()
}

// UTF16 spells a rune as \uXXXX, or as two of those.
func UTF16(r rune) (spelt string) {
	for _, unit := range utf16.AppendRune(nil, r) {
		spelt += fmt.Sprintf(`\u%04x`, unit)
	}
	return spelt
}

var quotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Quote returns a string literal in ASCII.
func Quote(text string) string { return `"` + Escape(quotes.Replace(text), IsPlain, UTF16) + `"` }

// WithoutNUL is for languages whose strings cannot hold that character.
func WithoutNUL(text string) string { return strings.ReplaceAll(text, "\x00", "\ufffd") }

// OneLine escapes whatever could end a line. Some languages also end one at U+0085, U+2028 and U+2029.
func OneLine(text string) string { return Escape(text, unicode.IsPrint, UTF16) }

// Float returns the shortest literal of a finite number. It always has a point or an exponent,
// or else 1 / 2 would be integer division.
func Float(value float64) string {
	text := strconv.FormatFloat(value, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// JSONChunks returns a value's JSON in parts that are short enough for any compiler's strings, and few enough for one function to list.
func JSONChunks(value any) (all []string, err error) {
	const length = 2000
	text, err := json.Marshal(value)
	for chunk := range slices.Chunk([]rune(string(text)), length) {
		all = append(all, string(chunk))
	}
	return all, err
}
