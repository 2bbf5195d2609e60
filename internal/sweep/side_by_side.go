package sweep

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/output"
)

// SideBySide sets separate runs against the first of them as a sweep would, and
// writes effects.csv and its plot into a folder.
func SideBySide(runs []string, dir string) (*Table, error) {
	table := &Table{}
	var names []string
	for i, run := range runs {
		summary, err := experiments.ReadSummary(run)
		if err != nil {
			return nil, err
		}
		if first := table.baseline; i > 0 && (summary.Plan.Arena != first.Plan.Arena || summary.Kind != first.Kind) {
			return nil, input.Errorf("%s is a %s of %s, but %s is a %s of %s", run, summary.Kind, summary.Plan.Arena, runs[0], first.Kind, first.Plan.Arena)
		}
		table.Add(i, run, summary)
		names = append(names, filepath.Base(run))
	}
	table.Correct()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := effectsFigure(table, "run", names, 1, func(run int) (x, series int) { return run, 0 })
	f.Title = "Runs side by side"
	_, err := f.Save(filepath.Join(dir, "effects"))
	return table, errors.Join(err, writeCSV(dir, "effects.csv", func(w *csv.Writer) error {
		return table.Write(w, []string{"run"}, func(run int) []string { return []string{output.TextCell(runs[run])} })
	}))
}
