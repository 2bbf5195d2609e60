// Package timetable draws how NPCs spend a day: a Gantt chart with a row for each
// NPC, above stacked bars of everyone's time in each hour.
package timetable

import (
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// Name is the base name of the figure's files.
const Name = "schedule"

// Sizes, in points.
const (
	panelWidth, labelWidth   = 368, 112
	rowHeight, sharesHeight  = 10, 140
	legendHeight, axesHeight = 24, 44
)

var colours = [len(behaviour.ActivityLetters)]color.NRGBA{
	figure.Indigo, figure.Orange, figure.Green, figure.Sky, figure.Purple, figure.Vermillion, figure.Olive, figure.Blue, figure.Wine,
}

// Draw saves the figure of a folder's schedule there, and returns its paths.
func Draw(dir string) ([]string, error) {
	s, err := behaviour.ReadSchedule(dir)
	if err != nil {
		return nil, err
	}
	if s == nil {
		return nil, input.Errorf("%s has no %s", dir, store.ScheduleFile)
	}
	return Figure(s).Save(filepath.Join(dir, Name))
}

// Figure has a column for each routine.
func Figure(s *behaviour.Schedule) *figure.Figure {
	f := &figure.Figure{
		Title: "A day's schedule", Columns: len(s.Routines),
		Note: fmt.Sprintf("Above: day %d of the first episode, a row for each NPC, with its most marked %s. Below: everyone's time by hour of the day, over %s.\nArena %s.",
			s.Day, s.Signed.Noun(), page.Count(s.Episodes, "fresh episode"), s.Arena),
	}
	rows := 0
	for _, routine := range s.Routines {
		f.Panels = append(f.Panels, column{s, routine})
		rows = max(rows, len(routine.Diaries))
	}
	f.PanelSize = vg.Point{X: panelWidth, Y: axesHeight + rowHeight*vg.Length(rows) + sharesHeight + legendHeight}
	return f
}

// A column draws one routine: its diaries, its shares of time, and the legend.
type column struct {
	*behaviour.Schedule
	behaviour.Routine
}

func (col column) Draw(c draw.Canvas) {
	above, below := col.newPanel(col.Name, "", ""), col.newPanel("", "time of day", "share of time")
	figure.SetAxis(&above.Y, -float64(len(col.Diaries)), 0, col.rowLabels(above))
	above.Y.Tick.Length = 0
	figure.SetAxis(&below.Y, 0, 1, figure.RoundTicks{Percent: true})
	above.Add(figure.PlotFunc(col.drawDiaries))
	below.Add(figure.PlotFunc(col.drawShares))
	drawAligned(above, draw.Crop(c, 0, 0, legendHeight+sharesHeight, 0))
	drawAligned(below, draw.Crop(c, 0, 0, legendHeight, legendHeight+sharesHeight-c.Size().Y))
	col.drawLegend(c)
}

// drawAligned starts a plot's data at labelWidth, however wide its labels are, so that the hours of two plots line up.
func drawAligned(p *plot.Plot, area draw.Canvas) {
	p.Draw(draw.Crop(area, labelWidth-(p.DataCanvas(area).Min.X-area.Min.X), 0, 0, 0))
}

func (col column) newPanel(title, xLabel, yLabel string) *plot.Plot {
	const hoursPerTick = 3
	p := figure.NewPanel(title, xLabel, yLabel)
	var ticks plot.ConstantTicks
	for hour := hoursPerTick * math.Ceil(col.Start/hoursPerTick); hour <= col.Start+behaviour.HoursPerDay; hour += hoursPerTick {
		ticks = append(ticks, plot.Tick{Value: hour - col.Start, Label: fmt.Sprintf("%02d:00", int(hour)%behaviour.HoursPerDay)})
	}
	figure.SetAxis(&p.X, 0, behaviour.HoursPerDay, ticks)
	return p
}

// rowLabels names each NPC by its strongest gene or, if the classes differ, by its class.
func (col column) rowLabels(p *plot.Plot) (ticks plot.ConstantTicks) {
	mixed := slices.ContainsFunc(col.Diaries, func(d behaviour.Diary) bool { return d.Class != col.Diaries[0].Class })
	for place, diary := range col.Diaries {
		strongest, strength := "", -1.0
		for gene, name := range col.Emotions {
			if value := math.Abs(col.Signed.Value(name, diary.Genome[gene])); value > strength {
				strongest, strength = name+" "+col.Signed.Text(name, diary.Genome[gene]), value
			}
		}
		if mixed {
			strongest = diary.Class // there is no room for both
		}
		label := figure.Shorten(p.Y.Tick.Label, fmt.Sprintf("%d: %s", place, strongest), labelWidth-14)
		ticks = append(ticks, plot.Tick{Value: -float64(place) - 0.5, Label: label})
	}
	return ticks
}

func (col column) drawDiaries(c draw.Canvas, x, y func(float64) vg.Length) {
	var rows vg.Path
	runs := make([]vg.Path, len(col.Activities))
	figure.Fill(c, figure.White, c.Path())
	for place, diary := range col.Diaries {
		box := func(from, to int) vg.Path {
			return figure.Box(x(float64(from)/behaviour.SlotsPerHour), y(-float64(place)-0.9), x(float64(to)/behaviour.SlotsPerHour), y(-float64(place)-0.1))
		}
		rows = append(rows, box(0, len(diary.Slots))...)
		for from, to := 0, 0; from < len(diary.Slots); from = to {
			to = len(diary.Slots) - len(strings.TrimLeft(diary.Slots[from:], diary.Slots[from:from+1]))
			if kind := strings.IndexByte(behaviour.ActivityLetters, diary.Slots[from]); kind >= 0 {
				runs[kind] = append(runs[kind], box(from, to)...)
			}
		}
	}
	figure.Fill(c, figure.Faint, rows)
	for kind, path := range runs {
		figure.Fill(c, colours[kind], path)
	}
}

func (col column) drawShares(c draw.Canvas, x, y func(float64) vg.Length) {
	figure.Fill(c, figure.Faint, c.Path())
	var tops [behaviour.HoursPerDay]float64
	for kind := range col.Activities {
		var path vg.Path
		for hour, shares := range col.Shares {
			bottom := tops[hour]
			tops[hour] = min(1, bottom+shares[kind])
			if tops[hour] > bottom {
				path = append(path, figure.Box(x(float64(hour)), y(bottom), x(float64(hour+1)), y(tops[hour]))...)
			}
		}
		figure.Fill(c, colours[kind], path)
	}
}

// drawLegend lists each activity with its hours in a mean day.
func (col column) drawLegend(c draw.Canvas) {
	const side = 7
	style := figure.Sans(7.5, figure.Ink)
	at := vg.Point{X: c.Min.X + labelWidth, Y: c.Min.Y + legendHeight - 5}
	add := func(name string, hours float64, colour color.NRGBA) {
		label := fmt.Sprintf("%s %.1f h", figure.Shorten(style, name, 60), hours)
		width := side + 3 + style.Width(label)
		if at.X+width > c.Max.X {
			at = vg.Point{X: c.Min.X + labelWidth, Y: at.Y - rowHeight}
		}
		figure.Fill(c, colour, figure.Box(at.X, at.Y-side-1, at.X+side, at.Y-1))
		c.FillText(style, vg.Point{X: at.X + side + 3, Y: at.Y}, label)
		at.X += width + 9
	}
	remaining := float64(behaviour.HoursPerDay)
	for kind, name := range col.Activities {
		hours := 0.0
		for _, shares := range col.Shares {
			hours += shares[kind]
		}
		add(name, hours, colours[kind])
		remaining -= hours
	}
	add("walking or other", max(0, remaining), figure.Faint)
}
