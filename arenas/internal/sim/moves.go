package sim

import (
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Each move takes one tick, at a pace that multiplies the NPC's speed. Those
// that concern the player go by where the NPC believes the player to be.

// SetGoal gives the present action a place to go to.
func (n *NPC) SetGoal(goal grid.Cell) {
	n.Goal, n.PlannedOn = goal, n.PlayerAt
	n.Arrived = 0
}

// Step walks one way. If a solid NPC stands there, the two change places.
func (n *NPC) Step(d grid.Direction, pace float64) {
	w, from, heading := n.world, n.At, n.Heading
	n.Moving = d != grid.Directions && n.Speed*pace > 0
	n.Stepped = n.Walk(w.Board, d, n.Speed*pace*TickSeconds)
	if !n.Stepped {
		return
	}
	if d.Opposes(heading) {
		n.turnsBackAt = w.Now + w.turnBackWait
	}
	if w.bodies.solid {
		n.enterFrom(from)
	}
}

// stepToward follows the shortest path, with hysteresis: an NPC that has just turned back waits before it
// does so again. Otherwise a mind that tests a distance would have it hop to and fro across the threshold.
func (n *NPC) stepToward(goal grid.Cell, pace float64) {
	w := n.world
	d := n.Toward(w.Nav, goal)
	if w.bodies.solid && d != grid.Directions {
		n.wants = w.Board.Neighbour(n.At, d)
		if !w.IsFree(n.wants) {
			d = n.wayPast(d, goal)
		}
	}
	if w.Now < n.turnsBackAt && d.Opposes(n.Heading) {
		n.wants = grid.Nowhere
		return
	}
	n.Step(d, pace)
}

// isBesideTakenGoal reports whether the NPC is one step from its goal, and another body stands there.
func (n *NPC) isBesideTakenGoal() bool {
	w := n.world
	return !w.IsFree(n.Goal) && w.Board.Neighbour(n.At, n.Toward(w.Nav, n.Goal)) == n.Goal
}

// GoTo reports whether the NPC is at its goal, or as near as it can get, and otherwise moves it nearer.
func (n *NPC) GoTo(pace float64) (there bool) {
	if n.At == n.Goal || n.isBesideTakenGoal() {
		n.Arrived++
		return true
	}
	n.stepToward(n.Goal, pace)
	return false
}

// Approach reports whether a cell is in sight and within reach, and otherwise moves toward it.
func (n *NPC) Approach(cell grid.Cell, reach, pace float64) (there bool) {
	if n.world.InSight(cell, n.At, reach) {
		return true
	}
	n.stepToward(cell, pace)
	return false
}

// Wander goes from place to place in the NPC's zone.
func (n *NPC) Wander(pace float64) {
	if n.Goal == grid.Nowhere || n.Arrived > n.Pause {
		n.SetGoal(random.Pick(&n.world.RNG, n.Zone.Cells))
	}
	n.GoTo(pace)
}

// Search goes to where the player last was, and then wanders.
func (n *NPC) Search(pace float64) {
	if n.Goal == grid.Nowhere || n.PlannedOn != n.PlayerAt {
		n.SetGoal(n.PlayerAt)
	}
	n.Wander(pace)
}

// CloseIn searches until the player is in sight and within reach.
func (n *NPC) CloseIn(reach, pace float64) {
	if !n.SeesPlayer || !n.lineFrom(n.PlayerAt).within(reach) {
		n.Search(pace)
	}
}

// BackAway steps away from the player, but not out of the zone. One who has a limit on hiding, and is
// cornered out of sight, goes from one hiding place to another until it sees the player again.
func (n *NPC) BackAway(pace float64) {
	if n.SeesPlayer {
		n.Goal = grid.Nowhere
	}
	if n.Goal == grid.Nowhere {
		allowed := func(cell grid.Cell) bool { return n.Zone.Contains(cell) && n.world.IsFree(cell) }
		n.Step(n.world.Board.Away(n.At, n.PlayerAt, allowed), pace)
	}
	if n.HideTime > 0 && !n.Moving && !n.SeesPlayer {
		n.Flee(pace)
	}
}

// Flee runs for a place in the zone that the player cannot see, and reports
// whether the NPC is hiding there.
func (n *NPC) Flee(pace float64) (hidden bool) {
	if n.Since == n.world.Now {
		n.turnsBackAt = 0 // nothing delays the start of a flight
	}
	if n.Goal == grid.Nowhere || n.SeesPlayer && n.Arrived > 0 || n.HideTime > 0 && n.Arrived > n.HideTime {
		n.SetGoal(n.hidingPlace())
	}
	return n.GoTo(pace) && !n.SeesPlayer
}

// hidingPlace returns the best of a few random cells of the zone. It prefers those that the
// player cannot see, and then those to which the NPC has the greatest head start.
func (n *NPC) hidingPlace() grid.Cell {
	const samples = 8
	board := n.world.Board
	best, bestHeadStart, bestHidden := grid.Nowhere, 0.0, false
	for range samples {
		cell := random.Pick(&n.world.RNG, n.Zone.Cells)
		headStart := board.Distance(n.PlayerAt, cell) - board.Distance(n.At, cell)
		hidden := headStart > 0 && !board.Sees(n.PlayerAt, cell)
		if best == grid.Nowhere || hidden && !bestHidden || hidden == bestHidden && headStart > bestHeadStart {
			best, bestHeadStart, bestHidden = cell, headStart, hidden
		}
	}
	return best
}
