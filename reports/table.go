package reports

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/npc-emotion-lab/genie/experiments"
)

// ClassTable returns the lines of a text table with a row for each class: its
// final fitness, lifespan, variety and emotions, as means over the replicates.
// With one class there is none.
func ClassTable(summary *experiments.Summary) []string {
	if len(summary.Plan.Classes) < 2 {
		return nil
	}
	var rows []string
	for _, row := range (story{summary}).classRows() {
		rows = append(rows, "  "+strings.Join(row, "\t"))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(strings.Join(rows, "\n"))) // into memory
	_ = table.Flush()
	return strings.Split(text.String(), "\n")
}

func (s story) classRows() [][]string {
	metrics := []string{"fitness", "npc_lifespan", "variety"}
	for _, emotion := range s.Plan.Emotions {
		metrics = append(metrics, emotion+"_mean")
	}
	rows := [][]string{append([]string{"class", "fitness", "lifespan", "variety"}, s.Plan.Emotions...)}
	for _, class := range s.Plan.Classes {
		row := []string{class}
		for _, metric := range metrics {
			cell := "-"
			if end := s.change(class + "." + metric).end; end.N > 0 {
				cell = fmt.Sprintf("%.2f", end.Mean)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
