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

// readableJSON keeps a genome, a node or a vector on one line, where plain indenting gives each number its own.
func readableJSON(value any) ([]byte, error) {
	var compact, out bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	err := layOut(&out, bytes.TrimSpace(compact.Bytes()), 0)
	return append(out.Bytes(), '\n'), err
}

func layOut(out *bytes.Buffer, value []byte, depth int) error {
	const nodeDepth, widestList, widestObject = 4, 100, 600
	isList, isObject := value[0] == '[', value[0] == '{'
	holdsMore := bytes.ContainsAny(value[1:], `[{"`)
	if breaks := depth == 0 || isList && holdsMore && len(value) > widestList || isObject && len(value) > widestObject; !breaks || depth > nodeDepth {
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
		if err := layOut(out, item, depth+1); err != nil {
			return err
		}
	}
	out.WriteString("\n" + strings.Repeat(" ", depth))
	return out.WriteByte(value[len(value)-1])
}
