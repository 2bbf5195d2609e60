package adapt

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// Redraw draws a folder's plots and page again, from the folder alone. It
// returns the figures, but not the experiment: the report cannot be saved.
func Redraw(dir string) (*Report, error) {
	r, stored := &Report{}, plotData{}
	if err := errors.Join(document.DecodeFile(filepath.Join(dir, store.AdaptFile), reportFormat, r), document.DecodeFile(filepath.Join(dir, store.PlotFile), reportFormat, &stored)); err != nil {
		return nil, err
	}
	r.classes, r.emotions = stored.Classes, stored.Emotions
	if err := r.readEncounters(dir); err != nil {
		return nil, err
	}
	isSound := len(r.Courses) > 0 && len(r.classes) > 0
	for i := range r.Courses {
		c := &r.Courses[i]
		c.points = stored.WinRates[c.Scenario]
		isSound = isSound && slices.Contains(Scenarios, c.Scenario) && min(len(c.points), len(c.Windows), r.Encounters) > 0 && len(c.encounters) == r.Encounters
	}
	if !isSound {
		return nil, input.Errorf("%s, %s and %s in %s do not agree; run adapt again", store.AdaptFile, store.PlotFile, encountersFile, dir)
	}
	return r, r.draw(dir)
}

// readEncounters reads the columns that the plots show.
func (r *Report) readEncounters(dir string) error {
	return input.ScanCSV(filepath.Join(dir, encountersFile), func(row *input.Row) {
		course := slices.IndexFunc(r.Courses, func(c Course) bool { return c.Scenario == row.Text("scenario") })
		if course < 0 {
			row.Fail("%s has no such scenario", store.AdaptFile)
			return
		}
		var e encounter
		e.skill, _ = row.Number("skill")
		for _, class := range r.classes {
			for _, emotion := range r.emotions {
				mean, _ := row.Number(output.TextCell(class + "." + emotion + "_mean"))
				e.emotions = append(e.emotions, mean)
			}
		}
		r.Courses[course].encounters = append(r.Courses[course].encounters, e)
	})
}

func (r *Report) draw(dir string) error {
	names, figures := []string{"adapt"}, []*figure.Figure{r.overview()}
	if len(r.classes) > 1 {
		names, figures = append(names, "emotions"), append(figures, r.emotionsByClass())
	}
	var plots, tables []*page.Block
	for i, f := range figures {
		if _, err := f.Save(filepath.Join(dir, names[i])); err != nil {
			return err
		}
		plots = append(plots, page.Plot(f, names[i]))
	}
	var headlines []page.Headline
	var outcomes []string
	var casts []page.Cast
	for _, c := range r.Courses {
		record, err := behaviour.Read(filepath.Join(dir, c.Scenario))
		if err != nil {
			return err
		}
		w := c.latest()
		headlines = append(headlines, page.Headline{
			Name: c.Scenario, Value: fmt.Sprintf("%.0f%%", 100*w.Pool.WinRate), Detail: fmt.Sprintf("with the pool; %.0f%% with a fixed cast", 100*w.Fixed.WinRate),
		})
		outcomes, casts = append(outcomes, r.outcome(&c)), append(casts, page.Cast{Name: c.Title(), Record: record})
		tables = append(tables, page.Column(page.Table(c.Title(), c.Table()), page.Note(strings.Join(r.Notes(&c), " "))))
	}
	return page.Page{
		Title:    fmt.Sprintf("A pool that aims at a win rate of %.4g%%", 100*r.WinRate),
		Subtitle: fmt.Sprintf("Arena %s, %d playthroughs of %d encounters, starting from %s.", r.Arena, r.Playthroughs, r.Encounters, r.origin()),
		Sections: slices.Concat([]page.Section{
			{Title: "What happened", Blocks: []*page.Block{page.Headlines(headlines...), page.Story(outcomes...), page.Note(r.Caption()), page.Gallery(tables...)}},
			{Title: "Plots", Blocks: []*page.Block{page.Gallery(plots...)}},
		}, page.Behaviour("the pools' last casts", casts...), []page.Section{page.Repeat(r.arguments()...)}),
	}.Write(dir)
}

// arguments are genie's that repeat the report, from within its folder.
func (r *Report) arguments() []string {
	ladder := store.LadderFile
	if r.Start == startRandom {
		ladder = NoLadder
	}
	var scenarios []string
	for _, c := range r.Courses {
		scenarios = append(scenarios, c.Scenario)
	}
	return []string{
		"adapt", store.ExperimentFile, "--win-rate", page.Exact(r.WinRate), "--ladder", ladder, "--scenario", strings.Join(scenarios, ","),
		"--change", page.Exact(r.Change), "--encounters", strconv.Itoa(r.Encounters), "--step-after", strconv.Itoa(r.StepAfter),
		"--playthroughs", strconv.Itoa(r.Playthroughs), "--freeze", strconv.Itoa(r.Freeze), "--pace", page.Exact(r.Pace), "--turnover", page.Exact(r.Turnover),
	}
}
