package village

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

var calamityGlyphs = map[string]draw.GlyphDrawer{war: draw.CrossGlyph{}, disease: draw.RingGlyph{}, disaster: draw.TriangleGlyph{}}

func (v *Village) populationPlot() *figure.Figure {
	return &figure.Figure{
		Title: "The population of " + v.Name, Note: "The living are counted at the end of each year.",
		Columns: 2, PanelSize: vg.Point{X: 2.7 * vg.Inch, Y: 1.35 * vg.Inch}, Panels: []figure.Panel{v.livingPanel(), v.changePanel()},
	}
}

func (v *Village) livingPanel() *legendPanel {
	p := v.newPanel("living")
	living := v.series(func(c Census) int { return c.Living })
	living.Fit(&p.Y)
	figure.RoundOut(&p.Y)
	p.Add(figure.NewLine(living, figure.Blue))
	for _, kind := range calamityKinds {
		marks := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: figure.Ink, Radius: 2.5, Shape: calamityGlyphs[kind]}}
		for _, c := range v.Calamities {
			if c.Kind == kind {
				marks.XYs = append(marks.XYs, plotter.XY{X: float64(c.Year), Y: living[c.Year-v.FirstYear].Value})
			}
		}
		if len(marks.XYs) > 0 {
			p.addWithLegend(kind, marks)
		}
	}
	return p
}

// changePanel draws deaths below the axis, so that they hide no births.
func (v *Village) changePanel() *legendPanel {
	p := v.newPanel("gained or lost")
	births, deaths := v.series(func(c Census) int { return c.Births }), v.series(func(c Census) int { return -c.Deaths })
	births.Fit(&p.Y)
	deaths.Fit(&p.Y)
	figure.RoundOut(&p.Y)
	p.addWithLegend("births", yearBars(births, figure.Green))
	p.addWithLegend("deaths", yearBars(deaths, figure.Vermillion))
	return p
}

func (v *Village) series(count func(Census) int) (all figure.DataPoints) {
	for _, c := range v.Census {
		n := float64(count(c))
		all = append(all, figure.DataPoint{X: float64(c.Year), Low: min(n, 0), Value: n, High: max(n, 0)})
	}
	return all
}

// bars is a band in steps, so that a thousand years are still one shape.
type bars struct{ figure.Band }

// yearBars spans each year from the census before it.
func yearBars(years figure.DataPoints, colour color.NRGBA) bars {
	steps := bars{figure.Band{Colour: colour}}
	for _, end := range years[1:] {
		start := end
		start.X--
		steps.DataPoints = append(steps.DataPoints, start, end)
	}
	return steps
}

// Thumbnail implements [plot.Thumbnailer].
func (b bars) Thumbnail(c *draw.Canvas) {
	c.SetColor(b.Colour)
	c.Fill(c.Path())
}

// A legendPanel has its legend in a row above the axes, because the library would draw one
// over the data.
type legendPanel struct {
	*plot.Plot
	names   []string
	symbols []plot.Thumbnailer
}

func (v *Village) newPanel(up string) *legendPanel {
	p := figure.NewPanel("", "year", up)
	p.X.Min, p.X.Max = float64(v.FirstYear), float64(max(v.LastYear, v.FirstYear+1))
	p.X.Tick.Marker, p.Y.Tick.Marker = figure.RoundTicks{MinStep: 1}, figure.RoundTicks{MinStep: 1}
	return &legendPanel{Plot: p}
}

func (p *legendPanel) addWithLegend(name string, marks interface {
	plot.Plotter
	plot.Thumbnailer
}) {
	p.Add(marks)
	p.names, p.symbols = append(p.names, name), append(p.symbols, marks)
}

// Draw implements [figure.Panel].
func (p *legendPanel) Draw(c draw.Canvas) {
	const indent, rowHeight, symbolSize, gap = 32, 11, 6, 3 // points
	p.Plot.Draw(draw.Crop(c, 0, 0, 0, -rowHeight))
	style := figure.Sans(7.5, figure.Ink)
	at := vg.Point{X: c.Min.X + indent, Y: c.Max.Y}
	for i, name := range p.names {
		box := vg.Rectangle{Min: vg.Point{X: at.X, Y: at.Y - 2 - symbolSize}, Max: vg.Point{X: at.X + symbolSize, Y: at.Y - 2}}
		p.symbols[i].Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: box})
		at.X += symbolSize + gap
		c.FillText(style, at, name)
		at.X += style.Width(name) + 3*gap
	}
}
