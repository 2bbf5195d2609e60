package reports

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/figure"
)

// newPanel returns empty axes over the generations of a run.
func (t *trends) newPanel(title, measure string) *plot.Plot {
	title = figure.Shorten(figure.Sans(9.5, figure.Ink), title, smallPanel.X-20)
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, "generation", measure
	p.Title.TextStyle.Font, p.Title.TextStyle.Color, p.Title.Padding = figure.Sans(9.5, figure.Ink).Font, figure.Ink, 3
	p.Legend.TextStyle.Font, p.Legend.ThumbnailWidth, p.Legend.Padding = figure.Sans(7.5, figure.Ink).Font, 14, 1
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = figure.Sans(8, figure.Ink).Font, figure.Ink, 2
		axis.Tick.Label.Font, axis.Tick.Label.Color = figure.Sans(7.5, figure.Ink).Font, figure.Ink
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding = figure.Grey, figure.Grey, 3, 2
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, float64(t.Generations), roundTicks{least: 1}
	if t.Generations == 0 {
		p.X.Min, p.X.Max = -0.5, 0.5
	}
	p.Y.Tick.Marker = roundTicks{}
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: figure.Faint, Width: 0.5}})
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

// fit stretches an axis over readings.
func (all readings) fit(axis *plot.Axis) {
	for _, r := range all {
		axis.Min, axis.Max = min(axis.Min, r.low), max(axis.Max, r.high)
	}
}
