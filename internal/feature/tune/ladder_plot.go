package tune

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

var rungColours = []color.NRGBA{figure.Blue, figure.Green, figure.Vermillion, figure.Purple, figure.Orange, figure.Indigo, figure.Sky, figure.Wine, figure.Olive}

// playersBySkill returns the positions of the report's players, the weakest first.
func (r *Report) playersBySkill() []int {
	order := indices(len(r.Players))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.Players[i].Skill, r.Players[j].Skill) })
	return order
}

func (r *Report) ladderPlot() *figure.Figure {
	const columnWidth = 62 // points
	p, order := figure.NewPanel("", "player, by rising skill", "player's win rate"), r.playersBySkill()
	var ticks plot.ConstantTicks
	for column, player := range order {
		ticks = append(ticks, plot.Tick{Value: float64(column), Label: figure.Shorten(p.X.Tick.Label, r.Players[player].Name, columnWidth)})
	}
	var labels figure.EndLabels
	for i, cast := range r.Casts {
		marks := rungMarks{colour: rungColours[i%len(rungColours)]}
		for column, player := range order {
			f := cast.Against[player]
			marks.readings = append(marks.readings, figure.Reading{X: float64(column), Low: f.Interval[0], Value: f.WinRate, High: f.Interval[1]})
			if f.Player == cast.Target.Player {
				marks.target = figure.Reading{X: float64(column), Value: cast.Target.WinRate}
			}
		}
		p.Add(figure.NewLine(marks.readings, marks.colour), marks)
		end := marks.readings[len(order)-1]
		end.X += 0.08
		labels = append(labels, figure.EndLabel{Name: cast.Name(), End: end, Colour: marks.colour})
	}
	p.Add(labels)
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.3, float64(len(order))-0.9, ticks
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1, figure.RoundTicks{Percent: true}
	return &figure.Figure{
		Title:  "How each cast fares against each player",
		Note:   "Bars are 95% intervals over fresh episodes. Squares are the targets. Arena " + r.Arena + ".",
		Panels: []figure.Panel{p}, Columns: 1, PanelSize: vg.Point{X: max(5*vg.Inch, vg.Length(110+columnWidth*len(order))), Y: 3.2 * vg.Inch},
	}
}

type rungMarks struct {
	readings figure.Readings
	target   figure.Reading
	colour   color.NRGBA
}

func (m rungMarks) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for _, r := range m.readings {
		c.StrokeLine2(draw.LineStyle{Color: m.colour, Width: 1.2}, x(r.X), y(r.Low), x(r.X), y(r.High))
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.colour, Radius: 1.8, Shape: draw.CircleGlyph{}}, vg.Point{X: x(r.X), Y: y(r.Value)})
	}
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: figure.Ink, Radius: 5.5, Shape: draw.SquareGlyph{}}, vg.Point{X: x(m.target.X), Y: y(m.target.Value)})
}
