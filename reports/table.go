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
	plan := summary.Plan
	if len(plan.Classes) < 2 {
		return nil
	}
	metrics := []string{"fitness", "npc_lifespan", "variety"}
	for _, emotion := range plan.Emotions {
		metrics = append(metrics, emotion+"_mean")
	}
	rows := "  class\tfitness\tlifespan\tvariety\t" + strings.Join(plan.Emotions, "\t")
	for _, class := range plan.Classes {
		rows += "\n  " + class
		for _, metric := range metrics {
			if end := (story{summary}).change(class + "." + metric).end; end.N > 0 {
				rows += fmt.Sprintf("\t%.2f", end.Mean)
			} else {
				rows += "\t-"
			}
		}
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(rows)) // into memory
	_ = table.Flush()
	return strings.Split(text.String(), "\n")
}
