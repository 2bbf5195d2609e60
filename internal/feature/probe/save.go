package probe

import (
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Save writes the report into a folder, as data and as a heat map.
func (r *Report) Save(dir string) error {
	if err := output.WriteJSON(filepath.Join(dir, store.ProbeFile), r); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, store.ProbeTableFile), r.rows()); err != nil {
		return err
	}
	_, err := r.heatMap().Save(filepath.Join(dir, "probe"))
	return err
}

func (r *Report) rows() [][]string {
	number := output.Number
	rows := [][]string{{"class", "emotion", "action", "low", "high", "a12", "event"}}
	for _, p := range r.All() {
		rows = append(rows, []string{output.TextCell(p.Class), p.Emotion, output.TextCell(p.Action), number(p.Low), number(p.High), number(p.A12), output.TextCell(p.Event)})
	}
	return rows
}
