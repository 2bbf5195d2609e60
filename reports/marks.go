package reports

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/figure"
)

// A band fills between the bounds of readings.
type band struct {
	readings
	colour color.NRGBA
}

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	all := b.readings
	if len(all) == 1 { // a bar, since a band would have no width
		all = readings{all[0], all[0]}
		all[0].generation -= 0.1
		all[1].generation += 0.1
	}
	outline := make([]vg.Point, 2*len(all))
	for i, r := range all {
		outline[i] = vg.Point{X: x(r.generation), Y: y(r.high)}
		outline[len(outline)-1-i] = vg.Point{X: x(r.generation), Y: y(r.low)}
	}
	c.FillPolygon(b.colour, c.ClipPolygonXY(outline))
}

// A line joins the values of readings.
type line struct {
	readings
	style draw.LineStyle
}

func newLine(all readings, colour color.NRGBA, dashes ...vg.Length) line {
	return line{all, draw.LineStyle{Color: colour, Width: 1.4, Dashes: dashes}}
}

func (l line) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	points := make([]vg.Point, len(l.readings))
	for i, r := range l.readings {
		points[i] = vg.Point{X: x(r.generation), Y: y(r.value)}
	}
	if len(points) == 1 {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: l.style.Color, Radius: 2.5, Shape: draw.CircleGlyph{}}, points[0])
	} else if len(points) > 1 {
		c.StrokeLines(l.style, points)
	}
}

func (l line) Thumbnail(c *draw.Canvas) {
	c.StrokeLine2(l.style, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
}

// edges draws the bounds of readings as thin lines, which hide no band beneath them.
type edges band

func (e edges) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var lows, highs []vg.Point
	for _, r := range e.readings {
		if r.low < r.high {
			lows, highs = append(lows, vg.Point{X: x(r.generation), Y: y(r.low)}), append(highs, vg.Point{X: x(r.generation), Y: y(r.high)})
		}
	}
	if len(lows) > 1 {
		c.StrokeLines(draw.LineStyle{Color: e.colour, Width: 0.4}, c.ClipLinesXY(lows, highs)...)
	}
}

// endLabels name lines at their right-hand ends.
type endLabels []endLabel

type endLabel struct {
	name   string
	end    reading
	colour color.NRGBA
}

const labelSize, labelWidth = 7, 44 // points

func (labels endLabels) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: labelWidth}}}}
}

// Plot moves labels up, and then down, just enough to keep them apart and in the panel.
func (labels endLabels) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	sorted := slices.SortedStableFunc(slices.Values(labels), func(a, b endLabel) int { return cmp.Compare(a.end.value, b.end.value) })
	gap := min(labelSize, c.Size().Y/vg.Length(len(sorted)))
	floor := c.Min.Y
	for i, label := range sorted {
		height := min(max(floor, y(label.end.value)), c.Max.Y-gap*vg.Length(len(sorted)-1-i))
		style := figure.Sans(gap, label.colour)
		style.YAlign, floor = draw.YCenter, height+gap
		c.FillText(style, vg.Point{X: x(label.end.generation) + 4, Y: height}, figure.Shorten(style, label.name, labelWidth))
	}
}
