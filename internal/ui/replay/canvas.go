package replay

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// A canvas draws anti-aliased shapes from their signed distance functions. Points are in pixels.
type canvas struct {
	*image.RGBA
	clip image.Rectangle
	face font.Face
}

func (b *canvas) blendPixel(x, y int, colour color.NRGBA, share float64) {
	b.SetRGBA(x, y, color.RGBA(figure.Blend(color.NRGBA(b.RGBAAt(x, y)), colour, share)))
}

func (b *canvas) box(area image.Rectangle, colour color.NRGBA, share float64) {
	area = area.Intersect(b.clip)
	if share == 1 {
		draw.Draw(b.RGBA, area, image.NewUniform(color.RGBA(colour)), image.Point{}, draw.Src)
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			b.blendPixel(x, y, colour, share)
		}
	}
}

// shape fills the pixels where outside, a signed distance, is negative. It tests only the
// rectangle from p to q, plus the margin. The distance takes coordinates relative to p.
func (b *canvas) shape(p, q arenas.Point, margin float64, colour color.NRGBA, share float64, outside func(x, y float64) float64) {
	const shades = 3 // of an edge; more would only make the GIF larger
	area := image.Rect(int(p.X), int(p.Y), int(q.X), int(q.Y)).Inset(-int(margin) - 2).Intersect(b.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if cover := 0.5 - outside(float64(x)+0.5-p.X, float64(y)+0.5-p.Y); cover > 0 {
				b.blendPixel(x, y, colour, share*math.Round(min(1, cover)*shades)/shades)
			}
		}
	}
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func (b *canvas) disc(centre arenas.Point, radius float64, colour color.NRGBA, share float64) {
	b.shape(centre, centre, radius, colour, share, func(x, y float64) float64 { return length(x, y) - radius })
}

func (b *canvas) ring(centre arenas.Point, radius, width float64, colour color.NRGBA, share float64) {
	b.shape(centre, centre, radius+width, colour, share, func(x, y float64) float64 { return math.Abs(length(x, y)-radius) - width/2 })
}

func (b *canvas) diamond(centre arenas.Point, radius float64, colour color.NRGBA) {
	b.shape(centre, centre, radius, colour, 1, func(x, y float64) float64 { return (math.Abs(x) + math.Abs(y) - radius) / math.Sqrt2 })
}

func (b *canvas) line(from, to arenas.Point, width float64, colour color.NRGBA, share float64) {
	dx, dy := to.X-from.X, to.Y-from.Y
	b.shape(from, to, width, colour, share, func(x, y float64) float64 {
		along := max(0, min(1, (x*dx+y*dy)/max(dx*dx+dy*dy, 1e-9)))
		return length(x-along*dx, y-along*dy) - width/2
	})
}

func lerp(from, to arenas.Point, share float64) arenas.Point {
	return arenas.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}

func (b *canvas) textWidth(text string) int { return font.MeasureString(b.face, text).Ceil() }

// text starts at x, with its middle at y.
func (b *canvas) text(x, y int, text string, colour color.NRGBA) {
	const toBaseline = 4
	writer := font.Drawer{Dst: b.SubImage(b.clip).(*image.RGBA), Src: image.NewUniform(colour), Face: b.face, Dot: fixed.P(x, y+toBaseline)}
	writer.DrawString(text)
}
