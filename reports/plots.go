package reports

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
	"github.com/npc-emotion-lab/genie/internal/render/timetable"
)

// Plot draws a finished run's figures into its folder, each as PNG, SVG and PDF, and
// returns their paths. A figure for which the run has no data is left out. It
// also writes report.html, which shows them.
func Plot(dir string) ([]string, error) {
	t, err := readTrends(dir)
	if err != nil {
		return nil, err
	}
	schedule, err := behaviour.ReadSchedule(dir)
	if err != nil {
		return nil, err
	}
	names := []string{"emotions", "distribution", "lineage"}
	figures := []*figure.Figure{t.emotionsFigure(), t.distributionFigure(), t.lineageFigure()}
	if schedule != nil {
		names, figures = append(names, timetable.Name), append(figures, timetable.Figure(schedule))
	}
	if t.Goal != nil && t.Generations > 0 {
		names, figures = append(names, "goal"), append(figures, t.goalFigure())
	}
	for _, m := range measures {
		if f := t.measureFigure(m); f != nil {
			names, figures = append(names, m.name), append(figures, f)
		}
	}
	if len(t.Endings) > 0 {
		names, figures = append(names, "endings"), append(figures, summary.Of(t.summary).EndingsFigure())
	}
	paths, errs := make([][]string, len(figures)), make([]error, len(figures))
	blocks := make([]*page.Block, len(figures))
	var group sync.WaitGroup
	// The semaphore starts the figures in order, so that the first ones, which are the largest, do not end last.
	semaphore := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, f := range figures {
		semaphore <- struct{}{}
		group.Go(func() {
			defer func() { <-semaphore }()
			paths[i], errs[i] = f.Save(filepath.Join(dir, names[i]))
			if errs[i] == nil {
				blocks[i] = page.Plot(f, names[i])
			}
		})
	}
	group.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	var plots []*page.Block
	for _, name := range pageOrder(names, t.Plan) {
		plots = append(plots, blocks[slices.Index(names, name)])
	}
	return slices.Concat(paths...), writePage(dir, t.summary, plots)
}

// pageOrder orders the figures for the page: the endings, the trends, and then the
// heat maps and the lineage (names[1:3]), which explain the trends. A run with
// endings but no generations has no trends, and shows only its endings and schedule.
func pageOrder(names []string, plan result.Plan) []string {
	ordered := slices.Concat(names[:1], names[3:], names[1:3])
	if len(plan.Endings) == 0 {
		return ordered
	}
	return append([]string{"endings"}, slices.DeleteFunc(ordered, func(name string) bool {
		return name == "endings" || plan.Generations == 0 && name != timetable.Name
	})...)
}

// inGrid sets a figure's columns and panel size from its number of panels. A lone panel is drawn larger.
func inGrid(f *figure.Figure) *figure.Figure {
	f.Columns, f.PanelSize = gridColumns(len(f.Panels)), figure.SmallPanel
	if len(f.Panels) == 1 {
		f.PanelSize = vg.Point{X: 4.6 * vg.Inch, Y: 2.7 * vg.Inch}
	}
	return f
}

func gridColumns(panels int) int {
	switch {
	case panels == 4:
		return 2
	case panels <= 6:
		return min(panels, 3)
	}
	return 4
}

// caption adds the run's settings to a note. band names the mark that shows the interval over replicates, if any.
func (t *trends) caption(note, band string) string {
	if t.Replicates > 1 && band != "" {
		note += " " + band + ": the 95% interval of the mean over replicates."
	}
	if step := t.generationsPerPoint(); step > 1 && band != "" {
		note += fmt.Sprintf(" One generation in %d is drawn.", step)
	}
	return fmt.Sprintf("%s\nArena %s, %s selection, population %d, %s.", note, t.Arena, t.Selection, t.Population, page.Count(t.Replicates, "replicate"))
}

// newPanel returns empty axes over the generations of a run.
func (t *trends) newPanel(title, measure string) *plot.Plot {
	p := figure.NewPanel(title, "generation", measure)
	figure.SetAxis(&p.X, 0, float64(t.Generations), figure.RoundTicks{MinStep: 1})
	if t.Generations == 0 {
		p.X.Min, p.X.Max = -0.5, 0.5
	}
	return p
}
