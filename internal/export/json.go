package export

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"strings"
)

const schemaFile = "export.schema.json"

//go:embed export.schema.json
var schema []byte

// JSON returns the export for any engine: the bundle, its vectors, and the schema of both.
func (b *Bundle) JSON() (*Export, error) {
	v, err := b.vectors()
	if err != nil {
		return nil, err
	}
	export := &Export{To: ToJSON, files: map[string][]byte{schemaFile: schema}}
	for name, value := range map[string]any{"export.json": b, "vectors.json": v} {
		if export.files[name], err = readableJSON(value); err != nil {
			return nil, err
		}
	}
	return export, nil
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
