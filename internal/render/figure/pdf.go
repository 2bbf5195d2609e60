package figure

import (
	"io"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
)

// fixPDFMetadata keeps the clock and map order out of a PDF's bytes.
// The library offers only these globals for it.
var fixPDFMetadata = sync.OnceFunc(func() {
	fpdf.SetDefaultCatalogSort(true)
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
})

func (f *Figure) writePDF(w io.Writer) error {
	fixPDFMetadata()
	size := f.size()
	canvas := vgpdf.New(size.X, size.Y)
	f.draw(draw.New(outlinedText{canvas}))
	_, err := canvas.WriteTo(w)
	return err
}

// outlinedText draws letters as shapes. The library's own text knows only
// Western letters, and would embed the whole font in every file.
type outlinedText struct{ *vgpdf.Canvas }

func (c outlinedText) FillString(face font.Face, at vg.Point, text string) {
	const units = 1024 // to the em
	var buffer sfnt.Buffer
	var path vg.Path
	for i, letter := range text {
		left := at.X + face.Width(text[:i+len(string(letter))]) - face.Width(string(letter))
		point := func(p fixed.Point26_6) vg.Point {
			return vg.Point{X: left + face.Font.Size*vg.Length(p.X)/(64*units), Y: at.Y - face.Font.Size*vg.Length(p.Y)/(64*units)}
		}
		glyph, _ := face.Face.GlyphIndex(&buffer, letter) // a missing letter draws as a box
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(units), nil)
		var pen vg.Point
		for _, s := range segments {
			first := point(s.Args[0])
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(first)
				pen = first
			case sfnt.SegmentOpQuadTo:
				// PDF has only cubic Bézier curves, so raise the degree of this quadratic one.
				end := point(s.Args[1])
				path.CubeTo(pen.Add(first.Sub(pen).Scale(2.0/3)), end.Add(first.Sub(end).Scale(2.0/3)), end)
				pen = end
			default: // the built-in font has no cubic curves
				path.Line(first)
				pen = first
			}
		}
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
