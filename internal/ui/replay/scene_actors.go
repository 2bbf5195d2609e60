package replay

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// How many frames each kind of cue stays visible.
var cueFrames = map[arenas.CueKind]int{arenas.Shot: 2, arenas.Blow: 2, arenas.Aid: 4, arenas.Noise: 2, arenas.Alarm: 6}

// An actor is the player or an NPC, as it is drawn.
type actor struct {
	*body
	colour color.NRGBA
}

// drawActors draws all that moves, from the bottom layer up.
func (s *scene) drawActors() {
	var actors []actor
	for i := range s.NPCs {
		actors = append(actors, actor{&s.NPCs[i].Body, cmp.Or(s.colours[s.strongestEmotion(&s.NPCs[i], s.tick)], figure.Grey)})
	}
	actors = append(actors, actor{&s.Player, figure.Ink})
	each := func(draw func(actor), presences ...int64) {
		for _, a := range actors {
			if slices.Contains(presences, a.Presence.at(s.tick)) {
				draw(a)
			}
		}
	}
	each(s.drawSight, calm, alert)
	s.drawProps()
	each(s.drawFallen, down)
	for _, c := range s.recentCues() {
		s.drawCue(c)
	}
	each(s.drawStanding, calm, alert)
	s.drawLabels(actors)
}

func (s *scene) bodyOf(who int) *body {
	if who == playerIndex {
		return &s.Player
	}
	return &s.NPCs[who].Body
}

func (s *scene) radius() float64 { return max(6, 0.6*float64(s.scale)) }

// drawSight shows an NPC's cone, and a line from it to whoever it sees. The
// player's cone is left out, as it would cover the level and swell the file. An outside game tells of no sight.
func (s *scene) drawSight(a actor) {
	if a.body == &s.Player || s.Outside {
		return
	}
	seen, colour := s.Sights[a.Sees.at(s.tick)], coneColour
	if len(seen) > 0 {
		colour = dangerColour
	}
	dots := dangerColour
	if !s.hasPlayer() { // being seen is no threat
		dots = figure.Ink
	}
	for _, p := range s.cone(a.body) {
		s.box(s.cell(p), colour, 0.28)
	}
	for _, who := range seen {
		const gap = 6 // pixels
		from, to := s.pixel(a.position(s.tick)), s.pixel(s.bodyOf(who).position(s.tick))
		for along, span := 0.0, length(to.X-from.X, to.Y-from.Y); along < span/2; along += gap {
			s.disc(lerp(from, to, along/span), 0.9, dots, 1)
		}
	}
}

// cone lists the cells that a body can see.
func (s *scene) cone(b *body) (cells []grid.Point) {
	position, level := b.position(s.tick), s.board.Level
	at := grid.Point{X: int(math.Round(position.X)), Y: int(math.Round(position.Y))}
	view := grid.View{From: s.board.CellAt(at), Facing: grid.Point{X: int(b.FacingX.at(s.tick)), Y: int(b.FacingY.at(s.tick))}, Edge: b.Edge.scaled(s.tick, hundredths)}
	if view.Edge <= -1 || view.From == grid.Nowhere {
		return nil
	}
	sight := b.Sight.scaled(s.tick, hundredths)
	for y := max(0, at.Y-int(sight)); y <= min(level.Height-1, at.Y+int(sight)); y++ {
		for x := max(0, at.X-int(sight)); x <= min(level.Width-1, at.X+int(sight)); x++ {
			p := grid.Point{X: x, Y: y}
			view.Reach = sight * s.lightAt(p)
			if cell := s.board.CellAt(p); cell != grid.Nowhere && view.Shows(s.board, cell) {
				cells = append(cells, p)
			}
		}
	}
	return cells
}

func (s *scene) drawProps() {
	for _, p := range s.Props {
		if s.tick < p.First || s.tick > p.Last || p.Radius > 0 {
			continue
		}
		centre := s.pixel(arenas.Point{X: p.X, Y: p.Y})
		s.box(image.Rect(-3, -3, 3, 3).Add(image.Pt(int(centre.X), int(centre.Y))), goldColour, 1)
		if p.Goal {
			s.ring(centre, s.radius()+1, 2, goldColour, 1)
		}
	}
}

func (s *scene) drawFallen(a actor) {
	centre, r := s.pixel(a.position(s.tick)), 0.6*s.radius()
	for _, side := range []float64{r, -r} {
		s.line(arenas.Point{X: centre.X - r, Y: centre.Y - side}, arenas.Point{X: centre.X + r, Y: centre.Y + side}, 2.5, a.colour, 1)
	}
}

func (s *scene) drawStanding(a actor) {
	centre, r := s.pixel(a.position(s.tick)), s.radius()
	if x, y := float64(a.FacingX.at(s.tick)), float64(a.FacingY.at(s.tick)); x != 0 || y != 0 {
		s.line(centre, lerp(centre, arenas.Point{X: centre.X + x, Y: centre.Y + y}, 1.5*r/length(x, y)), 2.5, figure.Ink, 1)
	}
	if a.body == &s.Player {
		s.diamond(centre, 1.25*r, figure.Ink)
		s.disc(centre, 0.3*r, figure.White, 1)
	} else {
		outline := figure.White
		if a.Presence.at(s.tick) == alert {
			outline = figure.Ink
		}
		s.disc(centre, r+0.7, outline, 1)
		s.disc(centre, r-0.7, a.colour, 1)
	}
	if wounds := a.Wounds.scaled(s.tick, hundredths); wounds > 0 {
		bar := image.Rect(int(centre.X-r), int(centre.Y-r-7), int(centre.X+r), int(centre.Y-r-4))
		s.box(bar, nightColour, 1)
		bar.Max.X -= int(wounds * float64(bar.Dx()))
		s.box(bar, figure.Green, 1)
	}
}

// recentCues bounds the cost of a frame, since an outside game may have thousands of shots in flight.
func (s *scene) recentCues() []cue {
	const most = 64
	if !s.Outside {
		return s.Cues
	}
	end := s.cuesBefore(s.tick + 1)
	return s.Cues[max(0, end-most):end]
}

// cuesBefore counts the cues of earlier ticks.
func (s *scene) cuesBefore(tick int) int {
	count, _ := slices.BinarySearchFunc(s.Cues, tick, func(c cue, tick int) int { return cmp.Compare(c.Tick, tick) })
	return count
}

func (s *scene) drawCue(c cue) {
	flight, age := int(min(maxTicks, math.Round(c.Flight/s.tickLength))), s.tick-c.Tick
	if age < 0 || age >= flight+cueFrames[c.Kind]*s.stride {
		return
	}
	from, to := s.pixel(arenas.Point{X: c.Line[0], Y: c.Line[1]}), s.pixel(arenas.Point{X: c.Line[2], Y: c.Line[3]})
	reach, colour := c.Radius*float64(s.scale), dangerColour
	if c.By != nil && *c.By == playerIndex {
		colour = figure.Blue
	}
	switch {
	case age < flight:
		s.line(lerp(from, to, float64(age)/float64(flight)), lerp(from, to, min(1, float64(age)/float64(flight)+0.15)), 3, colour, 1)
	case c.Kind == arenas.Noise:
		if c.Text != "" || !s.comesWithAttack(c) {
			s.ring(to, reach, 1, figure.Grey, 0.4)
		}
	case c.Kind == arenas.Alarm:
		s.ring(to, reach*float64(age/s.stride+1)/float64(cueFrames[c.Kind]), 2, dangerColour, 1)
	case c.Kind == arenas.Aid:
		s.line(from, to, 2, figure.Green, 1)
		s.ring(to, s.radius()+4, 2, figure.Green, 1)
	case flight > 0:
		s.disc(to, max(3, reach), colour, 0.4)
	case c.Missed:
		s.line(from, to, 1, colour, 0.6)
	default:
		s.line(from, to, 2.2, colour, 1)
		s.disc(to, s.radius()+5, colour, 0.4)
	}
}

// comesWithAttack reports whether a noise is that of a shot or a blow. Those get no ring, as it would flicker.
func (s *scene) comesWithAttack(noise cue) bool {
	return slices.ContainsFunc(s.Cues[s.cuesBefore(noise.Tick):s.cuesBefore(noise.Tick+1)], func(c cue) bool {
		return (c.Kind == arenas.Shot || c.Kind == arenas.Blow) && c.By != nil && noise.By != nil && *c.By == *noise.By
	})
}
