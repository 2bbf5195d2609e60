package reports

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// newPanel returns empty axes over the generations of a run.
func (t *trends) newPanel(title, measure string) *plot.Plot {
	const longestTitle = 34
	if letters := []rune(title); len(letters) > longestTitle {
		title = string(letters[:longestTitle/2]) + "…" + string(letters[len(letters)-longestTitle/2:])
	}
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, "generation", measure
	p.Title.TextStyle.Font, p.Title.TextStyle.Color, p.Title.Padding = sans(9.5, ink).Font, ink, 3
	p.Legend.TextStyle.Font, p.Legend.ThumbnailWidth, p.Legend.Padding = sans(7.5, ink).Font, 14, 1
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = sans(8, ink).Font, ink, 2
		axis.Tick.Label.Font, axis.Tick.Label.Color = sans(7.5, ink).Font, ink
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding = grey, grey, 3, 2
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, float64(t.Generations), roundTicks{least: 1}
	if t.Generations == 0 {
		p.X.Min, p.X.Max = -0.5, 0.5
	}
	p.Y.Tick.Marker = roundTicks{}
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: faint, Width: 0.5}})
	return p
}

// roundTicks labels about five multiples of 1, 2 or 5 times a power of ten.
type roundTicks struct {
	least   float64 // the smallest step
	percent bool
}

func (r roundTicks) Ticks(low, high float64) []plot.Tick {
	step := r.step(low, high)
	var ticks []plot.Tick
	for n := math.Ceil(low/step - 1e-9); n*step <= high+step*1e-9 && len(ticks) < 12; n++ {
		value := n * step
		if n == 0 {
			value = 0 // not -0
		}
		label := strconv.FormatFloat(value, 'g', 7, 64)
		if r.percent {
			label = strconv.FormatFloat(100*value, 'g', 7, 64) + "%"
		}
		ticks = append(ticks, plot.Tick{Value: min(max(value, low), high), Label: label})
	}
	return ticks
}

func (r roundTicks) step(low, high float64) float64 {
	rough := (high - low) / 6
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough {
			return max(factor*power, r.least)
		}
	}
	return max(10*power, r.least)
}

// roundOut widens an axis to the ticks beyond its data, and to hold 0.
func roundOut(axis *plot.Axis) {
	low, high := min(axis.Min, 0), max(axis.Max, 0)
	if low == high {
		high = 1
	}
	step := roundTicks{}.step(low, high)
	axis.Min, axis.Max = math.Floor(low/step)*step, math.Ceil(high/step)*step
}

// A reading is a value at a generation, between two bounds.
type reading struct{ generation, low, value, high float64 }

type readings []reading

// withInterval bounds each mean by its 95% interval over the replicates.
func (c curve) withInterval() readings {
	var all readings
	for generation, moments := range c {
		bounds, ok := moments.Interval()
		if !ok {
			bounds = [2]float64{moments.Mean, moments.Mean}
		}
		if moments.N > 0 {
			all = append(all, reading{float64(generation), bounds[0], moments.Mean, bounds[1]})
		}
	}
	return all
}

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

// fit stretches an axis over readings.
func (all readings) fit(axis *plot.Axis) {
	for _, r := range all {
		axis.Min, axis.Max = min(axis.Min, r.low), max(axis.Max, r.high)
	}
}
