package reports

import (
	"gonum.org/v1/plot"

	"github.com/npc-emotion-lab/genie/internal/render/figure"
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

// withInterval bounds each mean by its 95% interval over the replicates.
func (c curve) withInterval() figure.Readings {
	var all figure.Readings
	for _, moments := range c {
		bounds, ok := moments.Interval()
		if !ok {
			bounds = [2]float64{moments.Mean, moments.Mean}
		}
		if moments.N > 0 {
			all = append(all, figure.Reading{X: float64(moments.generation), Low: bounds[0], Value: moments.Mean, High: bounds[1]})
		}
	}
	return all
}
