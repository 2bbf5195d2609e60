package reports

import (
	"gonum.org/v1/plot"

	"github.com/npc-emotion-lab/genie/internal/figure"
)

// newPanel returns empty axes over the generations of a run.
func (t *trends) newPanel(title, measure string) *plot.Plot {
	p := figure.NewPanel(title, "generation", measure)
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, float64(t.Generations), figure.RoundTicks{Least: 1}
	if t.Generations == 0 {
		p.X.Min, p.X.Max = -0.5, 0.5
	}
	return p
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
