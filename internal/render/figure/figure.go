// Package figure lays plots out on a page, and saves it as PNG, SVG and PDF.
package figure

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

const (
	margin      = 8 // points
	titleHeight = 18
	noteHeight  = 11
	mostPanels  = 96
	dotsPerInch = 200
	mostPixels  = 12e6
)

// A Figure is a grid of panels under a title and a note on how to read them.
type Figure struct {
	Title, Note string
	Panels      []Panel // row by row; nil leaves a gap
	Columns     int
	PanelSize   vg.Point

	svg string // once saved
}

// A Panel is a plot, or anything else that draws itself.
type Panel interface{ Draw(draw.Canvas) }

// Box returns the outline of a rectangle.
func Box(left, bottom, right, top vg.Length) vg.Path {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}.Path()
}

// Shorten cuts the middle out of a text until it fits a width.
func Shorten(style text.Style, words string, width vg.Length) string {
	letters := []rune(words)
	for kept := len(letters) / 2; kept > 1 && style.Width(words) > width; kept-- {
		words = string(letters[:kept-1]) + "…" + string(letters[len(letters)-kept:])
	}
	return words
}

// Sans returns the built-in font, hanging from the point at which it is drawn.
func Sans(size vg.Length, colour color.Color) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return text.Style{Color: colour, Font: face, Handler: plot.DefaultTextHandler, YAlign: draw.YTop}
}

// Save writes the figure as PNG, SVG and PDF, and returns their paths.
func (f *Figure) Save(base string) ([]string, error) {
	if len(f.Panels) > mostPanels {
		f.Panels = f.Panels[:mostPanels]
		f.Note += fmt.Sprintf(" Only the first %d panels are drawn.", mostPanels)
	}
	paths := []string{base + ".png", base + ".svg", base + ".pdf"}
	// Compressing the pixels takes as long as all the drawing, which cannot itself be shared.
	pixels, compressed := f.rasterise(), make(chan error)
	go func() { compressed <- output.Write(paths[0], func(w io.Writer) error { return png.Encode(w, pixels) }) }()
	if err := cmp.Or(output.Write(paths[1], f.writeSVG), output.Write(paths[2], f.writePDF), <-compressed); err != nil {
		return nil, err
	}
	return paths, nil
}

func (f *Figure) rasterise() image.Image {
	size := f.size()
	dpi := min(dotsPerInch, int(math.Sqrt(mostPixels/float64(size.X/vg.Inch*size.Y/vg.Inch))))
	canvas := vgimg.NewWith(vgimg.UseWH(size.X, size.Y), vgimg.UseDPI(dpi))
	f.draw(draw.New(canvas))
	return canvas.Image()
}

// writeSVG keeps text as text, and names fonts of the same widths for viewers that lack ours.
func (f *Figure) writeSVG(w io.Writer) error {
	size := f.size()
	canvas := vgsvg.New(size.X, size.Y)
	f.draw(draw.New(canvas))
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	const ours = `style="font-family:Liberation Sans`
	f.svg = strings.ReplaceAll(svg.String(), ours, ours+",Arial,Helvetica,sans-serif")
	_, err := io.WriteString(w, f.svg)
	return err
}

func (f *Figure) rows() int { return (len(f.Panels) + f.Columns - 1) / f.Columns }

func (f *Figure) width() vg.Length { return vg.Length(f.Columns) * f.PanelSize.X }

func (f *Figure) headHeight() vg.Length {
	return titleHeight + noteHeight*vg.Length(len(f.noteLines())) + margin/2
}

func (f *Figure) size() vg.Point {
	return vg.Point{X: f.width() + 2*margin, Y: vg.Length(f.rows())*f.PanelSize.Y + f.headHeight() + 2*margin}
}

func (f *Figure) noteLines() []string {
	var lines []string
	style := Sans(8, Grey)
	for paragraph := range strings.Lines(f.Note) {
		for i, word := range strings.Fields(paragraph) {
			if last := len(lines) - 1; i > 0 && style.Width(lines[last]+" "+word) <= f.width() {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return lines
}

func (f *Figure) draw(page draw.Canvas) {
	page.SetColor(White)
	page.Fill(page.Path())
	area := draw.Crop(page, margin, -margin, margin, -margin)
	page.FillText(Sans(12, Ink), vg.Point{X: area.Min.X, Y: area.Max.Y}, f.Title)
	for i, line := range f.noteLines() {
		page.FillText(Sans(8, Grey), vg.Point{X: area.Min.X, Y: area.Max.Y - titleHeight - noteHeight*vg.Length(i)}, line)
	}
	area.Max.Y -= f.headHeight()
	tiles := draw.Tiles{Rows: f.rows(), Cols: f.Columns, PadX: margin, PadY: margin}
	for i, panel := range f.Panels {
		if panel != nil {
			panel.Draw(tiles.At(area, i%f.Columns, i/f.Columns))
		}
	}
}
