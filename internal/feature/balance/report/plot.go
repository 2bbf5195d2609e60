package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/feature/balance"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// effectsPlot is a forest plot of the largest effects.
func effectsPlot(r *balance.Report, played []balance.Effect) *figure.Figure {
	const most, rowHeight, labelWidth = 25, 13, 150 // the lengths are in points
	shown := played[:min(most, len(played))]
	p := figure.NewPanel("", "points of the player's win rate, for a rise of 10%", "")
	var ticks plot.ConstantTicks
	low, high := -1.0, 1.0
	for i, e := range shown {
		label := figure.Shorten(p.Y.Tick.Label, e.Rule, labelWidth)
		if slices.ContainsFunc(r.Cliffs, func(c balance.Cliff) bool { return c.Rule == e.Rule }) {
			label += " (cliff)"
		}
		ticks = append(ticks, plot.Tick{Value: float64(-i), Label: label})
		low, high = min(low, e.Interval[0]), max(high, e.Interval[1])
	}
	p.Add(figure.PlotFunc(func(c vgdraw.Canvas, x, y func(float64) vg.Length) {
		c.StrokeLine2(vgdraw.LineStyle{Color: figure.Grey, Width: 0.7}, x(0), c.Min.Y, x(0), c.Max.Y)
		for i, e := range shown {
			colour, row := figure.Grey, y(float64(-i))
			if e.IsClear() && e.Points > 0 {
				colour = figure.Blue
			} else if e.IsClear() {
				colour = figure.Vermillion
			}
			c.StrokeLine2(vgdraw.LineStyle{Color: colour, Width: 1.4}, x(e.Interval[0]), row, x(e.Interval[1]), row)
			c.DrawGlyphNoClip(vgdraw.GlyphStyle{Color: colour, Radius: 2.6, Shape: vgdraw.CircleGlyph{}}, vg.Point{X: x(e.Points), Y: row})
		}
	}))
	figure.SetAxis(&p.X, low-(high-low)/30, high+(high-low)/30, figure.RoundTicks{})
	figure.SetAxis(&p.Y, 0.4-float64(len(shown)), 0.6, ticks)
	title := "What each rule does to the win rate"
	if len(shown) < len(played) {
		title = fmt.Sprintf("The %d rules of %d that move the win rate most", len(shown), len(played))
	}
	return &figure.Figure{
		Title: title,
		Note: "Blue makes the game easier, and orange harder. Bars are 95% intervals, so about one idle rule in twenty is coloured by chance. " +
			fmt.Sprintf("Arena %s, with %s.", r.Arena, page.Genomes(r.HasCast)),
		Panels: []figure.Panel{p}, Columns: 1, PanelSize: vg.Point{X: 6 * vg.Inch, Y: vg.Length(50 + rowHeight*len(shown))},
	}
}
