package sweep

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	table           *Table
	runs            []shownRun // in the order of the table
	warnings        []string
	plots           []*page.Block
	arguments       []string
}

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
	path := filepath.Join(r.dir, store.PageFile)
	if _, err := os.Stat(filepath.Join(from, path)); err != nil {
		return ""
	}
	return path
}

func (c comparison) write(dir string) error {
	byNumber := map[int]shownRun{}
	for _, run := range c.runs {
		byNumber[run.number] = run
	}
	label := func(run int) string { return byNumber[run].title() }
	opening := []*page.Block{page.Story(slices.Concat(c.warnings, c.table.story(label))...)}
	if rows := c.table.Endings(func(r Row) string { return label(r.Run) }); rows != nil {
		opening = slices.Insert(opening, 0, page.Table(EndingsCaption, rows[:min(len(rows), 1+mostRows)]))
	}
	opening = append(opening, c.runsTable(dir)...)
	if rows := c.table.clearest(); len(rows) > 0 {
		opening = append(opening, differencesTable(rows, label))
	}
	var casts []page.Cast
	for _, run := range c.runs[:min(len(c.runs), mostCasts)] {
		if _, err := os.Stat(filepath.Join(dir, run.dir, store.BehaviourFile)); err != nil || c.table.isOfPlainStories() {
			continue
		}
		record, err := behaviour.Read(filepath.Join(dir, run.dir))
		if err != nil {
			return err
		}
		casts = append(casts, page.Cast{Name: run.title(), Record: record})
	}
	subject := "each run's " + c.table.measured()
	if len(c.runs) > mostCasts {
		subject = fmt.Sprintf("the %s of each of the first %d runs", c.table.measured(), mostCasts)
	}
	if len(casts) == 1 {
		subject = "the " + c.table.measured() + " of " + casts[0].Name
	}
	return page.Page{Title: c.title, Subtitle: c.subtitle, Sections: slices.Concat([]page.Section{
		{Title: "What happened", Blocks: append(opening, page.Links("Every metric and test is in", page.Link{Text: store.EffectsFile, Path: store.EffectsFile}))},
		{Title: "Plots", Blocks: []*page.Block{page.Gallery(c.plots...)}},
	}, page.Behaviour(subject, casts...), []page.Section{page.Repeat(c.arguments...)})}.Write(dir)
}

// measured says whose the figures are.
func (t *Table) measured() string {
	if t.bred {
		return "last generation"
	}
	return "population"
}

func (c comparison) runsTable(dir string) []*page.Block {
	cells := map[int][]string{}
	columns := slices.DeleteFunc(slices.Clone(headlines), func(metric string) bool {
		return !slices.ContainsFunc(c.table.Rows, func(r Row) bool { return r.Metric == metric })
	})
	for _, row := range c.table.Rows {
		if column := slices.Index(columns, row.Metric); column >= 0 {
			if cells[row.Run] == nil {
				cells[row.Run] = slices.Repeat([]string{"-"}, len(columns))
			}
			cell := row.show(row.Mean)
			if row.Interval != nil {
				cell += " (" + row.showInterval() + ")"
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
			rows, paths = append(rows, append([]string{run.title()}, cells[run.number]...)), append(paths, run.link(dir))
		} else {
			further = append(further, page.Link{Text: run.name, Path: run.link(dir)})
		}
	}
	caption := "Each run, on fresh episodes"
	if slices.ContainsFunc(c.table.Rows, func(r Row) bool { return r.Interval != nil && !r.isEnding() }) {
		caption += ": the mean over replicates, and its 95% interval (* clearly differs from the first run)"
	}
	blocks := []*page.Block{page.Table(caption, rows, paths...)}
	if len(further) > 0 {
		blocks = append(blocks, page.Fold(page.Count(len(further), "further run"), false, page.Links("", further...)))
	}
	return blocks
}

func differencesTable(clearest []Row, label func(run int) string) *page.Block {
	rows, caption := [][]string{{"run", "metric", "mean", "against the first", "A12", "p (Holm)"}}, "The clear differences"
	if len(clearest) > mostDifferences {
		clearest, caption = clearest[:mostDifferences], fmt.Sprintf("The first %d of the clear differences", mostDifferences)
	}
	for _, r := range clearest {
		rows = append(rows, []string{label(r.Run), r.Metric, r.show(r.Mean), r.showDifference(), fmt.Sprintf("%.2f", r.Effect.A12), fmt.Sprintf("%.2g", r.Effect.PHolm)})
	}
	return page.Table(caption, rows)
}
