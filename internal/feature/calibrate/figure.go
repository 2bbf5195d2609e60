package calibrate

import (
	"cmp"
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

var pairingColours = []color.NRGBA{figure.Blue, figure.Vermillion, figure.Green, figure.Orange, figure.Purple, figure.Sky, figure.Wine, figure.Olive, figure.Indigo}

func colourOf(pairing int) color.NRGBA { return pairingColours[pairing%len(pairingColours)] }

func (r *Report) figure() *figure.Figure {
	key := make(legend, len(r.curves))
	f := &figure.Figure{
		Title: "Playtests and the scripted player", Panels: []figure.Panel{key}, PanelSize: figure.SmallPanel,
		Note: "Lines: the scripted player's win rate. Points: the group's, with 95% intervals, drawn around the nearest skill. Shaded: the skill's 95% interval.",
	}
	for _, player := range r.Players {
		title := fmt.Sprintf("%s: skill %.2f", player.Name, player.Skill)
		if !player.Fits {
			title = player.Name + ": no skill fits"
		}
		p := figure.NewPanel(title, "skill", "win rate")
		figure.SetAxis(&p.X, 0, 1, figure.RoundTicks{})
		figure.SetAxis(&p.Y, 0, 1, figure.RoundTicks{Percent: true})
		p.Add(marks{player, r.curves})
		f.Panels = append(f.Panels, p)
		for _, row := range player.Rows {
			key[row.pairing] = cmp.Or(key[row.pairing], row.Label())
		}
	}
	f.Columns = min(len(f.Panels), 3)
	if len(f.Panels) > 12 {
		f.Columns = 6
	}
	return f
}

// marks draw one group's interval, curves and observed win rates.
type marks struct {
	Player
	curves []*curve
}

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	if m.Interval != nil {
		figure.Fill(c, figure.Faint, figure.Box(x(m.Interval[0]), y(0), x(m.Interval[1]), y(1)))
	}
	for _, row := range m.Rows {
		var line []vg.Point
		for step, rate := range m.curves[row.pairing].rate {
			line = append(line, vg.Point{X: x(skillAt(step)), Y: y(rate)})
		}
		c.StrokeLines(draw.LineStyle{Color: colourOf(row.pairing), Width: 1}, line)
	}
	for i, row := range m.Rows {
		// Points stand a little apart, so that their bars do not hide each other.
		across := x(m.Skill) + vg.Length(4*(2*i+1-len(m.Rows)))/vg.Length(max(len(m.Rows), 3))
		at, bounds := vg.Point{X: across, Y: y(row.Rate())}, stats.Wilson(row.Wins, row.Games)
		c.StrokeLine2(draw.LineStyle{Color: colourOf(row.pairing), Width: 0.8}, across, y(bounds[0]), across, y(bounds[1]))
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: colourOf(row.pairing), Radius: 2.2, Shape: draw.CircleGlyph{}}, at)
	}
}

// GlyphBoxes leaves room for points at skill 1.
func (marks) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: 7}}}}
}

// A legend names the pairings.
type legend []string

func (l legend) Draw(c draw.Canvas) {
	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 14}
	for pairing, label := range l[:min(len(l), len(pairingColours))] {
		style := figure.Sans(7.5, colourOf(pairing))
		c.FillText(style, at, figure.Shorten(style, "● "+label, c.Size().X))
		at.Y -= 11
	}
	if len(l) > len(pairingColours) {
		c.FillText(figure.Sans(7.5, figure.Grey), at, "Further lines repeat these colours.")
	}
}
