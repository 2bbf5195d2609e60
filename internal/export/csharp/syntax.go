package csharp

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// portableBlocks are the Unicode blocks whose letters every C# compiler knows, however old its Unicode tables:
// Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Chinese and Hangul.
var portableBlocks = [][2]rune{
	{0, 0x24f}, {0x386, 0x3ce}, {0x400, 0x481}, {0x5d0, 0x5ea}, {0x621, 0x63a}, {0x641, 0x64a},
	{0x1e00, 0x1ef9}, {0x3041, 0x30ff}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
}

func isPortable(r rune) bool {
	return slices.ContainsFunc(portableBlocks, func(block [2]rune) bool { return r >= block[0] && r <= block[1] })
}

// identifiers turns names into distinct C# identifiers. None can be a keyword, since keywords are in lower case.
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

// pascalCase joins the words of a name, and spells any letter that is not portable as its code point.
func pascalCase(name string) string {
	const maxLength = 100
	var letters []rune
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r == '_' || !input.InWord(r) }) {
		for i, r := range word {
			if i == 0 {
				r = unicode.ToUpper(r)
			}
			if isPortable(r) && !unicode.IsMark(r) {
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
	return string(letters[:min(len(letters), maxLength)])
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

// commentText escapes whatever could end a // comment. C# also ends a line at U+0085, U+2028 and U+2029.
func commentText(text string) string { return escaped(text, unicode.IsPrint) }

func docText(text string) string { return markup.Replace(commentText(text)) }

// doubleLiteral always has a point or an exponent, or else C# would take 1 / 2 for integer division.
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

func doubleLiterals(values []float64) string {
	literals := make([]string, len(values))
	for i, value := range values {
		literals[i] = doubleLiteral(value)
	}
	return strings.Join(literals, ", ")
}

// DefaultNamespace is the namespace unless the user chooses another. The embedded C# is written in it.
const DefaultNamespace = "Genie"

var (
	namespaceForm = regexp.MustCompile(`^[A-Za-z]\w{0,59}(\.[A-Za-z]\w{0,59}){0,7}$`)

	// reserved holds the keywords of C#, and the standard namespaces that the export must not shadow.
	reserved = strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default
		delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
		internal is lock long namespace new null object operator out override params private protected public readonly ref return
		sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
		ushort using virtual void volatile while System UnityEngine UnityEditor`)
)

func checkNamespace(namespace string) error {
	if !namespaceForm.MatchString(namespace) {
		return input.Errorf("the namespace %s must be words joined by dots, as in MyGame.Npcs", input.Quote(namespace))
	}
	for part := range strings.SplitSeq(namespace, ".") {
		if slices.Contains(reserved, part) {
			return input.Errorf("the namespace %s cannot hold the word %s, which means something else in C#", namespace, part)
		}
	}
	return nil
}

// inNamespace rewrites a file's namespace declaration. A user's text cannot match, since it never starts a line.
func inNamespace(source []byte, namespace string) []byte {
	const declaration = "\nnamespace "
	return bytes.Replace(append([]byte("\n"), source...), []byte(declaration+DefaultNamespace), []byte(declaration+namespace), 1)[1:]
}
