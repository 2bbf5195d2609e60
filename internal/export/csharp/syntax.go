package csharp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// settled is blocks whose letters every C# compiler knows, however old its Unicode tables:
// Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Chinese and Hangul.
var settled = [][2]rune{
	{0, 0x24f}, {0x386, 0x3ce}, {0x400, 0x481}, {0x5d0, 0x5ea}, {0x621, 0x63a}, {0x641, 0x64a},
	{0x1e00, 0x1ef9}, {0x3041, 0x30ff}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
}

func isSettled(r rune) bool {
	return slices.ContainsFunc(settled, func(block [2]rune) bool { return r >= block[0] && r <= block[1] })
}

// identifiers gives each name one of its own. None is a keyword, since those are all in lower case.
func identifiers(names []string) []string {
	var taken []string
	for _, name := range names {
		base := pascalCase(name)
		identifier := base
		for n := 2; slices.Contains(taken, identifier); n++ {
			identifier = base + "_" + strconv.Itoa(n)
		}
		taken = append(taken, identifier)
	}
	return taken
}

func pascalCase(name string) string {
	const longest = 100
	var letters []rune
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r == '_' || !input.InWord(r) }) {
		for i, r := range word {
			if i == 0 {
				r = unicode.ToUpper(r)
			}
			if isSettled(r) && !unicode.IsMark(r) {
				letters = append(letters, r)
			} else {
				letters = append(letters, []rune(fmt.Sprintf("U%04X", r))...)
			}
		}
	}
	switch {
	case len(letters) == 0:
		return "Unnamed"
	case unicode.IsDigit(letters[0]):
		letters = slices.Insert(letters, 0, '_')
	}
	return string(letters[:min(len(letters), longest)])
}

// escaped writes each rune that is not kept as \uXXXX.
func escaped(text string, keep func(rune) bool) string {
	var out strings.Builder
	for _, r := range text {
		if keep(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

var (
	quotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
)

// stringLiteral is in ASCII, so it holds the same text whatever encoding a tool assumes.
func stringLiteral(text string) string {
	return `"` + escaped(quotes.Replace(text), func(r rune) bool { return r >= ' ' && r <= '~' }) + `"`
}

// commentText cannot end a // comment. C# ends a line at U+0085, U+2028 and U+2029 too.
func commentText(text string) string { return escaped(text, unicode.IsPrint) }

func docText(text string) string { return markup.Replace(commentText(text)) }

// doubleLiteral always has a point or an exponent, or else 1 / 2 would be 0.
func doubleLiteral(value float64) string {
	if math.IsInf(value, 1) {
		return "double.PositiveInfinity"
	}
	text := strconv.FormatFloat(value, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}
