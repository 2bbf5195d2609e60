package reports

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

var lineColours = []color.NRGBA{figure.Blue, figure.Orange, figure.Green, figure.Purple, figure.Sky, figure.Vermillion, figure.Indigo, figure.Olive}

// A lineage follows one class of the first replicate. Each genome belongs to the
// line of its first parent, and one with no parent founds a line.
type lineage struct {
	generation    int
	last, current map[string]int // the line of each id, in the generation before and in this one
	founders      int
	sizes         []map[int]int // for each column of the plot, the members of each line
}

func (l *lineage) add(row *input.Row, generation, generationsPerColumn int) {
	if l.current == nil || generation != l.generation {
		l.generation = generation
		l.last, l.current = l.current, map[string]int{}
	}
	line, inherited := l.last[row.Text("parent_a")]
	if !inherited {
		line = l.founders
		l.founders++
	}
	l.current[row.Text("id")] = line
	if generation%generationsPerColumn == 0 {
		column := generation / generationsPerColumn
		for len(l.sizes) <= column {
			l.sizes = append(l.sizes, map[int]int{})
		}
		l.sizes[column][line]++
	}
}

// largest lists the lines with the most members over the run.
func (l *lineage) largest(n int) []int {
	totals := map[int]int{}
	for _, sizes := range l.sizes {
		for line, size := range sizes {
			totals[line] += size
		}
	}
	lines := slices.SortedFunc(maps.Keys(totals), func(a, b int) int { return cmp.Or(totals[b]-totals[a], a-b) })
	return lines[:min(n, len(lines))]
}

func (t *trends) lineageFigure() *figure.Figure {
	f := &figure.Figure{
		Title: "Lines of descent",
		Note:  t.caption(fmt.Sprintf("Replicate 0. Each colour is the descendants, by first parent, of one founder. Beyond the %d largest lines, the rest are grey.", len(lineColours)), ""),
	}
	for _, class := range t.Classes {
		p := t.newPanel(class, "share of the population")
		figure.SetAxis(&p.Y, 0, 1, figure.RoundTicks{Percent: true})
		if l := t.lineages[class]; l != nil {
			p.Add(figure.PlotFunc(drawBackdrop))
			l.stack(p, t.Population, t.generationsPerColumn())
		}
		f.Panels = append(f.Panels, p)
	}
	return inGrid(f)
}

// stack draws the largest lines as a stacked area chart.
func (l *lineage) stack(p *plot.Plot, population, generationsPerColumn int) {
	tops := make([]float64, len(l.sizes))
	for i, line := range l.largest(len(lineColours)) {
		layer := make(figure.DataPoints, len(l.sizes))
		for column, sizes := range l.sizes {
			layer[column] = figure.DataPoint{X: float64(column * generationsPerColumn), Low: tops[column]}
			tops[column] += float64(sizes[line]) / float64(population)
			layer[column].High = tops[column]
		}
		p.Add(figure.Band{DataPoints: layer, Colour: lineColours[i]})
	}
}

// drawBackdrop fills the panel with grey, which stands for the lines that get no colour.
func drawBackdrop(c draw.Canvas, _, _ func(float64) vg.Length) {
	figure.Fill(c, figure.Faint, c.Path())
}
