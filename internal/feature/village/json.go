package village

import (
	"bytes"
	"encoding/json"
	"io"
)

// writeJSON gives each villager a line, which halves the file and suits grep.
func (v *Village) writeJSON(w io.Writer) error {
	head := *v
	head.Villagers = nil
	text, err := json.Marshal(head)
	if err != nil {
		return err
	}
	if _, err := w.Write(append(bytes.TrimSuffix(text, []byte("}")), ",\"villagers\":[\n"...)); err != nil {
		return err
	}
	for i, p := range v.Villagers {
		if text, err = json.Marshal(p); err != nil {
			return err
		}
		if _, err := w.Write(append(text, either(i < len(v.Villagers)-1, ",\n", "\n")...)); err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, "]}\n")
	return err
}
