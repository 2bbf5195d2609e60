package figure

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A DataPoint is one point of a curve: a value at X, with the bounds of its interval.
type DataPoint struct{ X, Low, Value, High float64 }

// DataPoints are in order from left to right.
type DataPoints []DataPoint

// Fit stretches an axis over the points' bounds.
func (all DataPoints) Fit(axis *plot.Axis) {
	for _, r := range all {
		axis.Min, axis.Max = min(axis.Min, r.Low), max(axis.Max, r.High)
	}
}

// A PlotFunc is a [plot.Plotter] made of a function. x and y map data to the canvas.
type PlotFunc func(c draw.Canvas, x, y func(float64) vg.Length)

// Plot implements [plot.Plotter].
func (f PlotFunc) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	f(c, x, y)
}

// A Band fills between the bounds of points.
type Band struct {
	DataPoints
	Colour color.NRGBA
}

// Plot implements [plot.Plotter].
func (b Band) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	all := b.DataPoints
	if len(all) == 1 { // a bar, since a band would have no width
		all = DataPoints{all[0], all[0]}
		all[0].X -= 0.1
		all[1].X += 0.1
	}
	outline := make([]vg.Point, 2*len(all))
	for i, r := range all {
		outline[i] = vg.Point{X: x(r.X), Y: y(r.High)}
		outline[len(outline)-1-i] = vg.Point{X: x(r.X), Y: y(r.Low)}
	}
	c.FillPolygon(b.Colour, c.ClipPolygonXY(outline))
}

// A Line joins the values of points.
type Line struct {
	DataPoints
	style draw.LineStyle
}

// NewLine returns a solid line, or one with the given dashes.
func NewLine(all DataPoints, colour color.NRGBA, dashes ...vg.Length) Line {
	return Line{all, draw.LineStyle{Color: colour, Width: 1.4, Dashes: dashes}}
}

// Plot implements [plot.Plotter].
func (l Line) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	points := make([]vg.Point, len(l.DataPoints))
	for i, r := range l.DataPoints {
		points[i] = vg.Point{X: x(r.X), Y: y(r.Value)}
	}
	if len(points) == 1 {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: l.style.Color, Radius: 2.5, Shape: draw.CircleGlyph{}}, points[0])
	} else if len(points) > 1 {
		c.StrokeLines(l.style, points)
	}
}

// Thumbnail implements [plot.Thumbnailer].
func (l Line) Thumbnail(c *draw.Canvas) {
	c.StrokeLine2(l.style, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
}

// Edges draws the bounds of points as thin lines, which hide no band beneath them.
type Edges Band

// Plot implements [plot.Plotter].
func (e Edges) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var lows, highs []vg.Point
	for _, r := range e.DataPoints {
		if r.Low < r.High {
			lows, highs = append(lows, vg.Point{X: x(r.X), Y: y(r.Low)}), append(highs, vg.Point{X: x(r.X), Y: y(r.High)})
		}
	}
	if len(lows) > 1 {
		c.StrokeLines(draw.LineStyle{Color: e.Colour, Width: 0.4}, c.ClipLinesXY(lows, highs)...)
	}
}

// EndLabels name lines at their right-hand ends.
type EndLabels []EndLabel

// An EndLabel names one line.
type EndLabel struct {
	Name   string
	End    DataPoint
	Colour color.NRGBA
}

const labelSize, minLabelWidth, maxLabelWidth = 7, 44, 58 // points

func (labels EndLabels) width() vg.Length {
	width := vg.Length(minLabelWidth)
	for _, label := range labels {
		width = max(width, min(maxLabelWidth, Sans(labelSize, Ink).Width(label.Name)))
	}
	return width
}

// GlyphBoxes makes room for the labels.
func (labels EndLabels) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: labels.width()}}}}
}

// Plot moves labels up, and then down, just enough to keep them apart and in the panel.
func (labels EndLabels) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	sorted := slices.SortedStableFunc(slices.Values(labels), func(a, b EndLabel) int { return cmp.Compare(a.End.Value, b.End.Value) })
	gap := min(labelSize, c.Size().Y/vg.Length(len(sorted)))
	floor := c.Min.Y
	for i, label := range sorted {
		height := min(max(floor, y(label.End.Value)), c.Max.Y-gap*vg.Length(len(sorted)-1-i))
		style := Sans(gap, label.Colour)
		style.YAlign = draw.YCenter
		floor = height + gap
		c.FillText(style, vg.Point{X: x(label.End.X) + 4, Y: height}, Shorten(style, label.Name, labels.width()))
	}
}
