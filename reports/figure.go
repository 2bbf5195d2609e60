package reports

import (
	"bytes"
	"fmt"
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

	"github.com/npc-emotion-lab/genie/internal/output"
)

const (
	margin      = 8 // points
	titleHeight = 18
	noteHeight  = 11
	mostPanels  = 96
	dotsPerInch = 200
	mostPixels  = 12e6
)

// A figure is a grid of panels under a title and a note on how to read them.
type figure struct {
	name, title, note string
	panels            []*plot.Plot // row by row; nil leaves a gap
	columns           int
	panelSize         vg.Point
}

func sans(size vg.Length, colour color.Color) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return text.Style{Color: colour, Font: face, Handler: plot.DefaultTextHandler, YAlign: draw.YTop}
}

// save writes the figure as PNG and SVG, and returns their paths.
func (f *figure) save(base string) ([]string, error) {
	if len(f.panels) > mostPanels {
		f.panels = f.panels[:mostPanels]
		f.note += fmt.Sprintf(" Only the first %d panels are drawn.", mostPanels)
	}
	paths := []string{base + ".png", base + ".svg"}
	if err := output.Write(paths[0], f.writePNG); err != nil {
		return nil, err
	}
	return paths, output.Write(paths[1], f.writeSVG)
}

func (f *figure) writePNG(w io.Writer) error {
	size := f.size()
	dpi := min(dotsPerInch, int(math.Sqrt(mostPixels/float64(size.X/vg.Inch*size.Y/vg.Inch))))
	canvas := vgimg.NewWith(vgimg.UseWH(size.X, size.Y), vgimg.UseDPI(dpi))
	f.draw(draw.New(canvas))
	return png.Encode(w, canvas.Image())
}

// writeSVG keeps text as text, and names fonts of the same widths for viewers that lack ours.
func (f *figure) writeSVG(w io.Writer) error {
	size := f.size()
	canvas := vgsvg.New(size.X, size.Y)
	f.draw(draw.New(canvas))
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	const ours = `style="font-family:Liberation Sans`
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(ours), []byte(ours+",Arial,Helvetica,sans-serif")))
	return err
}

func (f *figure) rows() int { return (len(f.panels) + f.columns - 1) / f.columns }

func (f *figure) width() vg.Length { return vg.Length(f.columns) * f.panelSize.X }

func (f *figure) headHeight() vg.Length {
	return titleHeight + noteHeight*vg.Length(len(f.noteLines())) + margin/2
}

func (f *figure) size() vg.Point {
	return vg.Point{X: f.width() + 2*margin, Y: vg.Length(f.rows())*f.panelSize.Y + f.headHeight() + 2*margin}
}

func (f *figure) noteLines() []string {
	var lines []string
	style := sans(8, grey)
	for paragraph := range strings.Lines(f.note) {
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

func (f *figure) draw(page draw.Canvas) {
	page.SetColor(white)
	page.Fill(page.Path())
	area := draw.Crop(page, margin, -margin, margin, -margin)
	page.FillText(sans(12, ink), vg.Point{X: area.Min.X, Y: area.Max.Y}, f.title)
	for i, line := range f.noteLines() {
		page.FillText(sans(8, grey), vg.Point{X: area.Min.X, Y: area.Max.Y - titleHeight - noteHeight*vg.Length(i)}, line)
	}
	area.Max.Y -= f.headHeight()
	tiles := draw.Tiles{Rows: f.rows(), Cols: f.columns, PadX: margin, PadY: margin}
	for i, panel := range f.panels {
		if panel != nil {
			panel.Draw(tiles.At(area, i%f.columns, i/f.columns))
		}
	}
}
