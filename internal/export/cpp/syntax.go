package cpp

import (
	"fmt"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

var syntax = &codegen.Syntax{
	// The k keeps a name such as PI, TEXT or None clear of the macros of engines and systems.
	Identifier: func(name string) string { return "k" + pascalCase(name) },
	String:     stringLiteral, Comment: commentText, Number: codegen.Float,

	Sense: "senses[Sense::%s]", Emotion: "emotions[Emotion::%s]", Action: "Action::%s", Chance: "Chance(%d, %d, %s)",
	// The template says why these are calls.
	Operators: codegen.Operators(map[string]codegen.Operator{
		"or": codegen.BracketedOr("||"), "*": codegen.Call("Times"), "/": codegen.Call("Over"),
		"<=": codegen.Call("AtMost"), ">=": codegen.Call("AtLeast"), "==": codegen.Call("!Differ"), "!=": codegen.Call("Differ"),
	}),

	Indent: "  ", Margin: 1, Close: "}", Remark: "// %s", If: "if (%s) {", IfReturn: "if (%s) return %s;", Return: "return %s;",

	TreeName: "Tree%d", Subtree: pascalCase, Function: "Action %s() const {", Call: "%s()", Gap: "\n",
}

func pascalCase(name string) string { return codegen.JoinWords(name, "", codegen.IsPlain) }

// isInert excludes a backslash, which joins lines even in a comment, and the question marks of a trigraph.
func isInert(r rune) bool { return codegen.IsPlain(r) && r != '\\' && r != '?' }

func commentText(text string) string {
	keep := func(r rune) bool { return isInert(r) || r == '?' && !strings.Contains(text, "??") }
	return codegen.Escape(text, keep, codegen.UTF16)
}

// stringLiteral holds UTF-8, whatever encoding the compiler assumes. Unlike a hexadecimal escape, an octal one has a fixed length.
func stringLiteral(text string) string {
	octal := func(r rune) (spelt string) {
		for _, b := range []byte(string(r)) {
			spelt += fmt.Sprintf(`\%03o`, b)
		}
		return spelt
	}
	return `"` + codegen.Escape(codegen.WithoutNUL(text), func(r rune) bool { return isInert(r) && r != '"' }, octal) + `"`
}

// DefaultNamespace is the namespace unless the user chooses another.
const DefaultNamespace = "genie"

var namespaces = codegen.NamespaceRules{
	Language: "C++", Separator: "::", Advice: "::, as in my_game::npcs",
	// The keywords of C++, the standard namespace, and common macros that take no arguments.
	Reserved: strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t
		class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete
		do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace new
		noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires return short signed
		sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename union
		unsigned using virtual void volatile wchar_t while xor xor_eq std main errno linux unix NULL EOF PI`),
}
