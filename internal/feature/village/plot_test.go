package village

import (
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

func TestTheKeyIsClearOfTheBars(t *testing.T) {
	v := generate(t, loadRates(t), Options{Founders: 20, Years: 60, Seed: 1})
	var drawn recorder.Canvas
	size := v.populationPlot().PanelSize
	v.changePanel().Draw(draw.NewCanvas(&drawn, size.X, size.Y))
	var highestBar, key vg.Length
	for _, action := range drawn.Actions {
		switch a := action.(type) {
		case *recorder.Fill:
			if len(a.Path) > v.LastYear { // no symbol has so many corners
				for _, corner := range a.Path {
					highestBar = max(highestBar, corner.Pos.Y)
				}
			}
		case *recorder.FillString:
			if a.String == "births" {
				key = a.Point.Y
			}
		}
	}
	if highestBar == 0 || key <= highestBar {
		t.Errorf("the bars reach %v, and the key stands at %v", highestBar, key)
	}
}
