package sweep

import (
	"encoding/csv"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func (s *Sweep) gather() (*Table, error) {
	table, metrics := &Table{}, map[string]float64{} // only the names matter
	for run := range s.Runs() {
		if !store.HasFinishedRun(s.RunDir(run)) {
			continue
		}
		summary, err := store.ReadSummary(s.RunDir(run))
		if err != nil {
			return nil, err
		}
		table.Add(run, s.Label(run), summary)
		for _, replicate := range summary.Replicates {
			maps.Copy(metrics, replicate.Metrics)
		}
	}
	if len(table.Runs) == 0 {
		return nil, errors.New("no run of the sweep is finished")
	}
	table.correct()
	return table, errors.Join(
		s.writeReplicates(table.Runs, slices.Sorted(maps.Keys(metrics))),
		s.writeGenerations(table.Runs),
		table.Save(s.Dir, s.header(), s.cells),
	)
}

// Compare tests separate runs against the first of them, as a sweep would.
func Compare(runs []string) (*Table, error) {
	table := &Table{}
	for i, run := range runs {
		summary, err := store.ReadSummary(run)
		if err != nil {
			return nil, err
		}
		if first := table.Baseline; i > 0 && (summary.Plan.Arena != first.Plan.Arena || summary.Kind != first.Kind) {
			return nil, input.Errorf("%s is a %s of %s, but %s is a %s of %s", run, summary.Kind, summary.Plan.Arena, runs[0], first.Kind, first.Plan.Arena)
		}
		table.Add(i, run, summary)
	}
	table.correct()
	return table, nil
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

// cells start each row of a run, under the header.
func (s *Sweep) cells(run int) []string {
	cells := []string{RunName(run)}
	for _, value := range s.values(run) {
		if _, err := strconv.ParseFloat(value, 64); err != nil {
			value = output.TextCell(value)
		}
		cells = append(cells, value)
	}
	return cells
}

func (s *Sweep) writeReplicates(runs []int, metrics []string) error {
	header := append(s.header(), "replicate", "seed")
	for _, name := range metrics {
		header = append(header, output.TextCell(name))
	}
	table, err := output.CreateTable(filepath.Join(s.Dir, store.SweepTableFile), header)
	if err != nil {
		return err
	}
	defer table.Discard()
	for _, run := range runs {
		summary, err := store.ReadSummary(s.RunDir(run))
		if err != nil {
			return err
		}
		for i, replicate := range summary.Replicates {
			row := append(s.cells(run), strconv.Itoa(i), strconv.FormatUint(replicate.Seed, 10))
			for _, name := range metrics {
				value, measured := replicate.Metrics[name]
				row = append(row, output.NumberCell(value, measured))
			}
			table.Add(row)
		}
	}
	return table.Commit()
}

// writeGenerations has every column of any run, since a sweep may change the emotions.
func (s *Sweep) writeGenerations(runs []int) error {
	var columns []string
	own := make([][]string, len(runs))
	for i, run := range runs {
		file, err := os.Open(filepath.Join(s.RunDir(run), store.GenerationsFile))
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
	table, err := output.CreateTable(filepath.Join(s.Dir, store.GenerationsFile), slices.Concat(s.header(), columns))
	if err != nil {
		return err
	}
	defer table.Discard()
	for i, run := range runs {
		err := input.ScanCSV(filepath.Join(s.RunDir(run), store.GenerationsFile), func(source *input.Row) {
			row := s.cells(run)
			for _, column := range columns {
				cell := ""
				if slices.Contains(own[i], column) {
					cell = source.Text(column)
				}
				row = append(row, cell)
			}
			table.Add(row)
		})
		if err != nil {
			return err
		}
	}
	return table.Commit()
}
