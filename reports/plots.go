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

// A measure is a column of generations.csv that has a figure of its own.
type measure struct {
	name, title, axis, column, note string
	dashed                          string // a second column
	share, percent                  bool
	wholeEpisode                    bool // the same for every class
}

var measures = []measure{
	{
		name: "fitness", title: "Fitness", axis: "mean score per life", column: "fitness_mean", dashed: "fitness_best",
		note: "Solid: the population's mean. Dashed: the best genome's score, which is partly luck and so too high.",
	},
	{
		name: "win_rate", title: "Player win rate", axis: "share of episodes", column: "player_win_rate", dashed: "timeout_rate",
		note: "Solid: episodes that the player won. Dashed: those that timed out.", share: true, percent: true, wholeEpisode: true,
	},
	{
		name: "variety", title: "Variety", axis: "chance of acting differently", column: "variety", share: true,
		note: "The chance that two NPCs of a class act differently in the same situation. Clones have 0.",
	},
	{
		name: "lifespan", title: "NPC lifespan", axis: "game seconds", column: "npc_lifespan",
		note: "The mean time from meeting the player to the end of a life.",
	},
}

func (t *trends) measureFigure(m measure) *figure.Figure {
	if m.column == "npc_lifespan" && summary.Of(t.summary).AllSurvive() {
		return nil
	}
	classes := t.Classes
	if m.wholeEpisode {
		classes = classes[:1]
	}
	if t.goalBand(m, t.meanOfClasses(m.column)) != nil {
		m.note += " Green: the goal."
	}
	f := &figure.Figure{Title: m.title, Note: t.caption(m.note, "Band")}
	var all figure.DataPoints // every class shares one scale
	for _, class := range classes {
		all = slices.Concat(all, t.curves[key{class, m.column}].withInterval(), t.curves[key{class, m.dashed}].withInterval())
	}
	for _, class := range classes {
		main := t.curves[key{class, m.column}].withInterval()
		if len(main) == 0 {
			continue
		}
		p := t.newPanel("", m.axis)
		if len(classes) > 1 {
			p = t.newPanel(class, m.axis)
		}
		second := t.curves[key{class, m.dashed}].withInterval()
		if band := t.goalBand(m, main); band != nil {
			p.Add(figure.Band{DataPoints: band, Colour: goalColour})
		}
		p.Add(figure.Band{DataPoints: main, Colour: figure.Blend(figure.White, figure.Ink, 0.18)}, figure.NewLine(second, figure.Grey, 4, 2), figure.NewLine(main, figure.Ink))
		m.fitAxis(p, all)
		f.Panels = append(f.Panels, p)
	}
	if len(f.Panels) == 0 {
		return nil
	}
	return inGrid(f)
}

func (m measure) fitAxis(p *plot.Plot, points figure.DataPoints) {
	if m.share {
		figure.SetAxis(&p.Y, 0, 1, figure.RoundTicks{Percent: m.percent})
	} else {
		points.Fit(&p.Y)
		figure.RoundOut(&p.Y)
	}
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

// byEmotion lays out a panel for each class and emotion, and a last one for
// each class. With several classes, each starts a row.
func (t *trends) byEmotion(f *figure.Figure, panel func(class, emotion string) *plot.Plot, last func(class string) *plot.Plot) *figure.Figure {
	const maxPanelsPerRow = 8
	f.Columns, f.PanelSize = gridColumns(len(t.Emotions)+1), figure.SmallPanel
	if len(t.Classes) > 1 {
		f.Columns = min(len(t.Emotions)+1, maxPanelsPerRow)
	}
	for _, class := range t.Classes {
		for _, emotion := range t.Emotions {
			f.Panels = append(f.Panels, panel(class, emotion))
		}
		f.Panels = append(f.Panels, last(class))
		for len(f.Panels)%f.Columns != 0 {
			f.Panels = append(f.Panels, nil)
		}
	}
	return f
}

func (t *trends) signed() behaviour.Signed { return t.Signed }

// geneMeans returns a gene's mean over the generations, scaled as it is shown: from -1 to 1 if it is signed.
func (t *trends) geneMeans(class, gene string) figure.DataPoints {
	means := t.curves[key{class, gene + "_mean"}].withInterval()
	shown := t.signed().Value
	for i, r := range means {
		means[i] = figure.DataPoint{X: r.X, Low: shown(gene, r.Low), Value: shown(gene, r.Value), High: shown(gene, r.High)}
	}
	return means
}

func (t *trends) strengthPanel(class, title string, signed bool) *plot.Plot {
	if len(t.Classes) > 1 {
		title = class + ": " + title
	}
	p := t.newPanel(title, "strength")
	p.Y.Min, p.Y.Max = 0, 1
	if signed {
		p.Y.Min, p.Y.Label.Text = -1, "trait"
	}
	return p
}

func (t *trends) emotionsFigure() *figure.Figure {
	colours := figure.EmotionColours(t.Emotions)
	f := &figure.Figure{
		Title: "Emotions over generations",
		Note:  t.caption("Line: the population's mean. Band: one standard deviation either side, within the population.", "Thin lines"),
	}
	if len(t.Signed) > 0 {
		f.Title = "Traits over generations"
	}
	return t.byEmotion(f, func(class, emotion string) *plot.Plot {
		mean := t.geneMeans(class, emotion)
		spread := t.curves[key{class, emotion + "_sd"}].withInterval()
		for i := range min(len(mean), len(spread)) {
			sd := spread[i].Value * (1 - t.signed().Value(emotion, 0))
			spread[i].Low, spread[i].High = mean[i].Value-sd, mean[i].Value+sd
		}
		p, colour := t.strengthPanel(class, emotion, t.signed().Has(emotion)), colours[emotion]
		p.Add(figure.Band{DataPoints: spread, Colour: figure.Blend(figure.White, colour, 0.2)}, figure.Edges{DataPoints: mean, Colour: colour}, figure.NewLine(mean, colour))
		return p
	}, func(class string) *plot.Plot {
		p := t.strengthPanel(class, "all means", len(t.Signed) > 0)
		var labels figure.EndLabels
		for _, emotion := range t.Emotions {
			mean := t.geneMeans(class, emotion)
			p.Add(figure.NewLine(mean, colours[emotion]))
			if len(mean) > 0 {
				labels = append(labels, figure.EndLabel{Name: emotion, End: mean[len(mean)-1], Colour: colours[emotion]})
			}
		}
		p.Add(labels)
		return p
	})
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
