package village

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/figure"
)

func (v *Village) populationPlot() *figure.Figure {
	series := func(count func(Census) int) (all figure.Readings) {
		for _, c := range v.Census {
			n := float64(count(c))
			all = append(all, figure.Reading{X: float64(c.Year), Value: n, High: n})
		}
		return all
	}
	size, change := figure.NewPanel("Living", "year", "villagers"), figure.NewPanel("Births and deaths", "year", "in the year")
	living := series(func(c Census) int { return c.Living })
	living.Fit(&size.Y)
	size.Add(figure.Band{Readings: living, Colour: figure.Blend(figure.White, figure.Blue, 0.12)}, figure.NewLine(living, figure.Blue))
	for i, kind := range calamityKinds {
		marks := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: figure.Ink, Radius: 2.5, Shape: []draw.GlyphDrawer{draw.CrossGlyph{}, draw.RingGlyph{}, draw.TriangleGlyph{}}[i]}}
		for _, c := range v.Calamities {
			if c.Kind == kind {
				marks.XYs = append(marks.XYs, plotter.XY{X: float64(c.Year), Y: living[c.Year-v.FirstYear].Value})
			}
		}
		if len(marks.XYs) > 0 {
			size.Add(marks)
			size.Legend.Add(kind, marks)
		}
	}
	births := figure.NewLine(series(func(c Census) int { return c.Births }), figure.Green)
	deaths := figure.NewLine(series(func(c Census) int { return c.Deaths }), figure.Vermillion, 3, 1)
	births.Fit(&change.Y)
	deaths.Fit(&change.Y)
	change.Add(births, deaths)
	change.Legend.Add("births", births)
	change.Legend.Add("deaths", deaths)
	f := &figure.Figure{
		Title: "The population of " + v.Name, Note: "Counted at the end of each year. Marks show the calamities.",
		Columns: 2, PanelSize: vg.Point{X: 2.8 * vg.Inch, Y: 1.6 * vg.Inch},
	}
	for _, panel := range []*plot.Plot{size, change} {
		panel.X.Min, panel.X.Max = float64(v.FirstYear), float64(max(v.LastYear, v.FirstYear+1))
		panel.X.Tick.Marker, panel.Y.Tick.Marker = figure.RoundTicks{Least: 1}, figure.RoundTicks{Least: 1}
		panel.Legend.Top, panel.Legend.Left = true, v.Living() >= v.Founders
		figure.RoundOut(&panel.Y)
		f.Panels = append(f.Panels, panel)
	}
	return f
}
