package sweep

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

func (r Row) isEnding() bool { return behaviour.EndingOf(r.Metric) != "" }

// endingInterval is no narrower than that of the pooled episodes, since replicates that agree by luck do not make a share exact.
func endingInterval(r Row, episodesEach int) *[2]float64 {
	episodes := r.Replicates * episodesEach
	bounds := stats.Wilson(int(math.Round(r.Mean*float64(episodes))), episodes)
	if r.Interval != nil {
		bounds = [2]float64{max(0, min(bounds[0], r.Interval[0])), min(1, max(bounds[1], r.Interval[1]))}
	}
	return &bounds
}

// endings lists the metrics of every run's endings, in order.
func (t *Table) endings() (metrics []string) {
	for _, row := range t.Rows {
		if row.isEnding() && !slices.Contains(metrics, row.Metric) {
			metrics = append(metrics, row.Metric)
		}
	}
	return metrics
}

// isOfPlainStories reports whether the runs have endings and no evolution, so that their genomes say nothing.
func (t *Table) isOfPlainStories() bool { return !t.bred && len(t.endings()) > 0 }

// EndingsCaption says how to read [Table.Endings].
const EndingsCaption = "How each run ends: the share of episodes, and its 95% interval (* clearly differs from the first run)"

// Endings has a header and a row for each run, with a column for each ending. It is nil if there are none.
func (t *Table) Endings(label func(Row) string) [][]string {
	metrics := t.endings()
	if len(metrics) == 0 {
		return nil
	}
	rows, run := [][]string{{"run"}}, -1
	for _, metric := range metrics {
		rows[0] = append(rows[0], behaviour.EndingLabel(behaviour.EndingOf(metric)))
	}
	for _, row := range t.Rows {
		if row.Run != run {
			run, rows = row.Run, append(rows, append([]string{label(row)}, slices.Repeat([]string{"-"}, len(metrics))...))
		}
		if column := slices.Index(metrics, row.Metric); column >= 0 {
			cell := page.Rate(row.Mean, *row.Interval)
			if row.IsClear() {
				cell += " *"
			}
			rows[len(rows)-1][1+column] = cell
		}
	}
	return rows
}

// A plottedPart is the rows of a table that share a figure.
type plottedPart struct {
	*Table
	name, title string
}

// parts gives the endings, if there are any, a figure of their own.
func (t *Table) parts() []plottedPart {
	endings := slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return !r.isEnding() })
	rest := plottedPart{&Table{Rows: slices.DeleteFunc(slices.Clone(t.Rows), Row.isEnding), bred: t.bred}, "effects", "The effect of "}
	if len(endings) == 0 {
		return []plottedPart{rest}
	}
	return []plottedPart{{&Table{Rows: endings, bred: t.bred}, "endings", "The odds of each ending, by "}, rest}
}
