package probe

import (
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// Files are the names that Save writes.
var Files = []string{"probe.json", "probe.csv", "probe.png", "probe.svg", "probe.pdf"}

// Save writes the report into a folder, as data and as a heat map.
func (r *Report) Save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := output.WriteJSON(filepath.Join(dir, Files[0]), r); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, Files[1]), r.rows()); err != nil {
		return err
	}
	_, err := r.heatMap().Save(filepath.Join(dir, "probe"))
	return err
}

func (r *Report) rows() [][]string {
	number := func(value float64) string { return output.NumberCell(value, true) }
	rows := [][]string{{"class", "emotion", "action", "low", "high", "a12", "event"}}
	for _, p := range r.All() {
		rows = append(rows, []string{output.TextCell(p.Class), p.Emotion, output.TextCell(p.Action), number(p.Low), number(p.High), number(p.A12), output.TextCell(p.Event)})
	}
	return rows
}
