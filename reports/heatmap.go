package reports

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// shades are the shares of a population above which each darker shade starts.
// A few named steps can be read off the page; a smooth ramp cannot.
var shades = []float64{0, 0.03, 0.07, 0.15, 0.3, 0.5}

func shade(colour color.NRGBA, level int) color.NRGBA {
	const full = 4 // the level of the colour itself
	if level > full {
		return figure.Blend(colour, figure.Ink, 0.55)
	}
	return figure.Blend(figure.White, colour, [...]float64{0.12, 0.3, 0.5, 0.75, 1}[level])
}

func (t *trends) distributionFigure() *figure.Figure {
	colours := figure.EmotionColours(t.Emotions)
	f := &figure.Figure{
		Title: "Distribution of each " + t.signed().Noun() + " over generations",
		Note:  t.caption(fmt.Sprintf("The share of genomes in each of %d bins of strength, over all replicates. Blank bins are empty.", strengthBins), ""),
	}
	return t.byEmotion(f, func(class, emotion string) *plot.Plot {
		p := t.strengthPanel(class, emotion, t.signed().Has(emotion))
		p.X.Min, p.X.Max = -0.5, float64(t.Generations)+0.5
		p.Add(heatMap{t.histograms[key{class, emotion}], t.generationsPerColumn(), colours[emotion]})
		return p
	}, func(string) *plot.Plot {
		p := plot.New()
		p.HideAxes()
		p.Add(figure.PlotFunc(drawHeatLegend))
		return p
	})
}

type heatMap struct {
	histogram
	generationsPerColumn int
	colour               color.NRGBA
}

// Plot paints each shade over the paler ones, as one path of tall boxes. That
// leaves no seams between cells, and keeps the SVG small.
func (h heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	height := func(bin int) vg.Length { return y(p.Y.Min + (p.Y.Max-p.Y.Min)*float64(bin)/strengthBins) }
	figure.Fill(c, figure.White, c.Path())
	for level, threshold := range shades {
		var path vg.Path
		for column, bins := range h.histogram {
			total := 0
			for _, n := range bins {
				total += n
			}
			left := float64(column*h.generationsPerColumn) - 0.5
			right := min(left+float64(h.generationsPerColumn), p.X.Max)
			for bottom := 0; bottom < strengthBins; bottom++ {
				top := bottom
				for top < strengthBins && float64(bins[top]) > threshold*float64(total) {
					top++
				}
				if top > bottom {
					path = append(path, figure.Box(x(left), height(bottom), x(right), height(top))...)
				}
				bottom = top
			}
		}
		figure.Fill(c, shade(h.colour, level), path)
	}
}

// drawHeatLegend explains the shades, in grey so as to serve every emotion.
func drawHeatLegend(c draw.Canvas, _, _ func(float64) vg.Length) {
	const side = 13
	left, top := c.Min.X+28, c.Max.Y-14
	c.FillText(figure.Sans(8, figure.Ink), vg.Point{X: left, Y: top}, "share of genomes")
	for level, threshold := range shades {
		label := "over " + output.Percent(threshold, 0)
		if level+1 < len(shades) {
			label = output.Percent(threshold, 0) + " to " + output.Percent(shades[level+1], 0)
		}
		bottom := top - side*vg.Length(len(shades)-level+1)
		figure.Fill(c, shade(figure.Grey, level), figure.Box(left, bottom, left+side, bottom+side))
		c.FillText(figure.Sans(7.5, figure.Ink), vg.Point{X: left + side + 5, Y: bottom + side - 2}, label)
	}
}
