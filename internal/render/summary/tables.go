package summary

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// ClassTable is ClassRows as lines of text. With one class there is none.
func (s Story) ClassTable() []string {
	if len(s.Plan.Classes) < 2 {
		return nil
	}
	var rows []string
	for _, row := range s.ClassRows() {
		rows = append(rows, "  "+strings.Join(row, "\t"))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(strings.Join(rows, "\n"))) // into memory
	_ = table.Flush()
	return strings.Split(text.String(), "\n")
}

// ClassRows gives a header, and each class's final fitness, lifespan, variety and emotions, as means over the replicates.
func (s Story) ClassRows() [][]string {
	titles, metrics := []string{"fitness", "lifespan", "variety"}, []string{"fitness", "npc_lifespan", "variety"}
	if s.AllLiveThrough() {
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

// Headlines gives the endings and the main metrics, with how each changed.
func (s Story) Headlines() (all []page.Headline) {
	for _, m := range slices.Concat(s.endingMetrics(), mainMetrics) {
		c := s.change(m.name)
		if c.end.N == 0 {
			continue
		}
		h := page.Headline{Name: m.subject, Value: m.show(c.end.Mean)}
		if name := behaviour.EndingOf(m.name); name != "" {
			h.Name, h.Detail = behaviour.EndingLabel(name), "of episodes"
		}
		if start := m.show(c.start.Mean); s.evolved() && c.start.N > 0 {
			if h.Detail = "no clear change from " + start; c.clear && start != h.Value {
				h.Detail = c.verb() + " from " + start
			}
		}
		all = append(all, h)
	}
	return all
}

// OpponentRows gives a header, and a row for each of evaluate.players.
func (s Story) OpponentRows() [][]string {
	rows := [][]string{{"opponent"}}
	metrics := mainMetrics[:3] // variety does not depend on the opponent
	for _, m := range metrics {
		rows[0] = append(rows[0], m.subject)
	}
	for n := 1; len(s.Values(fmt.Sprintf("vs_%d.timeout_rate", n))) > 0; n++ {
		row := []string{fmt.Sprint("vs_", n)}
		for _, m := range metrics {
			cell := "-"
			if end := s.change(row[0] + "." + m.name).end; end.N > 0 {
				cell = m.show(end.Mean)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
