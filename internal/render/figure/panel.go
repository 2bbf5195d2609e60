package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// SmallPanel is the size of a panel in a grid of them.
var SmallPanel = vg.Point{X: 2.35 * vg.Inch, Y: 1.85 * vg.Inch}

// NewPanel returns empty axes in the style of all our plots.
func NewPanel(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.Title.Text = Shorten(Sans(9.5, Ink), title, SmallPanel.X-20)
	p.Title.TextStyle.Font, p.Title.TextStyle.Color = Sans(9.5, Ink).Font, Ink
	p.Title.Padding = 3
	p.Legend.TextStyle.Font = Sans(7.5, Ink).Font
	p.Legend.ThumbnailWidth, p.Legend.Padding = 14, 1
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = Sans(8, Ink).Font, Ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = Sans(7.5, Ink).Font, Ink
		axis.Color, axis.Tick.Color = Grey, Grey
		axis.Padding, axis.Label.Padding = 2, 2
		axis.Tick.Length = 3
	}
	p.Y.Tick.Marker = RoundTicks{}
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: Faint, Width: 0.5}})
	return p
}

// SetAxis fixes an axis's range and ticks.
func SetAxis(axis *plot.Axis, low, high float64, ticks plot.Ticker) {
	axis.Min, axis.Max = low, high
	axis.Tick.Marker = ticks
}

// RoundTicks places about five ticks at "nice numbers": multiples of 1, 2 or 5 times a power of ten.
type RoundTicks struct {
	MinStep float64 // the smallest step
	Percent bool
}

// Ticks implements [plot.Ticker].
func (r RoundTicks) Ticks(low, high float64) []plot.Tick {
	step := r.step(low, high)
	var ticks []plot.Tick
	for n := math.Ceil(low/step - 1e-9); n*step <= high+step*1e-9 && len(ticks) < 12; n++ {
		value := n * step
		if n == 0 {
			value = 0 // not -0
		}
		label := strconv.FormatFloat(value, 'g', 7, 64)
		if r.Percent {
			label = strconv.FormatFloat(100*value, 'g', 7, 64) + "%"
		}
		ticks = append(ticks, plot.Tick{Value: min(max(value, low), high), Label: label})
	}
	return ticks
}

func (r RoundTicks) step(low, high float64) float64 {
	rough := (high - low) / 6
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough {
			return max(factor*power, r.MinStep)
		}
	}
	return max(10*power, r.MinStep)
}

// RoundOut widens an axis so that it includes 0 and ends on ticks.
func RoundOut(axis *plot.Axis) {
	low, high := min(axis.Min, 0), max(axis.Max, 0)
	if low == high {
		high = 1
	}
	step := RoundTicks{}.step(low, high)
	axis.Min, axis.Max = math.Floor(low/step)*step, math.Ceil(high/step)*step
}
