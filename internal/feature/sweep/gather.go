package sweep

import (
	"encoding/csv"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Gather writes the sweep's tables, plots and page from the runs that are finished.
func (s *Sweep) Gather() (*Table, error) {
	runs, _ := s.takeStock()
	if len(runs) == 0 {
		return nil, errors.New("no run of the sweep is finished")
	}
	table, metrics, arena := &Table{}, map[string]bool{}, ""
	for _, run := range runs {
		summary, err := store.ReadSummary(s.runDir(run))
		if err != nil {
			return nil, err
		}
		table.Add(run, s.label(run), summary)
		arena = summary.Plan.Arena
		for _, replicate := range summary.Replicates {
			for name := range replicate.Metrics {
				metrics[name] = true
			}
		}
	}
	table.correct()
	return table, errors.Join(
		writeCSV(s.Dir, store.SweepTableFile, func(w *csv.Writer) error { return s.writeReplicates(w, runs, slices.Sorted(maps.Keys(metrics))) }),
		writeCSV(s.Dir, store.GenerationsFile, func(w *csv.Writer) error { return s.writeGenerations(w, runs) }),
		writeCSV(s.Dir, store.EffectsFile, func(w *csv.Writer) error { return table.Write(w, s.header(), s.cells) }),
		s.draw(table, runs, arena),
	)
}

func writeCSV(dir, name string, rows func(*csv.Writer) error) error {
	return output.Write(filepath.Join(dir, name), func(file io.Writer) error {
		w := csv.NewWriter(file)
		err := rows(w)
		w.Flush()
		return errors.Join(err, w.Error())
	})
}

// header names a swept key "sweep.KEY" where a column of the tables has its name.
func (s *Sweep) header() []string {
	header := []string{"run"}
	for _, axis := range s.Axes {
		if slices.Contains([]string{"seed", "episodes", "replicates"}, axis.Key) {
			axis.Key = "sweep." + axis.Key
		}
		header = append(header, output.TextCell(axis.Key))
	}
	return header
}

func (s *Sweep) cells(run int) []string {
	cells := []string{runName(run)}
	for _, value := range s.values(run) {
		if _, err := strconv.ParseFloat(value, 64); err != nil {
			value = output.TextCell(value)
		}
		cells = append(cells, value)
	}
	return cells
}

func (s *Sweep) writeReplicates(w *csv.Writer, runs []int, metrics []string) error {
	header := append(s.header(), "replicate", "seed")
	for _, name := range metrics {
		header = append(header, output.TextCell(name))
	}
	_ = w.Write(header) // the writer keeps its error for the flush
	for _, run := range runs {
		summary, err := store.ReadSummary(s.runDir(run))
		if err != nil {
			return err
		}
		for i, replicate := range summary.Replicates {
			row := append(s.cells(run), strconv.Itoa(i), strconv.FormatUint(replicate.Seed, 10))
			for _, name := range metrics {
				value, measured := replicate.Metrics[name]
				row = append(row, output.NumberCell(value, measured))
			}
			_ = w.Write(row)
		}
	}
	return nil
}

// writeGenerations has every column of any run, since a sweep may change the emotions.
func (s *Sweep) writeGenerations(w *csv.Writer, runs []int) error {
	var columns []string
	own := make([][]string, len(runs))
	for i, run := range runs {
		file, err := os.Open(filepath.Join(s.runDir(run), store.GenerationsFile))
		if err != nil {
			return err
		}
		own[i], err = csv.NewReader(file).Read()
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		for _, column := range own[i] {
			if !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	_ = w.Write(slices.Concat(s.header(), columns))
	for i, run := range runs {
		err := input.ScanCSV(filepath.Join(s.runDir(run), store.GenerationsFile), func(source *input.Row) {
			row := s.cells(run)
			for _, column := range columns {
				if row = append(row, ""); slices.Contains(own[i], column) {
					row[len(row)-1] = source.Text(column)
				}
			}
			_ = w.Write(row)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
