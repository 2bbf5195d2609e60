package reports

import (
	"gonum.org/v1/plot"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

func (t *trends) emotionsFigure() *figure.Figure {
	colours := figure.EmotionColours(t.Emotions)
	f := &figure.Figure{
		Title: "Emotions over generations",
		Note:  t.caption("Line: the population's mean. Band: one standard deviation either side, within the population.", "Thin lines"),
	}
	if len(t.Signed) > 0 {
		f.Title = "Traits over generations"
	}
	return t.byEmotion(f, func(class, emotion string) *plot.Plot {
		mean := t.geneMeans(class, emotion)
		spread := t.curves[key{class, emotion + "_sd"}].withInterval()
		for i := range min(len(mean), len(spread)) {
			sd := spread[i].Value * (1 - t.signed().Value(emotion, 0))
			spread[i].Low, spread[i].High = mean[i].Value-sd, mean[i].Value+sd
		}
		p, colour := t.strengthPanel(class, emotion, t.signed().Has(emotion)), colours[emotion]
		p.Add(figure.Band{DataPoints: spread, Colour: figure.Blend(figure.White, colour, 0.2)}, figure.Edges{DataPoints: mean, Colour: colour}, figure.NewLine(mean, colour))
		return p
	}, func(class string) *plot.Plot {
		p := t.strengthPanel(class, "all means", len(t.Signed) > 0)
		var labels figure.EndLabels
		for _, emotion := range t.Emotions {
			mean := t.geneMeans(class, emotion)
			p.Add(figure.NewLine(mean, colours[emotion]))
			if len(mean) > 0 {
				labels = append(labels, figure.EndLabel{Name: emotion, End: mean[len(mean)-1], Colour: colours[emotion]})
			}
		}
		p.Add(labels)
		return p
	})
}

// byEmotion lays out a panel for each class and emotion, and a last one for
// each class. With several classes, each starts a row.
func (t *trends) byEmotion(f *figure.Figure, panel func(class, emotion string) *plot.Plot, last func(class string) *plot.Plot) *figure.Figure {
	const maxPanelsPerRow = 8
	f.Columns, f.PanelSize = gridColumns(len(t.Emotions)+1), figure.SmallPanel
	if len(t.Classes) > 1 {
		f.Columns = min(len(t.Emotions)+1, maxPanelsPerRow)
	}
	for _, class := range t.Classes {
		for _, emotion := range t.Emotions {
			f.Panels = append(f.Panels, panel(class, emotion))
		}
		f.Panels = append(f.Panels, last(class))
		for len(f.Panels)%f.Columns != 0 {
			f.Panels = append(f.Panels, nil)
		}
	}
	return f
}

func (t *trends) signed() behaviour.Signed { return t.Signed }

// geneMeans returns a gene's mean over the generations, scaled as it is shown: from -1 to 1 if it is signed.
func (t *trends) geneMeans(class, gene string) figure.DataPoints {
	means := t.curves[key{class, gene + "_mean"}].withInterval()
	shown := t.signed().Value
	for i, r := range means {
		means[i] = figure.DataPoint{X: r.X, Low: shown(gene, r.Low), Value: shown(gene, r.Value), High: shown(gene, r.High)}
	}
	return means
}

func (t *trends) strengthPanel(class, title string, signed bool) *plot.Plot {
	if len(t.Classes) > 1 {
		title = class + ": " + title
	}
	p := t.newPanel(title, "strength")
	p.Y.Min, p.Y.Max = 0, 1
	if signed {
		p.Y.Min, p.Y.Label.Text = -1, "trait"
	}
	return p
}
