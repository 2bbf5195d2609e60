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
func NewPanel(title, across, up string) *plot.Plot {
	title = Shorten(Sans(9.5, Ink), title, SmallPanel.X-20)
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, across, up
	p.Title.TextStyle.Font, p.Title.TextStyle.Color, p.Title.Padding = Sans(9.5, Ink).Font, Ink, 3
	p.Legend.TextStyle.Font, p.Legend.ThumbnailWidth, p.Legend.Padding = Sans(7.5, Ink).Font, 14, 1
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = Sans(8, Ink).Font, Ink, 2
		axis.Tick.Label.Font, axis.Tick.Label.Color = Sans(7.5, Ink).Font, Ink
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding = Grey, Grey, 3, 2
	}
	p.Y.Tick.Marker = RoundTicks{}
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: Faint, Width: 0.5}})
	return p
}

// RoundTicks labels about five multiples of 1, 2 or 5 times a power of ten.
type RoundTicks struct {
	Least   float64 // the smallest step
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
			return max(factor*power, r.Least)
		}
	}
	return max(10*power, r.Least)
}

// RoundOut widens an axis to the ticks beyond its data, and to hold 0.
func RoundOut(axis *plot.Axis) {
	low, high := min(axis.Min, 0), max(axis.Max, 0)
	if low == high {
		high = 1
	}
	step := RoundTicks{}.step(low, high)
	axis.Min, axis.Max = math.Floor(low/step)*step, math.Ceil(high/step)*step
}
