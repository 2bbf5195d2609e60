package reports

import (
	"image/color"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
)

var goalColour = color.NRGBA{R: 0xc4, G: 0xe8, B: 0xd8, A: 0xff}

// goalBand spans the values of a measure that keep the run's goal. It is nil if the goal leaves that free.
func (t *trends) goalBand(m measure, line figure.DataPoints) figure.DataPoints {
	var low, high float64
	switch {
	case t.Goal == nil || len(line) == 0:
		return nil
	case m.column == "player_win_rate" && t.Goal.WinRate > 0:
		low, high = t.Goal.WinRate-summary.GoalTolerance, t.Goal.WinRate+summary.GoalTolerance
	case m.column == "variety" && t.Goal.Variety > 0:
		low, high = t.Goal.Variety*line[0].Value, 1
	default:
		return nil
	}
	return figure.DataPoints{{X: 0, Low: low, High: high}, {X: float64(t.Generations), Low: low, High: high}}
}

// goalFigure sets what the goal holds beside the fitness that rises meanwhile.
func (t *trends) goalFigure() *figure.Figure {
	note := "Green: the goal. The win rate is of each generation's own episodes, so chance moves it by a few points."
	if len(t.Classes) > 1 {
		note += " Variety and fitness are means of the classes."
	}
	f := &figure.Figure{Title: "A goal, held while fitness evolves", Note: t.caption(note, ""), PanelSize: figure.SmallPanel}
	for _, m := range []measure{measureNamed("win_rate"), measureNamed("variety"), measureNamed("fitness")} {
		line := t.meanOfClasses(m.column)
		if len(line) == 0 {
			continue
		}
		p := t.newPanel(m.title, m.axis)
		if band := t.goalBand(m, line); band != nil {
			p.Add(figure.Band{DataPoints: band, Colour: goalColour})
		}
		p.Add(figure.NewLine(line, figure.Ink))
		m.fitAxis(p, line)
		f.Panels = append(f.Panels, p)
	}
	f.Columns = len(f.Panels)
	return f
}

func (t *trends) meanOfClasses(column string) (line figure.DataPoints) {
	var means []stats.Moments
	var generations []int
	for _, class := range t.Classes {
		for i, p := range t.curves[key{class, column}] {
			if i == len(means) {
				means, generations = append(means, stats.Moments{}), append(generations, 0)
			}
			if p.N > 0 {
				means[i].Add(p.Mean)
				generations[i] = p.generation
			}
		}
	}
	for i, m := range means {
		if m.N > 0 {
			line = append(line, figure.DataPoint{X: float64(generations[i]), Low: m.Mean, Value: m.Mean, High: m.Mean})
		}
	}
	return line
}
