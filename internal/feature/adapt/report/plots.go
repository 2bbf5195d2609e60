package report

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/npc-emotion-lab/genie/internal/feature/adapt"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// overview has a column for each scenario, with rows for skill, win rate and emotions.
func overview(r *adapt.Report) *figure.Figure {
	f := newFigure(r, "The pool and a fixed cast, against a changing player", fmt.Sprintf(
		"A point of a win rate is the mean of up to %d encounters, and its band a 95%% interval. The dashed line is the target. Emotions are the pool's, over all classes.", adapt.Smoothing))
	f.Panels = make([]figure.Panel, 3*f.Columns)
	for column, c := range r.Results {
		f.Panels[column] = skillPanel(r, &c)
		f.Panels[f.Columns+column] = winRatePanel(r, &c)
		f.Panels[2*f.Columns+column] = emotionPanel(r, &c, "", 0, len(r.Classes))
	}
	return f
}

func emotionsByClass(r *adapt.Report) *figure.Figure {
	f := newFigure(r, "The pool's emotions, class by class", "Each line is the mean of an emotion over the pool's cast.")
	for class, name := range r.Classes {
		for _, c := range r.Results {
			f.Panels = append(f.Panels, emotionPanel(r, &c, name+", "+c.Scenario, class, class+1))
		}
	}
	return f
}

func origin(r *adapt.Report) string {
	if r.Start == store.StartRandom {
		return "random genomes"
	}
	return "a tuned ladder"
}

func newFigure(r *adapt.Report, title, note string) *figure.Figure {
	f := &figure.Figure{
		Title: title, Columns: len(r.Results), PanelSize: vg.Point{X: 2.8 * vg.Inch, Y: 1.8 * vg.Inch},
		Note: fmt.Sprintf("%s\nArena %s, %d playthroughs, starting from %s.", note, r.Arena, r.Playthroughs, origin(r)),
	}
	if len(r.Results) == 1 {
		f.PanelSize.X = 5 * vg.Inch
	}
	return f
}

// newPanel has a y axis from 0 to 1. It keeps room for labels even when there are none, so that a column's axes line up.
func newPanel(r *adapt.Report, title, measure string, labels figure.EndLabels) *plot.Plot {
	p := figure.NewPanel(title, "encounter", measure)
	p.X.Min, p.X.Max = 0, float64(r.Encounters)
	p.X.Tick.Marker = figure.RoundTicks{MinStep: 1}
	p.Y.Min, p.Y.Max = 0, 1
	p.Add(labels)
	return p
}

// trace reads one value from each encounter.
func trace(c *adapt.ScenarioResult, value func(*adapt.Encounter) float64) figure.DataPoints {
	readings := make(figure.DataPoints, len(c.Encounters))
	for i := range c.Encounters {
		readings[i] = figure.DataPoint{X: float64(i + 1), Value: value(&c.Encounters[i])}
	}
	return readings
}

func skillPanel(r *adapt.Report, c *adapt.ScenarioResult) *plot.Plot {
	p := newPanel(r, c.Scenario, "player's skill", nil)
	p.Add(figure.NewLine(trace(c, func(e *adapt.Encounter) float64 { return e.Skill }), figure.Ink))
	return p
}

func winRatePanel(r *adapt.Report, c *adapt.ScenarioResult) *plot.Plot {
	var pool, fixed figure.DataPoints
	for _, w := range c.Points {
		x := float64(w.First+w.Last) / 2
		pool = append(pool, figure.DataPoint{X: x, Low: w.Pool.Interval[0], Value: w.Pool.WinRate, High: w.Pool.Interval[1]})
		fixed = append(fixed, figure.DataPoint{X: x, Low: w.Fixed.Interval[0], Value: w.Fixed.WinRate, High: w.Fixed.Interval[1]})
	}
	last, end := c.Points[len(c.Points)-1], float64(r.Encounters)
	p := newPanel(r, "", "player's win rate", figure.EndLabels{
		{Name: "pool", End: figure.DataPoint{X: end, Value: last.Pool.WinRate}, Colour: figure.Blue},
		{Name: "fixed cast", End: figure.DataPoint{X: end, Value: last.Fixed.WinRate}, Colour: figure.Vermillion},
	})
	p.Add(figure.Band{DataPoints: fixed, Colour: figure.Blend(figure.White, figure.Vermillion, 0.2)})
	p.Add(figure.Band{DataPoints: pool, Colour: figure.Blend(figure.White, figure.Blue, 0.2)})
	p.Add(figure.NewLine(trace(c, func(*adapt.Encounter) float64 { return r.WinRate }), figure.Grey, 3, 2))
	p.Add(figure.NewLine(fixed, figure.Vermillion), figure.NewLine(pool, figure.Blue))
	return p
}

// emotionPanel shows the mean over a run of classes.
func emotionPanel(r *adapt.Report, c *adapt.ScenarioResult, title string, first, end int) *plot.Plot {
	colours := figure.EmotionColours(r.Emotions)
	var labels figure.EndLabels
	var lines []plot.Plotter
	for gene, name := range r.Emotions {
		readings := trace(c, func(e *adapt.Encounter) (mean float64) {
			for class := first; class < end; class++ {
				mean += e.Emotions[class*len(r.Emotions)+gene] / float64(end-first)
			}
			return mean
		})
		lines = append(lines, figure.NewLine(readings, colours[name]))
		labels = append(labels, figure.EndLabel{Name: name, End: readings[len(readings)-1], Colour: colours[name]})
	}
	p := newPanel(r, title, "mean emotion", labels)
	p.Add(lines...)
	return p
}
