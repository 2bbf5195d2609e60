package sweep

import (
	"encoding/csv"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// SideBySide sets separate runs against the first of them as a sweep would, and
// writes effects.csv, its plot and a page into a folder.
func SideBySide(runs []string, dir string) (*Table, error) {
	table := &Table{}
	for i, run := range runs {
		summary, err := store.ReadSummary(run)
		if err != nil {
			return nil, err
		}
		if first := table.baseline; i > 0 && (summary.Plan.Arena != first.Plan.Arena || summary.Kind != first.Kind) {
			return nil, input.Errorf("%s is a %s of %s, but %s is a %s of %s", run, summary.Kind, summary.Plan.Arena, runs[0], first.Kind, first.Plan.Arena)
		}
		table.Add(i, run, summary)
	}
	table.correct()
	c := comparison{
		title: "Runs side by side", table: table, arguments: []string{"report"},
		subtitle: page.Count(len(runs), table.baseline.Kind) + " in the " + table.baseline.Plan.Arena + " arena, each compared with the first.",
	}
	paths, err := resolved(append([]string{dir}, runs...))
	if err != nil {
		return nil, err
	}
	names := shortNames(paths[1:])
	for i, path := range paths[1:] {
		relative, err := filepath.Rel(paths[0], path)
		if err != nil { // on another drive
			relative = filepath.Base(path)
		}
		c.runs = append(c.runs, shownRun{number: i, name: names[i], label: names[i], dir: relative})
		if c.arguments = append(c.arguments, relative); strings.HasPrefix(relative, "-") {
			c.arguments[i+1] = "./" + relative
		}
	}
	f := effectsFigure(table, "run", names, 1, func(run int) (x, series int) { return run, 0 })
	f.Title = c.title
	if _, err := f.Save(filepath.Join(dir, "effects")); err != nil {
		return nil, err
	}
	c.plots = []*page.Block{page.Plot(f, "effects")}
	return table, errors.Join(c.write(dir), writeCSV(dir, store.EffectsFile, func(w *csv.Writer) error {
		return table.Write(w, []string{"run"}, func(run int) []string { return []string{output.TextCell(runs[run])} })
	}))
}

// resolved returns absolute paths without links, between which ".." leads where it seems to.
// A summary.json stands for its folder.
func resolved(paths []string) (full []string, err error) {
	for _, path := range paths {
		if filepath.Base(path) == store.SummaryFile {
			path = filepath.Dir(path)
		}
		if path, err = filepath.Abs(path); err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err != nil {
			return nil, err
		}
		full = append(full, path)
	}
	return full, nil
}

// shortNames gives each path's last part, and the one before where that tells two runs apart.
func shortNames(paths []string) (names []string) {
	for _, path := range paths {
		name := filepath.Base(path)
		if slices.ContainsFunc(paths, func(other string) bool { return other != path && filepath.Base(other) == name }) {
			name = filepath.Base(filepath.Dir(path)) + "/" + name
		}
		names = append(names, name)
	}
	return names
}
