package reports

import (
	"fmt"
	"slices"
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
	titles, metrics := []string{"fitness", "lifespan", "variety"}, []string{"fitness", "npc_lifespan", "variety"}
	if s.allLiveThrough() {
		titles, metrics = slices.Delete(titles, 1, 2), slices.Delete(metrics, 1, 2)
	}
	rows := [][]string{slices.Concat([]string{"class"}, titles, s.Plan.Emotions)}
	for _, class := range s.Plan.Classes {
		row := []string{class}
		add := func(metric string, show func(float64) string) {
			if row = append(row, "-"); len(s.Values(class+"."+metric)) > 0 {
				row[len(row)-1] = show(s.change(class + "." + metric).end.Mean)
			}
		}
		for _, metric := range metrics {
			add(metric, func(mean float64) string { return fmt.Sprintf("%.2f", mean) })
		}
		for _, emotion := range s.Plan.Emotions {
			add(emotion+"_mean", func(mean float64) string { return s.signed().Text(emotion, mean) })
		}
		rows = append(rows, row)
	}
	return rows
}
