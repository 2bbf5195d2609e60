package adapt

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// smoothing is how many encounters make one point of a plotted win rate.
const smoothing = 5

var panelSize = vg.Point{X: 2.8 * vg.Inch, Y: 1.8 * vg.Inch}

func (r *Report) overview() *figure.Figure {
	f := r.newFigure("The pool and a fixed cast, against a changing player", fmt.Sprintf(
		"A point of a win rate is the mean of up to %d encounters, and its band a 95%% interval. The dashed line is the target. Emotions are the pool's, over all classes.", smoothing))
	for _, row := range []func(*Course) *plot.Plot{r.skillPanel, r.winRatePanel, func(c *Course) *plot.Plot { return r.emotionPanel(c, "", 0, len(r.classes)) }} {
		for i := range r.Courses {
			f.Panels = append(f.Panels, row(&r.Courses[i]))
		}
	}
	return f
}

func (r *Report) emotionsByClass() *figure.Figure {
	f := r.newFigure("The pool's emotions, class by class", "Each line is the mean of an emotion over the pool's cast.")
	for class, name := range r.classes {
		for i := range r.Courses {
			f.Panels = append(f.Panels, r.emotionPanel(&r.Courses[i], name+", "+r.Courses[i].Scenario, class, class+1))
		}
	}
	return f
}

func (r *Report) origin() string {
	if r.Start == startRandom {
		return "random genomes"
	}
	return "a tuned ladder"
}

func (r *Report) newFigure(title, note string) *figure.Figure {
	f := &figure.Figure{
		Title: title, Columns: len(r.Courses), PanelSize: panelSize,
		Note: fmt.Sprintf("%s\nArena %s, %d playthroughs, starting from %s.", note, r.Arena, r.Playthroughs, r.origin()),
	}
	if len(r.Courses) == 1 {
		f.PanelSize.X = 5 * vg.Inch
	}
	return f
}

// newPanel runs from 0 to 1, and has labels even when there are none, so that a column's axes line up.
func (r *Report) newPanel(title, measure string, labels figure.EndLabels) *plot.Plot {
	p := figure.NewPanel(title, "encounter", measure)
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, float64(r.Encounters), figure.RoundTicks{Least: 1}
	p.Y.Min, p.Y.Max = 0, 1
	p.Add(labels)
	return p
}

func (c *Course) trace(value func(*encounter) float64) figure.Readings {
	readings := make(figure.Readings, len(c.encounters))
	for i := range c.encounters {
		readings[i] = figure.Reading{X: float64(i + 1), Value: value(&c.encounters[i])}
	}
	return readings
}

func (r *Report) skillPanel(c *Course) *plot.Plot {
	p := r.newPanel(c.Scenario, "player's skill", nil)
	p.Add(figure.NewLine(c.trace(func(e *encounter) float64 { return e.skill }), figure.Ink))
	return p
}

func (r *Report) winRatePanel(c *Course) *plot.Plot {
	var sides [2]figure.Readings
	for _, w := range c.points {
		for side, rate := range []Rate{poolSide: w.Pool, fixedSide: w.Fixed} {
			sides[side] = append(sides[side], figure.Reading{X: float64(w.First+w.Last) / 2, Low: rate.Interval[0], Value: rate.WinRate, High: rate.Interval[1]})
		}
	}
	colours := []color.NRGBA{poolSide: figure.Blue, fixedSide: figure.Vermillion}
	var labels figure.EndLabels
	for side, name := range []string{poolSide: "pool", fixedSide: "fixed cast"} {
		end := figure.Reading{X: float64(r.Encounters), Value: sides[side][len(c.points)-1].Value}
		labels = append(labels, figure.EndLabel{Name: name, End: end, Colour: colours[side]})
	}
	p := r.newPanel("", "player's win rate", labels)
	for _, side := range []int{fixedSide, poolSide} {
		p.Add(figure.Band{Readings: sides[side], Colour: figure.Blend(figure.White, colours[side], 0.2)})
	}
	p.Add(figure.NewLine(c.trace(func(*encounter) float64 { return r.WinRate }), figure.Grey, 3, 2),
		figure.NewLine(sides[fixedSide], colours[fixedSide]), figure.NewLine(sides[poolSide], colours[poolSide]))
	return p
}

// emotionPanel shows the mean over a run of classes.
func (r *Report) emotionPanel(c *Course, title string, first, end int) *plot.Plot {
	colours := figure.EmotionColours(r.emotions)
	var labels figure.EndLabels
	var lines []plot.Plotter
	for gene, name := range r.emotions {
		readings := c.trace(func(e *encounter) (mean float64) {
			for class := first; class < end; class++ {
				mean += e.emotions[class*len(r.emotions)+gene] / float64(end-first)
			}
			return mean
		})
		lines = append(lines, figure.NewLine(readings, colours[name]))
		labels = append(labels, figure.EndLabel{Name: name, End: readings[len(readings)-1], Colour: colours[name]})
	}
	p := r.newPanel(title, "mean emotion", labels)
	p.Add(lines...)
	return p
}
