package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// OneReplicate goes with a table that has no tests.
func (t *Table) OneReplicate() string {
	if len(t.endings()) > 0 {
		return "With one replicate there are no tests, and only the endings have intervals; raise replicates."
	}
	return "With one replicate there are no intervals and no tests; raise replicates."
}

// IsClear reports whether the run differs from the first, after Holm's correction.
func (r Row) IsClear() bool { return r.Effect != nil && r.Effect.PHolm < 0.05 }

var metricWords = map[string]string{"fitness": "Fitness", "player_win_rate": "The player's win rate", "npc_lifespan": "NPC lifespan", "variety": "Variety"}

func (r Row) show(value float64) string {
	switch {
	case r.signed:
		return fmt.Sprintf("%+.2f", value)
	case strings.HasSuffix(r.Metric, "_rate"):
		return fmt.Sprintf("%.1f%%", 100*value)
	case strings.HasSuffix(r.Metric, "lifespan"):
		return fmt.Sprintf("%.1f s", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func (r Row) showInterval() string {
	low, high := r.Interval[0], r.Interval[1]
	if !strings.HasSuffix(r.Metric, "fitness") && !r.signed { // few replicates give an interval wider than what can be
		if low = max(low, 0); !strings.HasSuffix(r.Metric, "lifespan") {
			high = min(high, 1)
		}
	}
	return r.show(low) + " to " + r.show(high)
}

func (r Row) showDifference() string {
	if strings.HasSuffix(r.Metric, "_rate") {
		return fmt.Sprintf("%+.1f points", 100*r.Effect.Difference)
	}
	return fmt.Sprintf("%+.3g", r.Effect.Difference)
}

// story gives the range of each headline metric, and then what the tests found.
func (t *Table) story(label func(run int) string) (sentences []string) {
	for _, metric := range append(t.endings(), headlines...) {
		rows := slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return r.Metric != metric })
		if len(rows) == 0 {
			continue
		}
		subject := metricWords[metric]
		if rows[0].isEnding() {
			subject = behaviour.EndingSubject(behaviour.EndingOf(metric))
		}
		byMean := func(a, b Row) int { return cmp.Compare(a.Mean, b.Mean) }
		low, high := slices.MinFunc(rows, byMean), slices.MaxFunc(rows, byMean)
		if low.show(low.Mean) == high.show(high.Mean) {
			sentences = append(sentences, fmt.Sprintf("%s is %s in every run.", subject, low.show(low.Mean)))
		} else {
			sentences = append(sentences, fmt.Sprintf("%s runs from %s (%s) to %s (%s).", subject, low.show(low.Mean), label(low.Run), high.show(high.Mean), label(high.Run)))
		}
	}
	tested := slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return r.Effect == nil })
	switch found := len(t.clearest()); {
	case t.baseline == nil:
		return append(sentences, "The first run is not finished, so nothing is tested against it.")
	case len(t.baseline.Replicates) < 2:
		return append(sentences, t.OneReplicate())
	case len(tested) == 0:
		return append(sentences, "No other run can be tested against the first.")
	case found == 0:
		return append(sentences, fmt.Sprintf("Of %s against the first run (%s), none shows a clear difference after Holm's correction.", page.Count(len(tested), "test"), label(0)))
	default:
		return append(sentences, fmt.Sprintf("Of %s against the first run (%s), Holm's correction leaves %s.", page.Count(len(tested), "test"), label(0), page.Count(found, "clear difference")))
	}
}

// clearest lists the clear differences, those of the headline metrics first.
func (t *Table) clearest() []Row {
	var first, rest []Row
	for _, row := range t.Rows {
		if row.IsClear() && (row.isEnding() || slices.Contains(headlines, row.Metric)) {
			first = append(first, row)
		} else if row.IsClear() {
			rest = append(rest, row.Shown())
		}
	}
	return append(first, rest...)
}
