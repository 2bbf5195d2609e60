// Package figure arranges gonum/plot panels in a grid, and saves it as PNG, SVG and PDF.
// It also holds the colours, fonts and marks that all our plots share.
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
	"regexp"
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
	maxPanels   = 96
	dotsPerInch = 200
	maxPixels   = 12e6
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

// Fill paints a path, unless it is empty. One path of many boxes makes a
// smaller SVG than many paths do, and leaves no seams between them.
func Fill(c draw.Canvas, colour color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(colour)
		c.Fill(path)
	}
}

// Shorten cuts the middle out of a text until it fits a width.
func Shorten(style text.Style, words string, width vg.Length) string {
	letters := []rune(words)
	for kept := len(letters) / 2; kept > 1 && style.Width(words) > width; kept-- {
		words = string(letters[:kept-1]) + "…" + string(letters[len(letters)-kept:])
	}
	return words
}

// Sans returns a text style in the built-in font, anchored at the top of the text.
func Sans(size vg.Length, colour color.Color) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return text.Style{Color: colour, Font: face, Handler: plot.DefaultTextHandler, YAlign: draw.YTop}
}

// Save writes the figure as PNG, SVG and PDF, and returns their paths.
func (f *Figure) Save(base string) ([]string, error) {
	if len(f.Panels) > maxPanels {
		f.Panels = f.Panels[:maxPanels]
		f.Note += fmt.Sprintf(" Only the first %d panels are drawn.", maxPanels)
	}
	paths := []string{base + ".png", base + ".svg", base + ".pdf"}
	// Encoding the PNG takes as long as all the drawing, so it gets a goroutine. The drawing cannot run in parallel.
	pixels, compressed := f.rasterise(), make(chan error)
	go func() { compressed <- output.Write(paths[0], func(w io.Writer) error { return png.Encode(w, pixels) }) }()
	if err := cmp.Or(output.Write(paths[1], f.writeSVG), output.Write(paths[2], f.writePDF), <-compressed); err != nil {
		return nil, err
	}
	return paths, nil
}

func (f *Figure) rasterise() image.Image {
	size := f.size()
	dpi := min(dotsPerInch, int(math.Sqrt(maxPixels/float64(size.X/vg.Inch*size.Y/vg.Inch))))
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

func (f *Figure) headerHeight() vg.Length {
	return titleHeight + noteHeight*vg.Length(len(f.noteLines())) + margin/2
}

func (f *Figure) size() vg.Point {
	return vg.Point{X: f.width() + 2*margin, Y: vg.Length(f.rows())*f.PanelSize.Y + f.headerHeight() + 2*margin}
}

// noteLines wraps the note greedily to the figure's width.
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
	Fill(page, White, page.Path())
	area := draw.Crop(page, margin, -margin, margin, -margin)
	page.FillText(Sans(12, Ink), vg.Point{X: area.Min.X, Y: area.Max.Y}, f.Title)
	for i, line := range f.noteLines() {
		page.FillText(Sans(8, Grey), vg.Point{X: area.Min.X, Y: area.Max.Y - titleHeight - noteHeight*vg.Length(i)}, line)
	}
	area.Max.Y -= f.headerHeight()
	tiles := draw.Tiles{Rows: f.rows(), Cols: f.Columns, PadX: margin, PadY: margin}
	for i, panel := range f.Panels {
		if panel != nil {
			panel.Draw(tiles.At(area, i%f.Columns, i/f.Columns))
		}
	}
}

// These shrink the SVG: vgsvg repeats the font on every text, and gives more decimals than a screen shows.
var (
	fontStyle     = regexp.MustCompile(`\s+style="font-family:[^"]*font-style:normal;`)
	pathData      = regexp.MustCompile(`<path d="[^"]*"`)
	extraDecimals = regexp.MustCompile(`(\.\d)\d+([ ,A-Z"])`)
)

// Inline returns the panels of a saved figure as SVG markup for a web page, and the box
// that they fill, in points. The enclosing svg element must set the font. The title and
// the note are left out, since the page can wrap them better.
func (f *Figure) Inline() (markup string, box image.Rectangle) {
	_, markup, _ = strings.Cut(f.svg, "<g ")
	markup = strings.TrimSuffix(strings.TrimSpace("<g "+markup), "</svg>")
	// The first texts are the title and the lines of the note.
	for range 1 + len(f.noteLines()) {
		before, _, _ := strings.Cut(markup, "<text ")
		_, after, _ := strings.Cut(markup, "</text>")
		markup = before + after
	}
	markup = fontStyle.ReplaceAllString(markup, ` style="`)
	markup = pathData.ReplaceAllStringFunc(markup, func(path string) string {
		if strings.Contains(path, "A") { // a circle drawn as two arcs bulges if its ends move
			return path
		}
		return extraDecimals.ReplaceAllString(path, "$1$2")
	})
	size := f.size()
	return markup, image.Rect(0, int(f.headerHeight()), int(size.X), int(size.Y))
}
