package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// OneReplicate is the note for a table that has no tests.
func OneReplicate(t *sweep.Table) string {
	if len(endingMetrics(t)) > 0 {
		return "With one replicate there are no tests, and only the endings have intervals; raise replicates."
	}
	return "With one replicate there are no intervals and no tests; raise replicates."
}

var metricWords = map[string]string{"fitness": "Fitness", "player_win_rate": "The player's win rate", "npc_lifespan": "NPC lifespan", "variety": "Variety"}

// show writes a value in the units of a row's metric.
func show(r sweep.Row, value float64) string {
	switch {
	case r.Signed:
		return fmt.Sprintf("%+.2f", value)
	case strings.HasSuffix(r.Metric, "_rate"):
		return output.Percent(value, 1)
	case strings.HasSuffix(r.Metric, "lifespan"):
		return fmt.Sprintf("%.1f s", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func showInterval(r sweep.Row) string {
	low, high := r.Interval[0], r.Interval[1]
	if !strings.HasSuffix(r.Metric, "fitness") && !r.Signed { // few replicates can give an interval beyond the possible values
		low = max(low, 0)
		if !strings.HasSuffix(r.Metric, "lifespan") {
			high = min(high, 1)
		}
	}
	return show(r, low) + " to " + show(r, high)
}

func showDifference(r sweep.Row) string {
	if strings.HasSuffix(r.Metric, "_rate") {
		return fmt.Sprintf("%+.1f points", 100*r.Effect.Difference)
	}
	return fmt.Sprintf("%+.3g", r.Effect.Difference)
}

// sentences give the range of each headline metric, and then what the tests found.
func sentences(t *sweep.Table, titles map[int]string) (text []string) {
	for _, metric := range append(endingMetrics(t), sweep.Headlines...) {
		rows := slices.DeleteFunc(slices.Clone(t.Rows), func(r sweep.Row) bool { return r.Metric != metric })
		if len(rows) == 0 {
			continue
		}
		subject := metricWords[metric]
		if rows[0].IsEnding() {
			subject = behaviour.EndingSubject(behaviour.EndingOf(metric))
		}
		byMean := func(a, b sweep.Row) int { return cmp.Compare(a.Mean, b.Mean) }
		low, high := slices.MinFunc(rows, byMean), slices.MaxFunc(rows, byMean)
		if show(low, low.Mean) == show(high, high.Mean) {
			text = append(text, fmt.Sprintf("%s is %s in every run.", subject, show(low, low.Mean)))
		} else {
			text = append(text, fmt.Sprintf("%s runs from %s (%s) to %s (%s).", subject, show(low, low.Mean), titles[low.Run], show(high, high.Mean), titles[high.Run]))
		}
	}
	tested := slices.DeleteFunc(slices.Clone(t.Rows), func(r sweep.Row) bool { return r.Effect == nil })
	switch found := len(clearDifferences(t)); {
	case t.Baseline == nil:
		return append(text, "The first run is not finished, so nothing is tested against it.")
	case len(t.Baseline.Replicates) < 2:
		return append(text, OneReplicate(t))
	case len(tested) == 0:
		return append(text, "No other run can be tested against the first.")
	case found == 0:
		return append(text, fmt.Sprintf("Of %s against the first run (%s), none shows a clear difference after Holm's correction.", page.Count(len(tested), "test"), titles[0]))
	default:
		return append(text, fmt.Sprintf("Of %s against the first run (%s), Holm's correction leaves %s.", page.Count(len(tested), "test"), titles[0], page.Count(found, "clear difference")))
	}
}

// clearDifferences lists the clear differences, those of the headline metrics first.
func clearDifferences(t *sweep.Table) []sweep.Row {
	var first, rest []sweep.Row
	for _, row := range t.Rows {
		if row.IsClear() && (row.IsEnding() || slices.Contains(sweep.Headlines, row.Metric)) {
			first = append(first, row)
		} else if row.IsClear() {
			rest = append(rest, row.Shown())
		}
	}
	return append(first, rest...)
}

// endingMetrics lists the metrics of every run's endings, in order.
func endingMetrics(t *sweep.Table) (metrics []string) {
	for _, row := range t.Rows {
		if row.IsEnding() && !slices.Contains(metrics, row.Metric) {
			metrics = append(metrics, row.Metric)
		}
	}
	return metrics
}

// hasOnlyEndings reports whether the runs have endings and no evolution, so that their genomes say nothing.
func hasOnlyEndings(t *sweep.Table) bool { return !t.Evolved && len(endingMetrics(t)) > 0 }

// EndingsCaption says how to read [Endings].
const EndingsCaption = "How each run ends: the share of episodes, and its 95% interval (* clearly differs from the first run)"

// Endings has a header and a row for each run, with a column for each ending. It is nil if there are none.
func Endings(t *sweep.Table, label func(sweep.Row) string) [][]string {
	metrics := endingMetrics(t)
	if len(metrics) == 0 {
		return nil
	}
	rows, run := [][]string{{"run"}}, -1
	for _, metric := range metrics {
		rows[0] = append(rows[0], behaviour.EndingLabel(behaviour.EndingOf(metric)))
	}
	for _, row := range t.Rows {
		if row.Run != run {
			run = row.Run
			rows = append(rows, append([]string{label(row)}, slices.Repeat([]string{"-"}, len(metrics))...))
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
