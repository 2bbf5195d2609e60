// Package jsonout is the export back end for any engine. It writes the bundle as
// pretty-printed JSON, with a JSON Schema that explains every key.
package jsonout

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/export"
)

// Language is the name of this back end, in --to and in the manifest.
const Language = "json"

//go:embed export.schema.json
var schema []byte

// Generate returns the bundle, its test vectors, and the schema of both. JSON has no namespace.
func Generate(b *export.Bundle, _ string) (*export.Export, error) {
	vectors, err := b.Vectors()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{export.SchemaFile: schema}
	for name, value := range map[string]any{"export.json": b, "vectors.json": vectors} {
		if files[name], err = readableJSON(value); err != nil {
			return nil, err
		}
	}
	const hint = "export.json has them, export.schema.json explains it, and vectors.json checks your reader."
	return &export.Export{Language: Language, Files: files, Hint: hint}, nil
}

// readableJSON keeps each genome, node or vector on one line, where json.Indent would give every number its own.
func readableJSON(value any) ([]byte, error) {
	var compact, out bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	err := writeIndented(&out, bytes.TrimSpace(compact.Bytes()), 0)
	return append(out.Bytes(), '\n'), err
}

// writeIndented copies compact JSON, and breaks only the long lists and objects into one item a line.
func writeIndented(out *bytes.Buffer, value []byte, depth int) error {
	const maxDepth, maxListWidth, maxObjectWidth = 4, 100, 600
	isList, isObject := value[0] == '[', value[0] == '{'
	hasNonNumbers := bytes.ContainsAny(value[1:], `[{"`)
	breaks := depth == 0 || isList && hasNonNumbers && len(value) > maxListWidth || isObject && len(value) > maxObjectWidth
	if !breaks || depth > maxDepth {
		out.Write(value)
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	out.WriteByte(value[0])
	for separator := "\n"; decoder.More(); separator = ",\n" {
		out.WriteString(separator + strings.Repeat(" ", depth+1))
		if start := decoder.InputOffset(); isObject {
			if _, err := decoder.Token(); err != nil {
				return err
			}
			out.Write(bytes.TrimPrefix(value[start:decoder.InputOffset()], []byte(",")))
			out.WriteString(": ")
		}
		var item json.RawMessage
		if err := decoder.Decode(&item); err != nil {
			return err
		}
		if err := writeIndented(out, item, depth+1); err != nil {
			return err
		}
	}
	out.WriteString("\n" + strings.Repeat(" ", depth))
	return out.WriteByte(value[len(value)-1])
}
