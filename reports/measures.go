package reports

import (
	"slices"

	"gonum.org/v1/plot"

	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
)

// A measure is a column of generations.csv that has a figure of its own.
type measure struct {
	name, title, axis, column, note string
	dashed                          string // a second column
	share, percent                  bool
	wholeEpisode                    bool // the same for every class
}

var measures = []measure{
	{
		name: "fitness", title: "Fitness", axis: "mean score per life", column: "fitness_mean", dashed: "fitness_best",
		note: "Solid: the population's mean. Dashed: the best genome's score, which is partly luck and so too high.",
	},
	{
		name: "win_rate", title: "Player win rate", axis: "share of episodes", column: "player_win_rate", dashed: "timeout_rate",
		note: "Solid: episodes that the player won. Dashed: those that timed out.", share: true, percent: true, wholeEpisode: true,
	},
	{
		name: "variety", title: "Variety", axis: "chance of acting differently", column: "variety", share: true,
		note: "The chance that two NPCs of a class act differently in the same situation. Clones have 0.",
	},
	{
		name: "lifespan", title: "NPC lifespan", axis: "game seconds", column: "npc_lifespan",
		note: "The mean time from meeting the player to the end of a life.",
	},
}

func (t *trends) measureFigure(m measure) *figure.Figure {
	if m.column == "npc_lifespan" && summary.Of(t.summary).AllSurvive() {
		return nil
	}
	classes := t.Classes
	if m.wholeEpisode {
		classes = classes[:1]
	}
	if t.goalBand(m, t.meanOfClasses(m.column)) != nil {
		m.note += " Green: the goal."
	}
	f := &figure.Figure{Title: m.title, Note: t.caption(m.note, "Band")}
	var all figure.DataPoints // every class shares one scale
	for _, class := range classes {
		all = slices.Concat(all, t.curves[key{class, m.column}].withInterval(), t.curves[key{class, m.dashed}].withInterval())
	}
	for _, class := range classes {
		main := t.curves[key{class, m.column}].withInterval()
		if len(main) == 0 {
			continue
		}
		p := t.newPanel("", m.axis)
		if len(classes) > 1 {
			p = t.newPanel(class, m.axis)
		}
		second := t.curves[key{class, m.dashed}].withInterval()
		if band := t.goalBand(m, main); band != nil {
			p.Add(figure.Band{DataPoints: band, Colour: goalColour})
		}
		p.Add(figure.Band{DataPoints: main, Colour: figure.Blend(figure.White, figure.Ink, 0.18)}, figure.NewLine(second, figure.Grey, 4, 2), figure.NewLine(main, figure.Ink))
		m.fitAxis(p, all)
		f.Panels = append(f.Panels, p)
	}
	if len(f.Panels) == 0 {
		return nil
	}
	return inGrid(f)
}

func (m measure) fitAxis(p *plot.Plot, points figure.DataPoints) {
	if m.share {
		figure.SetAxis(&p.Y, 0, 1, figure.RoundTicks{Percent: m.percent})
	} else {
		points.Fit(&p.Y)
		figure.RoundOut(&p.Y)
	}
}

func measureNamed(name string) measure {
	return measures[slices.IndexFunc(measures, func(m measure) bool { return m.name == name })]
}
