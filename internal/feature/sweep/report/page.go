package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// These keep the page of a sweep of 10,000 runs small. effects.csv and the runs' own pages have the rest.
const (
	mostRows        = 300
	mostDifferences = 40
	mostCasts       = 12
	longestLabel    = 160
)

// A comparison is what the page of a sweep, or of runs side by side, is made of.
type comparison struct {
	title, subtitle string
	table           *sweep.Table
	runs            []shownRun // in the order of the table
	warnings        []string
	plots           []*page.Block
	arguments       []string
}

// A shownRun is a run as the page names it and links to it.
type shownRun struct {
	number      int
	name, label string
	dir         string // from the page's folder
}

func (r shownRun) title() string {
	if letters := []rune(r.label); len(letters) > longestLabel {
		return string(letters[:longestLabel]) + "…"
	}
	return r.label
}

// link leads nowhere if the run has no page, as a play has none.
func (r shownRun) link(from string) string {
	if !store.Holds(filepath.Join(from, r.dir), store.PageFile) {
		return ""
	}
	return filepath.Join(r.dir, store.PageFile)
}

func (c comparison) write(dir string) error {
	titles := map[int]string{}
	for _, run := range c.runs {
		titles[run.number] = run.title()
	}
	opening := []*page.Block{page.Sentences(slices.Concat(c.warnings, sentences(c.table, titles))...)}
	if rows := Endings(c.table, func(r sweep.Row) string { return titles[r.Run] }); rows != nil {
		opening = slices.Insert(opening, 0, page.Table(EndingsCaption, rows[:min(len(rows), 1+mostRows)]))
	}
	opening = append(opening, c.runsTable(dir)...)
	if rows := clearDifferences(c.table); len(rows) > 0 {
		opening = append(opening, differencesTable(rows, titles))
	}
	var casts []page.Cast
	for _, run := range c.runs[:min(len(c.runs), mostCasts)] {
		if !store.Holds(filepath.Join(dir, run.dir), store.BehaviourFile) || hasOnlyEndings(c.table) {
			continue
		}
		record, err := behaviour.Read(filepath.Join(dir, run.dir))
		if err != nil {
			return err
		}
		casts = append(casts, page.Cast{Name: run.title(), Record: record})
	}
	subject := "each run's " + measured(c.table)
	if len(c.runs) > mostCasts {
		subject = fmt.Sprintf("the %s of each of the first %d runs", measured(c.table), mostCasts)
	}
	if len(casts) == 1 {
		subject = "the " + measured(c.table) + " of " + casts[0].Name
	}
	return page.Page{Title: c.title, Subtitle: c.subtitle, Sections: slices.Concat([]page.Section{
		{Title: "What happened", Blocks: append(opening, page.Links("Every metric and test is in", page.Link{Text: store.EffectsFile, Path: store.EffectsFile}))},
		{Title: "Plots", Blocks: []*page.Block{page.Gallery(c.plots...)}},
	}, page.Behaviour(subject, casts...), []page.Section{page.RepeatSection(c.arguments...)})}.Write(dir)
}

// measured names the genomes that the figures describe.
func measured(t *sweep.Table) string {
	if t.Evolved {
		return "last generation"
	}
	return "population"
}

func (c comparison) runsTable(dir string) []*page.Block {
	cells := map[int][]string{}
	columns := slices.DeleteFunc(slices.Clone(sweep.Headlines), func(metric string) bool {
		return !slices.ContainsFunc(c.table.Rows, func(r sweep.Row) bool { return r.Metric == metric })
	})
	for _, row := range c.table.Rows {
		if column := slices.Index(columns, row.Metric); column >= 0 {
			if cells[row.Run] == nil {
				cells[row.Run] = slices.Repeat([]string{"-"}, len(columns))
			}
			cell := show(row, row.Mean)
			if row.Interval != nil {
				cell += " (" + showInterval(row) + ")"
			}
			if row.IsClear() {
				cell += " *"
			}
			cells[row.Run][column] = cell
		}
	}
	rows := [][]string{{"run"}}
	for _, metric := range columns {
		rows[0] = append(rows[0], metricWords[metric])
	}
	var paths []string
	var further []page.Link
	for i, run := range c.runs {
		if i < mostRows {
			rows = append(rows, append([]string{run.title()}, cells[run.number]...))
			paths = append(paths, run.link(dir))
		} else {
			further = append(further, page.Link{Text: run.name, Path: run.link(dir)})
		}
	}
	caption := "Each run, on fresh episodes"
	if slices.ContainsFunc(c.table.Rows, func(r sweep.Row) bool { return r.Interval != nil && !r.IsEnding() }) {
		caption += ": the mean over replicates, and its 95% interval (* clearly differs from the first run)"
	}
	blocks := []*page.Block{page.Table(caption, rows, paths...)}
	if len(further) > 0 {
		blocks = append(blocks, page.Collapsible(page.Count(len(further), "further run"), false, page.Links("", further...)))
	}
	return blocks
}

func differencesTable(differences []sweep.Row, titles map[int]string) *page.Block {
	rows, caption := [][]string{{"run", "metric", "mean", "against the first", "A12", "p (Holm)"}}, "The clear differences"
	if len(differences) > mostDifferences {
		differences, caption = differences[:mostDifferences], fmt.Sprintf("The first %d of the clear differences", mostDifferences)
	}
	for _, r := range differences {
		rows = append(rows, []string{titles[r.Run], r.Metric, show(r, r.Mean), showDifference(r), fmt.Sprintf("%.2f", r.Effect.A12), fmt.Sprintf("%.2g", r.Effect.PHolm)})
	}
	return page.Table(caption, rows)
}
