package csharp

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

var syntax = &codegen.Syntax{
	Identifier: pascalCase, String: codegen.Quote, Comment: codegen.OneLine, Number: doubleLiteral,

	Sense: "senses[NpcSense.%s]", Emotion: "genome[NpcEmotion.%s]", Action: "NpcAction.%s", Chance: "luck.Chance(%d, %d, %s)",
	// runtime/Internal/Exact.cs says why these are calls.
	Operators: codegen.Operators(map[string]codegen.Operator{
		"*": codegen.Call("Times"), "<=": codegen.Call("AtMost"), ">=": codegen.Call("AtLeast"), "==": codegen.Call("Same"), "!=": codegen.Call("Differ"),
	}),

	Indent: "    ", Margin: 2, Open: "{", Close: "}", Remark: "// %s", If: "if (%s)", IfReturn: "if (%s) return %s;", Return: "return %s;",

	TreeName: "Tree%d", Subtree: pascalCase, Gap: "\n",
	Function: "static NpcAction %s(NpcSenses senses, NpcGenome genome, Luck luck)", Call: "%s(senses, genome, luck)",
}

// portableBlocks are the Unicode blocks whose letters every C# compiler knows, however old its Unicode tables:
// Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Chinese and Hangul.
var portableBlocks = [][2]rune{
	{0, 0x24f}, {0x386, 0x3ce}, {0x400, 0x481}, {0x5d0, 0x5ea}, {0x621, 0x63a}, {0x641, 0x64a},
	{0x1e00, 0x1ef9}, {0x3041, 0x30ff}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
}

func isPortable(r rune) bool {
	return !unicode.IsMark(r) && slices.ContainsFunc(portableBlocks, func(block [2]rune) bool { return r >= block[0] && r <= block[1] })
}

// pascalCase cannot give a keyword, since keywords are in lower case.
func pascalCase(name string) string {
	return codegen.NoDigitFirst(codegen.JoinWords(name, "", isPortable))
}

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func docText(text string) string { return markup.Replace(codegen.OneLine(text)) }

func doubleLiteral(value float64) string {
	if math.IsInf(value, 1) {
		return "double.PositiveInfinity"
	}
	return codegen.Float(value)
}

// DefaultNamespace is the namespace unless the user chooses another. The embedded C# is written in it.
const DefaultNamespace = "Genie"

var namespaces = codegen.NamespaceRules{
	Language: "C#", Separator: ".", Advice: "dots, as in MyGame.Npcs",
	// The keywords of C#, and the standard namespaces that the export must not shadow.
	Reserved: strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default
		delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
		internal is lock long namespace new null object operator out override params private protected public readonly ref return
		sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
		ushort using virtual void volatile while System UnityEngine UnityEditor`),
}

// inNamespace rewrites a file's namespace declaration. A user's text cannot match, since it never starts a line.
func inNamespace(source []byte, namespace string) []byte {
	const declaration = "\nnamespace "
	return bytes.Replace(append([]byte("\n"), source...), []byte(declaration+DefaultNamespace), []byte(declaration+namespace), 1)[1:]
}
