package tune

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/figure"
)

func (r *Report) archiveMap(cast *Cast) *figure.Figure {
	strongest := 0.01
	for _, a := range r.archives {
		middle := a.meanThreat()
		for _, m := range a.members {
			strongest = max(strongest, math.Abs(m.effect[threat]-middle))
		}
	}
	f := &figure.Figure{
		Title: fmt.Sprintf("The archive, and the cast for a win rate of %.3g%%", 100*cast.Target.WinRate),
		Note: fmt.Sprintf("Each dot is a genome, placed by what it does; the grey lines are the archive's cells. Large ringed dots are in the cast. "+
			"The deeper the orange, the harder a genome is to beat; the deeper the blue, the easier.\n"+
			"Arena %s. The player wins %.1f%% of %d fresh episodes.", r.Arena, 100*cast.WinRate, cast.Episodes),
		Columns: min(len(r.archives), 4), PanelSize: vg.Point{X: 2.6 * vg.Inch, Y: 2.5 * vg.Inch},
	}
	if len(r.archives) == 1 {
		f.PanelSize = vg.Point{X: 5 * vg.Inch, Y: 4 * vg.Inch}
	}
	for _, p := range cast.casting.parts {
		panel := figure.NewPanel(p.class, "", "")
		panel.Add(scatter{p, strongest})
		for i, axis := range []*plot.Axis{&panel.X, &panel.Y} {
			p.fitAxis(axis, p.axes[i])
		}
		f.Panels = append(f.Panels, panel)
	}
	return f
}

func (a *archive) fitAxis(onto *plot.Axis, x axis) {
	trait := a.traits[x.trait]
	onto.Label.Text, onto.Tick.Marker = trait.Name+" (share of decisions)", figure.RoundTicks{Percent: true}
	if trait.Sense != "" {
		onto.Label.Text, onto.Tick.Marker = trait.Name+" (mean)", figure.RoundTicks{}
	}
	low, high := x.low, x.high
	for _, m := range a.members {
		low, high = min(low, a.value(m, x.trait)), max(high, a.value(m, x.trait))
	}
	onto.Min, onto.Max = low-(high-low)/30, high+(high-low)/30
}

// A scatter draws one class's archive.
type scatter struct {
	*part
	strongest float64 // the threat that has the deepest shade
}

func (s scatter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	c.SetColor(figure.White) // hides the panel's own lines, which are not the cells'
	c.Fill(figure.Box(c.Min.X, c.Min.Y, c.Max.X, c.Max.Y))
	wall := draw.LineStyle{Color: figure.Blend(figure.Faint, figure.Grey, 0.15), Width: 0.5}
	for i := 1.0; i < side; i++ {
		across, up := x(s.axes[0].low+(s.axes[0].high-s.axes[0].low)*i/side), y(s.axes[1].low+(s.axes[1].high-s.axes[1].low)*i/side)
		c.StrokeLine2(wall, across, c.Min.Y, across, c.Max.Y)
		c.StrokeLine2(wall, c.Min.X, up, c.Max.X, up)
	}
	middle := s.meanThreat()
	for _, inCast := range []bool{false, true} {
		for i, m := range s.members {
			if s.copies[i] > 0 != inCast || m.record.episodes == 0 {
				continue
			}
			shade, colour := (m.effect[threat]-middle)/s.strongest, figure.Vermillion
			if shade < 0 {
				colour = figure.Blue
			}
			at := vg.Point{X: x(s.value(m, s.axes[0].trait)), Y: y(s.value(m, s.axes[1].trait))}
			dot := draw.GlyphStyle{Color: figure.Ink, Radius: 3.2, Shape: draw.CircleGlyph{}}
			if inCast {
				c.DrawGlyphNoClip(dot, at)
				dot.Radius = 2.6
			} else {
				dot.Radius = 1.7
			}
			dot.Color = figure.Blend(figure.Blend(figure.Faint, figure.Grey, 0.15), colour, math.Sqrt(math.Abs(shade)))
			c.DrawGlyphNoClip(dot, at)
		}
	}
}
