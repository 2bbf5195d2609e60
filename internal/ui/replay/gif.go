package replay

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const (
	maxFrames = 400 // a longer clip skips ticks, and so plays faster
	// Delays are in hundredths of a second. Browsers slow down any that is too short.
	minDelay, maxDelay, closingDelay = 4, 50, 200
	unchanged                        = 0 // the transparent entry of the palette
)

// A Clip is a span of ticks, with both of its ends.
type Clip struct{ First, Last int }

// WriteGIF animates a clip by frame differencing: each frame holds only the pixels that changed.
func (t *Trace) WriteGIF(ctx context.Context, w io.Writer, clip Clip) error {
	if err := cmp.Or(t.checkTick(clip.First), t.checkTick(clip.Last)); err != nil {
		return err
	}
	if clip.First > clip.Last {
		return input.Errorf("the GIF would start at tick %d, after its end at tick %d", clip.First, clip.Last)
	}
	if len(t.Rows) == 0 {
		return input.Errorf("the arena %s shows no map, so there is nothing to animate", t.Arena)
	}
	step := t.ticksPerFrame()
	speed := 1 + (clip.Last-clip.First)/step/maxFrames
	stride := step * speed
	var ticks []int
	for tick := clip.First; tick < clip.Last; tick += stride {
		ticks = append(ticks, tick)
	}
	ticks = append(ticks, clip.Last)
	s, err := t.newScene(stride, speed)
	if err != nil {
		return err
	}
	colours := newQuantiser(s, ticks)
	delay := max(minDelay, min(maxDelay, int(toFixed(float64(step)*t.tickSeconds()/t.playbackSpeed(), hundredths))))
	animation := gifStream{to: w, config: image.Config{ColorModel: colours.palette, Width: s.Rect.Dx(), Height: s.Rect.Dy()}, loops: len(ticks) > 1}
	before, frame := image.NewRGBA(s.Rect), image.NewPaletted(s.Rect, colours.palette)
	for _, tick := range ticks {
		if err := ctx.Err(); err != nil {
			return err
		}
		if tick == clip.Last {
			delay = closingDelay
		}
		s.draw(tick)
		if err := animation.add(colours.deltaFrame(frame, before, s.RGBA), delay); err != nil {
			return err
		}
		copy(before.Pix, s.Pix)
	}
	return animation.end()
}

// ticksPerFrame is above 1 for an outside game that sends frames faster than a GIF can show them.
func (t *Trace) ticksPerFrame() int {
	if !t.Outside {
		return 1
	}
	const slack = 0.01 // times are rounded
	return max(1, int(math.Ceil(float64(minDelay)/hundredths/t.tickSeconds()-slack)))
}

// tickSeconds is the mean length of a tick, or a tenth of a second where the arena keeps no time.
func (t *Trace) tickSeconds() float64 {
	return cmp.Or(t.Seconds(t.LastTick)/float64(max(1, t.LastTick)), 0.1)
}

// A quantiser maps colours to a GIF's palette, and caches the nearest entry to each.
type quantiser struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
}

// newQuantiser uses the popularity algorithm: the palette is the commonest colours of a few
// sample frames. A run of equal pixels counts once, so that large flat areas do not dominate.
func newQuantiser(s *scene, ticks []int) *quantiser {
	const samples, entries = 12, 256
	counts := map[color.RGBA]int{}
	for i := 0; i < len(ticks); i += 1 + len(ticks)/samples {
		s.draw(ticks[i])
		for at := 0; at < len(s.Pix); at += 4 {
			if c := colourAt(s.Pix, at); at == 0 || c != colourAt(s.Pix, at-4) {
				counts[c]++
			}
		}
	}
	for _, c := range s.reservedColours() {
		counts[color.RGBA(c)] = len(s.Pix)
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	k := &quantiser{palette: color.Palette{unchanged: color.RGBA{}}, nearest: map[color.RGBA]uint8{}}
	for _, c := range colours[:min(len(colours), entries-1)] {
		k.palette = append(k.palette, c)
	}
	return k
}

func colourAt(pixels []uint8, at int) color.RGBA {
	return color.RGBA{R: pixels[at], G: pixels[at+1], B: pixels[at+2], A: pixels[at+3]}
}

// deltaFrame returns the smallest rectangle that holds every changed pixel. The rest of it is transparent.
// It is a part of frame, which is overwritten.
func (k *quantiser) deltaFrame(frame *image.Paletted, before, after *image.RGBA) *image.Paletted {
	clear(frame.Pix)
	var changed image.Rectangle
	for i := range frame.Pix {
		c := colourAt(after.Pix, 4*i)
		if c == colourAt(before.Pix, 4*i) {
			continue
		}
		entry, known := k.nearest[c]
		if !known {
			entry = uint8(1 + k.palette[1:].Index(c))
			k.nearest[c] = entry
		}
		x, y := i%frame.Stride, i/frame.Stride
		frame.Pix[i] = entry
		changed = changed.Union(image.Rect(x, y, x+1, y+1))
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return frame.SubImage(changed).(*image.Paletted)
}
