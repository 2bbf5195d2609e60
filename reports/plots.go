package reports

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/plot"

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
	names, figures := []string{"emotions", "distribution", "lineage"}, []*figure.Figure{t.emotionsFigure(), t.distributionFigure(), t.lineageFigure()}
	for _, m := range measures {
		if f := t.measureFigure(m); f != nil {
			names, figures = append(names, m.name), append(figures, f)
		}
	}
	if schedule, err := behaviour.ReadSchedule(dir); err != nil {
		return nil, err
	} else if schedule != nil {
		names, figures = slices.Insert(names, 3, timetable.Name), slices.Insert(figures, 3, timetable.Figure(schedule))
	}
	if len(t.summary.Plan.Endings) > 0 {
		names, figures = append(names, "endings"), append(figures, summary.Of(t.summary).EndingsFigure())
	}
	paths, blocks, errs := make([][]string, len(figures)), make([]*page.Block, len(figures)), make([]error, len(figures))
	var group sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0)) // so that the first figures, the largest, do not end last
	for i, f := range figures {
		cores <- struct{}{}
		group.Go(func() {
			defer func() { <-cores }()
			if paths[i], errs[i] = f.Save(filepath.Join(dir, names[i])); errs[i] == nil {
				blocks[i] = page.Plot(f, names[i])
			}
		})
	}
	group.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	var plots []*page.Block
	for _, name := range plotsOfPage(names, t.summary.Plan) {
		plots = append(plots, blocks[slices.Index(names, name)])
	}
	return slices.Concat(paths...), writePage(dir, t.summary, plots)
}

// plotsOfPage puts the endings first, and the trends before the heat maps and the
// lineage, which explain them. A story that does not evolve has no trends to show.
func plotsOfPage(names []string, plan result.Plan) []string {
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
		note: "Solid: the population's mean. Dashed: its best genome, whom luck flatters.",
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
	if m.column == "npc_lifespan" && summary.Of(t.summary).AllLiveThrough() {
		return nil
	}
	classes := t.Classes
	if m.wholeEpisode {
		classes = classes[:1]
	}
	f := &figure.Figure{Title: m.title, Note: t.caption(m.note, "Band")}
	var all figure.Readings // every class shares one scale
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
		p.Add(figure.Band{Readings: main, Colour: figure.Blend(figure.White, figure.Ink, 0.18)}, figure.NewLine(second, figure.Grey, 4, 2), figure.NewLine(main, figure.Ink))
		if m.share {
			p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1, figure.RoundTicks{Percent: m.percent}
		} else {
			all.Fit(&p.Y)
			figure.RoundOut(&p.Y)
		}
		f.Panels = append(f.Panels, p)
	}
	if len(f.Panels) == 0 {
		return nil
	}
	f.Columns, f.PanelSize = gridColumns(len(f.Panels)), figure.SmallPanel
	if len(f.Panels) == 1 {
		f.PanelSize = largePanel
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

// caption adds to a note what was run and, with replicates, what the named band is.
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
	const widestRow = 8
	f.Columns, f.PanelSize = gridColumns(len(t.Emotions)+1), figure.SmallPanel
	if len(t.Classes) > 1 {
		f.Columns = min(len(t.Emotions)+1, widestRow)
	}
	for _, class := range t.Classes {
		for _, emotion := range t.Emotions {
			f.Panels = append(f.Panels, panel(class, emotion))
		}
		for f.Panels = append(f.Panels, last(class)); len(f.Panels)%f.Columns != 0; {
			f.Panels = append(f.Panels, nil)
		}
	}
	return f
}

func (t *trends) signed() behaviour.Signed { return t.Signed }

// geneMeans are as shown, unlike the curves.
func (t *trends) geneMeans(class, gene string) figure.Readings {
	means := t.curves[key{class, gene + "_mean"}].withInterval()
	for i, r := range means {
		means[i].Low, means[i].Value, means[i].High = t.signed().Value(gene, r.Low), t.signed().Value(gene, r.Value), t.signed().Value(gene, r.High)
	}
	return means
}

func (t *trends) strengthPanel(class, title string, signed bool) *plot.Plot {
	if len(t.Classes) > 1 {
		title = class + ": " + title
	}
	p := t.newPanel(title, "strength")
	if p.Y.Min, p.Y.Max = 0, 1; signed {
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
			reach := spread[i].Value * (1 - t.signed().Value(emotion, 0))
			spread[i].Low, spread[i].High = mean[i].Value-reach, mean[i].Value+reach
		}
		p, colour := t.strengthPanel(class, emotion, t.signed().Has(emotion)), colours[emotion]
		p.Add(figure.Band{Readings: spread, Colour: figure.Blend(figure.White, colour, 0.2)}, figure.Edges{Readings: mean, Colour: colour}, figure.NewLine(mean, colour))
		return p
	}, func(class string) *plot.Plot {
		p := t.strengthPanel(class, "all means", len(t.Signed) > 0)
		var labels figure.EndLabels
		for _, emotion := range t.Emotions {
			mean := t.geneMeans(class, emotion)
			if p.Add(figure.NewLine(mean, colours[emotion])); len(mean) > 0 {
				labels = append(labels, figure.EndLabel{Name: emotion, End: mean[len(mean)-1], Colour: colours[emotion]})
			}
		}
		p.Add(labels)
		return p
	})
}
