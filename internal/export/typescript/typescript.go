// Package typescript is the export back end for Node and browsers: trees, moods and casts.
//
// It writes one module with no imports, since tools disagree on how an import names a .ts file.
// Names are string literal types, so they keep the lab's spelling.
package typescript

import (
	"embed"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

// Language is the name of this back end, in --to and in the manifest.
const Language = "typescript"

//go:embed templates
var sources embed.FS

var syntax = &codegen.Syntax{
	Identifier: codegen.Quote, String: codegen.Quote, Comment: commentText, Number: codegen.Float,

	Sense: "this.senses[%s]", Emotion: "this.emotions[%s]", Action: "%s", Chance: "this.chance(%d, %d, %s)",
	Operators: codegen.Operators(map[string]codegen.Operator{
		"<=": codegen.Call("this.atMost"), ">=": codegen.Call("this.atLeast"), "==": codegen.Call("!this.differ"), "!=": codegen.Call("this.differ"),
	}),

	Indent: "  ", Margin: 1, Close: "}", Remark: "// %s", If: "if (%s) {", IfReturn: "if (%s) return %s;", Return: "return %s;",

	TreeName: "tree%d", Function: "%s(): Action {", Call: "this.%s()", Gap: "\n",
	Subtree: func(name string) string { return codegen.JoinWords(name, "", codegen.IsPlain) },
}

func commentText(text string) string { return strings.ReplaceAll(codegen.OneLine(text), "*/", `*\/`) }

type view struct {
	*codegen.View
	Vectors []string // JSON, in chunks
}

// Generate returns the module for a bundle. A module needs no namespace.
func Generate(b *export.Bundle, _ string) (*export.Export, error) {
	vectors, err := b.Vectors()
	if err != nil {
		return nil, err
	}
	chunks, err := codegen.JSONChunks(b.Flatten(vectors))
	if err != nil {
		return nil, err
	}
	v := view{codegen.NewView(b, syntax), chunks}
	files, err := v.Render(sources, v, nil)
	const hint = "Import npcs.ts. Its selfTest() checks that your build decides as the lab does."
	return &export.Export{Language: Language, Files: files, LacksPool: true, Hint: hint}, err
}
