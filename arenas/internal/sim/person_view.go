package sim

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// showPerson moves the player's body to where the person stands in its cell, and lets the person watch the
// part of the frame that the player perceives.
func (w *World) showPerson(f *arenas.Frame) {
	player := &f.Bodies[slices.IndexFunc(f.Bodies, func(b arenas.Body) bool { return b.Actor == arenas.ThePlayer })]
	p := perception{World: w, sees: player.Sees, view: grid.View{
		From: w.cellAt(player.At), Facing: nearestPoint(player.Facing), Edge: player.Edge, Reach: player.Sight,
	}}
	player.At.X += w.player.offset.X
	player.At.Y += w.player.offset.Y
	perceived := arenas.Frame{Time: f.Time, Ground: f.Ground, Night: f.Night, Bodies: []arenas.Body{*player}}
	for _, b := range f.Bodies {
		if b.Actor != arenas.ThePlayer && (slices.Contains(p.sees, b.Actor) || b.Down && p.shows(b.At)) {
			// What it sees and suspects, and how far it sees just now, stay its own.
			perceived.Bodies = append(perceived.Bodies, arenas.Body{
				Actor: b.Actor, At: b.At, Facing: b.Facing, Wounds: b.Wounds, State: b.State, Down: b.Down, Edge: b.Edge,
			})
		}
	}
	for _, prop := range f.Props {
		if prop.Goal || p.shows(prop.At) {
			perceived.Props = append(perceived.Props, prop)
		}
	}
	for _, cue := range f.Cues {
		if cue, ok := p.cue(cue); ok {
			perceived.Cues = append(perceived.Cues, cue)
		}
	}
	w.Person.Watch(&perceived)
}

// A perception is the player's, in one frame.
type perception struct {
	*World
	view grid.View
	sees []arenas.Actor
}

func (w *World) cellAt(at arenas.Point) grid.Cell { return w.Board.CellAt(nearestPoint(at)) }

func (p *perception) shows(at arenas.Point) bool { return p.view.Shows(p.Board, p.cellAt(at)) }

// cue returns what the player perceives of a cue, if anything.
func (p *perception) cue(cue arenas.Cue) (arenas.Cue, bool) {
	if cue.By == arenas.ThePlayer {
		return cue, true
	}
	isByOneSeen, isAtPlayer := slices.Contains(p.sees, cue.By), p.cellAt(cue.To) == p.view.From
	switch {
	case cue.Kind == arenas.Noise || cue.Kind == arenas.Alarm:
		if !isByOneSeen {
			cue.By = arenas.Nobody
		}
		return cue, p.Board.Hears(p.view.From, p.cellAt(cue.To), cue.Radius, p.frame.muffled)
	case isByOneSeen:
		return cue, isAtPlayer || p.shows(cue.To)
	case isAtPlayer && cue.Kind != arenas.Remark:
		// An attack from out of sight tells only the way that it came from.
		way := Vector(p.Board.Offset(p.view.From, p.cellAt(cue.From)).Direction(0).Offset())
		cue.By, cue.From = arenas.Nobody, arenas.Point{X: cue.To.X + way.X, Y: cue.To.Y + way.Y}
		return cue, true
	}
	return cue, false
}
