package replay

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// Sizes in pixels.
const (
	mapWidth, mapHeight = 800, 560 // at most; a larger level is shown around the player
	minWidth            = 420
	minScale, maxScale  = 8, 16 // of a cell
	lineHeight, margin  = 22, 8
)

// These follow the light colours of viewer.css.
var (
	terrainColours = [...]color.NRGBA{
		grid.Wall: {0x73, 0x7d, 0x8c, 0xff}, grid.Floor: {0xfd, 0xfc, 0xf8, 0xff}, grid.Crate: {0xcd, 0xb4, 0x8c, 0xff},
		grid.Water: {0xb5, 0xd7, 0xee, 0xff}, grid.Passage: {0xbf, 0xe0, 0xcd, 0xff},
	}
	nightColour  = color.NRGBA{0xaa, 0xb2, 0xc4, 0xff}
	darkColour   = color.NRGBA{0x1c, 0x2a, 0x5e, 0xff}
	coneColour   = color.NRGBA{0xf0, 0xb4, 0x00, 0xff}
	dangerColour = color.NRGBA{0xd1, 0x24, 0x2f, 0xff}
	goldColour   = color.NRGBA{0x8f, 0x64, 0x00, 0xff}
)

// The entries of the legend that are no emotion.
const playerLabel, emotionsLabel, calmLabel = "player", "Strongest emotion:", "calm"

// A scene draws the frames of a GIF.
type scene struct {
	*Trace
	canvas
	board      *grid.Board
	light      []uint8 // in hundredths
	colours    map[string]color.NRGBA
	stride     int     // ticks to a frame
	speed      int     // as a multiple of the usual
	tickLength float64 // in seconds

	scale      int
	window     image.Rectangle // the part of the picture that shows the level
	corner     image.Point     // the pixel of the level's top left corner
	background []uint8         // all that stays the same until the corner moves, or night comes or goes
	night      bool
	tick       int
	taken      []image.Rectangle // by people and labels
}

func (t *Trace) newScene(stride, speed int) (*scene, error) {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 12, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	level := &grid.Level{Width: len(t.Rows[0]), Height: len(t.Rows)}
	level.Terrain = make([]grid.Terrain, 0, level.Width*level.Height)
	for _, letter := range strings.Join(t.Rows, "") {
		level.Terrain = append(level.Terrain, grid.Terrain(max(0, strings.IndexRune(terrainLetters, letter))))
	}
	s := &scene{Trace: t, canvas: canvas{face: face}, board: grid.NewSightBoard(level), colours: t.colours(), stride: stride, speed: speed, tickLength: t.tickSeconds()}
	if len(t.Light) > 0 {
		s.light = valuesAs[uint8](t.Light, len(level.Terrain))
	}
	s.scale = max(minScale, min(maxScale, mapWidth/level.Width, mapHeight/level.Height))
	s.window = image.Rect(0, lineHeight, max(minWidth, min(mapWidth, s.scale*level.Width)), lineHeight+min(mapHeight, s.scale*level.Height))
	keys := append([]image.Point{s.window.Max}, s.layOutLegend()...)
	height := keys[len(keys)-1].Y + lineHeight/2
	if len(t.Log) > 0 {
		height += lineHeight
	}
	s.RGBA = image.NewRGBA(image.Rect(0, 0, s.window.Dx(), height))
	return s, nil
}

// reservedColours are those that the palette must hold exactly, however rare.
func (s *scene) reservedColours() []color.NRGBA {
	colours := append([]color.NRGBA{figure.White, figure.Ink, figure.Grey, figure.Blue, figure.Green, dangerColour, goldColour}, terrainColours[:]...)
	for _, name := range s.legendEmotions() {
		colours = append(colours, s.colours[name])
	}
	return colours
}

func (s *scene) legendLabels() []string {
	var names []string
	if s.hasPlayer() {
		names = append(names, playerLabel)
	}
	if len(s.legendEmotions()) > 0 {
		names = append(append(names, emotionsLabel), s.legendEmotions()...)
	}
	if len(s.Signed) > 0 {
		names = append(names, calmLabel)
	}
	return names
}

// layOutLegend wraps the legend under the level.
func (s *scene) layOutLegend() (positions []image.Point) {
	at := image.Pt(margin, s.window.Max.Y+lineHeight/2)
	for _, name := range s.legendLabels() {
		width := s.textWidth(name) + 3*margin
		if at.X > margin && at.X+width > s.window.Dx() {
			at = image.Pt(margin, at.Y+lineHeight)
		}
		positions = append(positions, at)
		at.X += width
	}
	return positions
}

func (s *scene) draw(tick int) {
	s.tick = tick
	if corner, night := s.scrollCorner(), s.Night.at(tick) > 0; s.background == nil || corner != s.corner || night != s.night {
		s.corner, s.night = corner, night
		s.drawBackground()
		s.background = slices.Clone(s.Pix)
	}
	copy(s.Pix, s.background)
	s.drawHeading()
	s.drawLog()
	s.clip = s.window
	s.drawActors()
}

// scrollCorner returns where the level's corner goes. It is a dead-zone camera: the view moves
// only when the player nears its edge, since a move changes every pixel and enlarges the GIF.
func (s *scene) scrollCorner() image.Point {
	focus := &s.Player
	for i := 0; i < len(s.NPCs) && focus.Presence.at(s.tick) == absent; i++ {
		focus = &s.NPCs[i].Body
	}
	along := func(corner, room, cells int, position float64) int {
		at := int(position) * s.scale
		if cells*s.scale <= room {
			return (room - cells*s.scale) / 2
		} else if s.background != nil && corner+at > room/5 && corner+at < room-room/5 {
			return corner
		}
		return max(room-cells*s.scale, min(0, room/2-at))
	}
	position, level := focus.position(s.tick), s.board.Level
	return image.Pt(along(s.corner.X, s.window.Dx(), level.Width, position.X), lineHeight+along(s.corner.Y-lineHeight, s.window.Dy(), level.Height, position.Y))
}

func (s *scene) cell(p grid.Point) image.Rectangle {
	return image.Rect(p.X*s.scale, p.Y*s.scale, (p.X+1)*s.scale, (p.Y+1)*s.scale).Add(s.corner)
}

func (s *scene) pixel(p arenas.Point) arenas.Point {
	return arenas.Point{X: float64(s.corner.X) + (p.X+0.5)*float64(s.scale), Y: float64(s.corner.Y) + (p.Y+0.5)*float64(s.scale)}
}

// lightAt returns the share of an NPC's sight that reaches a cell.
func (s *scene) lightAt(p grid.Point) float64 {
	if s.light == nil {
		return 1
	}
	return float64(s.light[p.Y*s.board.Level.Width+p.X]) / hundredths
}

func (s *scene) drawBackground() {
	s.clip = s.Rect
	s.box(s.Rect, figure.White, 1)
	for i, at := range s.layOutLegend() {
		name, dot := s.legendLabels()[i], arenas.Point{X: float64(at.X + 5), Y: float64(at.Y)}
		if i == 0 && s.hasPlayer() {
			s.diamond(dot, 6, figure.Ink)
		} else if name != emotionsLabel {
			s.disc(dot, 5, cmp.Or(s.colours[name], figure.Grey), 1)
		}
		s.text(at.X+14, at.Y, name, figure.Ink)
	}
	s.clip = s.window
	const shades = 8 // of night, which leaves room in the palette
	level := s.board.Level
	for i, terrain := range level.Terrain {
		p, colour := grid.Point{X: i % level.Width, Y: i / level.Width}, terrainColours[terrain]
		if terrain == grid.Floor {
			colour = figure.Blend(colour, nightColour, math.Round((1-s.lightAt(p))*shades)/shades)
		}
		if area := s.cell(p); area.Overlaps(s.window) {
			s.box(area, colour, 1)
			if terrain == grid.Floor && s.isInAPlace(p) {
				s.box(area, coneColour, 0.16)
			}
		}
	}
	if s.night {
		s.box(image.Rect(0, 0, level.Width*s.scale, level.Height*s.scale).Add(s.corner), darkColour, 0.35)
	}
}

// isInAPlace reports whether a cell lies in a named place, such as the market. It ignores
// places that appear later, since the background is seldom drawn again.
func (s *scene) isInAPlace(cell grid.Point) bool {
	return slices.ContainsFunc(s.Props, func(p prop) bool {
		return p.Radius > 0 && p.First == 0 && length(p.X-float64(cell.X), p.Y-float64(cell.Y)) <= p.Radius
	})
}

// drawLog writes the log's latest line under the legend.
func (s *scene) drawLog() {
	s.clip = s.Rect
	s.text(margin, s.Rect.Dy()-lineHeight/2, s.latestLine(s.tick), figure.Ink)
}

func (s *scene) drawHeading() {
	s.clip = s.Rect
	clock := cmp.Or(s.clock(s.tick), fmt.Sprintf("%.1f s", s.Seconds(s.tick)))
	if s.speed > 1 {
		clock = fmt.Sprintf("%s, at %d× speed", clock, s.speed)
	}
	if s.tick == s.LastTick {
		clock = strings.ReplaceAll(s.Outcome, "_", " ") + ", " + clock
	}
	clockStart := s.Rect.Dx() - margin - s.textWidth(clock)
	s.text(clockStart, lineHeight/2, clock, figure.Grey)
	s.clip.Max.X = clockStart - margin // a long title stops short of the clock
	s.text(margin, lineHeight/2, fmt.Sprintf("%s, seed %d", s.Arena, s.Seed), figure.Ink)
}
