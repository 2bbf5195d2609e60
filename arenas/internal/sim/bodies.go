package sim

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Solid bodies use local avoidance. Paths ignore bodies, so they stay cached, and a walker whose next cell
// is taken steps round it. Where there is no room, the two change places, so a corridor never jams.

// Movement is the rules for getting about that the combat arenas share.
type Movement struct {
	SolidBodies  int   `rule:"solid_bodies" range:"0 1" unit:"flag" about:"1 if no two who are standing may share a cell; they step round each other, or change places"`
	TurnBackWait Ticks `rule:"turn_back_wait" range:"0 60" unit:"s" about:"the wait before someone who has just turned back may turn back again, which stops hopping between two cells"`
}

const (
	// pushTime is how long the player must press against an NPC to change places with it.
	pushTime = 1 * TicksPerSecond
	// giveWayTime is how long an NPC that gave up its cell leaves others theirs, so that two do not trade one for ever.
	giveWayTime = 5 * TicksPerSecond
	// besideReach takes in the eight cells around.
	besideReach = 1.5
)

// bodies is who stands where. Unless bodies are solid, it is not kept up.
type bodies struct {
	solid     bool
	occupants []*NPC // by cell
	player    *grid.Walker

	blocker                 *NPC // whom the player last pressed against
	pressedSince, pressedAt Ticks
}

// SetMovement applies the rules to the episode that has just begun.
func (w *World) SetMovement(rules Movement, player *grid.Walker) {
	w.turnBackWait = rules.TurnBackWait
	w.bodies = bodies{solid: rules.SolidBodies == 1, occupants: w.bodies.occupants[:0], player: player}
	if b, cells := &w.bodies, w.Board.Cells(); b.solid {
		b.occupants = slices.Grow(b.occupants, cells)[:cells]
		clear(b.occupants)
	}
}

// IsFree reports whether no solid body stands in a cell.
func (w *World) IsFree(cell grid.Cell) bool {
	b := &w.bodies
	return !b.solid || b.occupants[cell] == nil && cell != b.player.At
}

// occupant returns the solid NPC in a cell, or nil.
func (w *World) occupant(cell grid.Cell) *NPC {
	if !w.bodies.solid || cell == grid.Nowhere {
		return nil
	}
	return w.bodies.occupants[cell]
}

// Occupy makes the NPC solid, in its cell or else the nearest free one. It must be at its final address.
func (n *NPC) Occupy() {
	w := n.world
	if !w.bodies.solid {
		return
	}
	for cell := range w.Nav.Around(n.At, math.Inf(1)) {
		if w.IsFree(cell) {
			n.putAt(cell)
			return
		}
	}
}

// Vacate lets others into the NPC's cell.
func (n *NPC) Vacate() {
	if n.world.occupant(n.At) == n {
		n.world.bodies.occupants[n.At] = nil
	}
}

func (n *NPC) putAt(cell grid.Cell) {
	n.Walker = grid.Walker{At: cell, Heading: n.Heading}
	n.world.bodies.occupants[cell] = n
}

// enterFrom records the NPC's step, and moves whoever stood in its new cell to its old one.
func (n *NPC) enterFrom(from grid.Cell) {
	w := n.world
	n.queued = 0
	w.bodies.occupants[from] = nil
	if other := w.occupant(n.At); other != nil {
		other.giveWay(from)
	}
	w.bodies.occupants[n.At] = n
}

// giveWay moves the NPC to the cell that another has just left for its own.
func (n *NPC) giveWay(to grid.Cell) {
	w := n.world
	n.Vacate()
	n.queued = 0
	n.Heading = w.Board.Offset(n.At, to).Direction(n.Heading)
	n.putAt(to)
	n.givesWayUntil, n.turnsBackAt = w.Now+giveWayTime, w.Now+w.turnBackWait
}

// wayRound returns a free step near to a blocked one, or Directions. From there the path must be free too,
// and must not lead back, or a walker would mill about behind a crowd.
func (w *World) wayRound(from grid.Cell, blocked grid.Direction, goal grid.Cell) grid.Direction {
	for _, turn := range [...]int{1, -1, 2, -2} {
		d := blocked.Turned(turn)
		side := w.Board.Neighbour(from, d)
		if side == grid.Nowhere || !w.IsFree(side) {
			continue
		}
		onward := w.Nav.Toward(side, goal)
		if onward == grid.Directions || onward.Opposes(d) {
			continue
		}
		if next := w.Board.Neighbour(side, onward); next == goal || w.IsFree(next) {
			return d
		}
	}
	return grid.Directions
}

// wayPast returns the step that the NPC takes when a body is in its way: round it, through it, or none.
func (n *NPC) wayPast(blocked grid.Direction, goal grid.Cell) grid.Direction {
	w := n.world
	if d := w.wayRound(n.At, blocked, goal); d != grid.Directions {
		return d
	}
	if n.mayChangePlaces(w.occupant(n.wants)) {
		return blocked
	}
	n.queued++
	return grid.Directions
}

// mayChangePlaces reports whether an ally gives way: one that comes head on, or that stands still and is not at
// the player's side. After a long wait any does, so a queue takes turns. Nil is the player, who never does.
func (n *NPC) mayChangePlaces(ally *NPC) bool {
	w := n.world
	if ally == nil {
		return false
	}
	if ally.wants == n.At || n.queued >= giveWayTime {
		return true
	}
	return ally.wants == grid.Nowhere && w.Now >= n.givesWayUntil && !w.Within(ally.At, w.bodies.player.At, besideReach)
}

// WalkPlayer is [grid.Walker.Walk] for the scripted player. It steps round an NPC that is not on its goal,
// and otherwise pushes past. If the goal is Nowhere, it does neither.
func (w *World) WalkPlayer(d grid.Direction, goal grid.Cell, effort float64) (stepped bool) {
	player := w.bodies.player
	if !w.bodies.solid || d == grid.Directions {
		return player.Walk(w.Board, d, effort)
	}
	if other := w.occupant(w.Board.Neighbour(player.At, d)); other != nil {
		if goal == grid.Nowhere {
			return false
		}
		if round := w.wayRound(player.At, d, goal); round != grid.Directions && other.At != goal {
			d = round
		} else if !w.press(other) {
			return false
		}
	}
	return w.walkThrough(player, d, effort)
}

// press has the player push an NPC for a tick, and reports whether it has pushed long enough to pass.
func (w *World) press(n *NPC) bool {
	b := &w.bodies
	if b.blocker == nil || w.Now > b.pressedAt+1 {
		b.pressedSince = w.Now
	}
	b.blocker, b.pressedAt = n, w.Now
	return w.Now-b.pressedSince >= pushTime
}

// walkThrough walks the player, who changes places with any NPC in the cell that it enters.
func (w *World) walkThrough(player *grid.Walker, d grid.Direction, effort float64) (stepped bool) {
	from := player.At
	if !player.Walk(w.Board, d, effort) {
		return false
	}
	if other := w.occupant(player.At); other != nil {
		other.giveWay(from)
		w.bodies.pressedSince = w.Now
	}
	return true
}

// Blocker returns the NPC that the player has pressed against in this tick, or nil.
func (w *World) Blocker() *NPC {
	if w.bodies.pressedAt != w.Now {
		return nil
	}
	return w.bodies.blocker
}
