// Package levelview draws a level from above, with a legend. It merges the cells of
// each row by run-length encoding, which keeps the files small.
package levelview

import (
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

var terrainColours = map[grid.Terrain]color.NRGBA{
	grid.Wall:    figure.Blend(figure.Grey, figure.Ink, 0.4),
	grid.Floor:   figure.Blend(figure.White, figure.Grey, 0.07),
	grid.Crate:   figure.Orange,
	grid.Water:   figure.Sky,
	grid.Passage: figure.Green,
}

var markerColours = []color.NRGBA{figure.Blue, figure.Wine, figure.Olive, figure.Indigo, figure.Green, figure.Purple, figure.Ink}

// Draw saves a picture of a level file as base.png, base.svg and base.pdf, and returns their paths.
func Draw(name string, data []byte, base string) ([]string, error) {
	const width, height, legendWidth = 460, 400, 90 // points, at most
	level, err := grid.Parse(name, data)
	if err != nil {
		return nil, err
	}
	picture := levelPicture{level, min(width/vg.Length(level.Width), height/vg.Length(level.Height), 16)}
	f := figure.Figure{
		Title: filepath.Base(name), Note: fmt.Sprintf("%d by %d cells.", level.Width, level.Height), Columns: 1, Panels: []figure.Panel{picture},
		PanelSize: vg.Point{X: max(200, picture.cell*vg.Length(level.Width)+legendWidth), Y: max(220, picture.cell*vg.Length(level.Height))},
	}
	return f.Save(base)
}

type levelPicture struct {
	*grid.Level
	cell vg.Length
}

func (l levelPicture) Draw(c draw.Canvas) {
	const row = 11 // points
	legend := vg.Point{X: c.Min.X + l.cell*vg.Length(l.Width) + 14, Y: c.Max.Y - row/2}
	addToLegend := func(name string) {
		style := figure.Sans(7.5, figure.Ink)
		style.YAlign = draw.YCenter
		c.FillText(style, vg.Point{X: legend.X + 8, Y: legend.Y}, figure.Shorten(style, name, 66))
		legend.Y -= row
	}
	figure.Fill(c, terrainColours[grid.Floor], figure.Box(c.Min.X, c.Max.Y-l.cell*vg.Length(l.Height), c.Min.X+l.cell*vg.Length(l.Width), c.Max.Y))
	for terrain := grid.Wall; terrain <= grid.Passage; terrain++ {
		if terrain != grid.Floor && slices.Contains(l.Terrain, terrain) {
			figure.Fill(c, terrainColours[terrain], append(l.outline(c, terrain), figure.Box(legend.X-4, legend.Y-4, legend.X+4, legend.Y+4)...))
			addToLegend(terrain.String())
		}
	}
	var inLegend []rune
	var families []string
	for _, marker := range slices.SortedStableFunc(slices.Values(l.Markers), func(a, b grid.Marker) int { return strings.Compare(a.Name, b.Name) }) {
		// Numbered markers, such as goal_1 and goal_2, share a colour.
		family := strings.TrimRight(marker.Name, "_0123456789")
		if !slices.Contains(families, family) {
			families = append(families, family)
		}
		colour := markerColours[slices.Index(families, family)%len(markerColours)]
		if marker.Name == grid.StartMarker {
			colour = figure.Vermillion
		}
		drawMarker(c, colour, vg.Point{X: c.Min.X + l.cell*(vg.Length(marker.X)+0.5), Y: c.Max.Y - l.cell*(vg.Length(marker.Y)+0.5)}, marker)
		if !slices.Contains(inLegend, marker.Symbol) && legend.Y > c.Min.Y {
			inLegend = append(inLegend, marker.Symbol)
			drawMarker(c, colour, legend, marker)
			addToLegend(marker.Name)
		}
	}
}

// outline is one path with a box for each horizontal run of a terrain.
func (l levelPicture) outline(c draw.Canvas, terrain grid.Terrain) (path vg.Path) {
	for y := range l.Height {
		top := c.Max.Y - l.cell*vg.Length(y)
		for x := 0; x < l.Width; x++ {
			start := x
			for x < l.Width && l.At(grid.Point{X: x, Y: y}) == terrain {
				x++
			}
			if x > start {
				path = append(path, figure.Box(c.Min.X+l.cell*vg.Length(start), top-l.cell, c.Min.X+l.cell*vg.Length(x), top)...)
			}
		}
	}
	return path
}

func drawMarker(c draw.Canvas, colour color.NRGBA, at vg.Point, marker grid.Marker) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: 4.2, Shape: draw.CircleGlyph{}}, at)
	style := figure.Sans(6.5, figure.White)
	style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
	c.FillText(style, at, string(marker.Symbol))
}
