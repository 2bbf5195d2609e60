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

// Step walks one way.
func (n *NPC) Step(d grid.Direction, pace float64) {
	n.Moving = d != grid.Directions && n.Speed*pace > 0
	n.Stepped = n.Walk(n.world.Board, d, n.Speed*pace*TickSeconds)
}

// GoTo reports whether the NPC is at its goal, and otherwise moves it nearer.
func (n *NPC) GoTo(pace float64) (there bool) {
	if n.At == n.Goal {
		n.Arrived++
		return true
	}
	n.Step(n.Toward(n.world.Nav, n.Goal), pace)
	return false
}

// Approach reports whether a cell is in sight and within reach, and otherwise moves toward it.
func (n *NPC) Approach(cell grid.Cell, reach, pace float64) (there bool) {
	if n.world.InSight(cell, n.At, reach) {
		return true
	}
	n.Step(n.Toward(n.world.Nav, cell), pace)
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

// BackAway steps away from the player, but not out of the zone.
func (n *NPC) BackAway(pace float64) {
	n.Step(n.world.Board.Away(n.At, n.PlayerAt, n.Zone.Contains), pace)
}

// Flee runs for a place in the zone that the player cannot see, and reports
// whether the NPC is hiding there.
func (n *NPC) Flee(pace float64) (hidden bool) {
	if n.Goal == grid.Nowhere || n.SeesPlayer && n.Arrived > 0 {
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
