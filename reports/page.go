package reports

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/behaviour"
	"github.com/npc-emotion-lab/genie/internal/ending"
	"github.com/npc-emotion-lab/genie/internal/page"
)

func writePage(dir string, summary *experiments.Summary, plots []*page.Block) error {
	s, plan := story{summary}, summary.Plan
	title, subject := "Evolution in the ", "the last generation"
	sizes := fmt.Sprintf("Population %d, %s, %s, %s selection", plan.Population, page.Count(plan.Generations, "generation"), page.Count(plan.Replicates, "replicate"), plan.Selection)
	if plan.Generations == 0 {
		title, subject, sizes = "Play in the ", "the population", page.Count(plan.Replicates, "replicate")+", with no evolution"
	}
	opening := []*page.Block{page.Headlines(s.headlines()...), page.Story(Story(summary)...)}
	if len(plan.Classes) > 1 {
		opening = append(opening, page.Table(strings.ToUpper(subject[:1])+subject[1:]+", class by class", s.classRows()))
	}
	if rows := s.opponentRows(); len(rows) > 1 {
		opening = append(opening, page.Table("Against the further opponents of evaluate.players", rows))
	}
	played, err := behaviourSections(dir, subject)
	if err != nil {
		return err
	}
	if plan.Generations == 0 && len(plan.Endings) > 0 {
		played = nil // its genomes only fill in the traits that its people lack
	}
	repeat := page.Repeat("run", "experiment.yaml")
	if summary.Inputs["scoring"] == "delegate" {
		repeat.Blocks = []*page.Block{page.Note("Go code scored this run, so only that program can repeat it, from experiment.yaml.")}
	}
	return page.Page{
		Title:    title + plan.Arena + " arena",
		Subtitle: fmt.Sprintf("%s. Measured on %s.", sizes, page.Count(summary.Replicates[0].Episodes, "fresh episode")),
		Sections: slices.Concat([]page.Section{{Title: "What happened", Blocks: opening}, {Title: "Plots", Blocks: []*page.Block{page.Gallery(plots...)}}}, played, []page.Section{repeat}),
	}.Write(dir)
}

func behaviourSections(dir, subject string) ([]page.Section, error) {
	if _, err := os.Stat(filepath.Join(dir, behaviour.File)); errors.Is(err, fs.ErrNotExist) {
		return []page.Section{{Title: "Archetypes and trees", Blocks: []*page.Block{
			page.Note("This folder has no " + behaviour.File + ". Repeating the run writes one, and genie tree draws the trees without it."),
		}}}, nil
	}
	record, err := behaviour.Read(dir)
	return page.Behaviour(subject, page.Cast{Record: record}), err
}

func (s story) headlines() (all []page.Headline) {
	for _, m := range slices.Concat(s.endingMetrics(), mainMetrics) {
		c := s.change(m.name)
		if c.end.N == 0 {
			continue
		}
		h := page.Headline{Name: m.subject, Value: m.show(c.end.Mean)}
		if name := ending.Of(m.name); name != "" {
			h.Name, h.Detail = ending.Label(name), "of episodes"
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

func (s story) opponentRows() [][]string {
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
