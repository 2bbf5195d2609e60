package fps

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	actionIdle = iota
	actionPatrol
	actionPickUp
	actionResupply
	actionSurrender
	// The rest need to know where the player is.
	actionSearch
	actionAttack
	actionPress
	actionCharge
	actionFlank
	actionTakeCover
	actionGiveGround
	actionFlee
)

var actions = [...]arenas.Entry{
	actionIdle:       sim.Wait("idle", "stand still"),
	actionPatrol:     sim.Action("patrol", "stroll from place to place in its zone"),
	actionPickUp:     sim.Action("pick_up", "fetch the nearest better weapon in sight"),
	actionResupply:   sim.Action("resupply", "go to a container and refill its gun"),
	actionSurrender:  sim.Action("surrender", "give up and leave the fight for good, if the player is in sight; otherwise stand still"),
	actionSearch:     sim.Action("search", "go to where the player last was, then through its zone"),
	actionAttack:     sim.Action("attack", "stand and fire, first walking into range if need be"),
	actionPress:      sim.Action("press", "walk at the player, firing fast and wide"),
	actionCharge:     sim.Action("charge", "sprint at the player, firing on the way"),
	actionFlank:      sim.Action("flank", "run silently to the player's side, firing once there or unwatched"),
	actionTakeCover:  sim.Wait("take_cover", "run to the nearest cover, crouch, and fire slowly"),
	actionGiveGround: sim.Action("give_ground", "back away within its zone, firing"),
	actionFlee:       sim.Action("flee", "run out of the player's sight within its zone, and hide"),
}

func (g *game) act(s *soldier) {
	s.crouched = false
	if s.Action >= actionSearch && !s.Alert() {
		return
	}
	tactics := &s.rules.Tactics
	switch s.Action {
	case actionPatrol:
		s.Wander(tactics.Stroll)
	case actionPickUp:
		g.pickUp(s)
	case actionResupply:
		g.resupply(s)
	case actionSurrender:
		if s.SeesPlayer {
			s.Did(eventSurrender)
			g.Remark(s.Actor, s.At, "surrenders")
			g.fall(s, "surrendered")
		}
	case actionSearch:
		s.Search(1)
	case actionAttack:
		s.CloseIn(s.weapon.Range, 1)
		g.fire(s, 1, 1)
	case actionPress:
		s.CloseIn(min(tactics.Close, s.weapon.Range), 1)
		g.fire(s, tactics.PressRate, tactics.PressAim)
	case actionCharge:
		s.CloseIn(min(tactics.Close, s.weapon.Range), tactics.Sprint)
		g.fire(s, 1, 1)
	case actionFlank:
		g.flank(s)
	case actionTakeCover:
		g.takeCover(s)
	case actionGiveGround:
		s.BackAway(tactics.Backpedal)
		g.fire(s, 1, 1)
	case actionFlee:
		if s.Flee(tactics.Sprint) {
			s.regenerate()
		}
	}
	if s.Stepped {
		s.supplies.known = false
		if s.Action != actionFlank {
			g.soldierNoise(s, g.rules.Noise.Footsteps)
		}
	}
}

func (g *game) pickUp(s *soldier) {
	if s.supplies.loot < 0 {
		return
	}
	s.Goal = g.loot[s.supplies.loot].at
	if s.GoTo(1) {
		g.takeLoot(s, s.supplies.loot)
	}
}

func (g *game) resupply(s *soldier) {
	if s.Goal == grid.Nowhere {
		s.SetGoal(s.supplies.ammo)
	}
	if s.Goal != grid.Nowhere && s.GoTo(1) && s.Arrived > s.rules.Tactics.Resupply && s.load() < 1 {
		s.arm(s.gun, 1)
		s.Did(eventResupply)
		g.Remark(s.Actor, s.At, "resupplies")
		s.Arrived = 0
	}
}

// flank picks a new place if the player has turned to the soldier for too long, or has moved
// out of its reach.
func (g *game) flank(s *soldier) {
	tactics := &s.rules.Tactics
	unwatched := s.SeesPlayer && !g.inView(s.At)
	exposed := s.Arrived > tactics.FlankHold && !unwatched
	outOfDate := s.Arrived > 0 && !s.InReach(s.weapon.Range) && s.PlannedOn != s.PlayerAt
	if s.Goal == grid.Nowhere || exposed || outOfDate {
		s.SetGoal(g.flankingPlace(s))
	}
	if s.GoTo(tactics.Sprint) || unwatched || s.weapon.melee() {
		g.fire(s, 1, 1)
	}
}

func (g *game) takeCover(s *soldier) {
	tactics := &s.rules.Tactics
	if !g.shelters(s.At, s) {
		// A goal that is no shelter is kept while the player stays put: there was none better.
		if s.Goal == grid.Nowhere || !g.shelters(s.Goal, s) && (s.PlannedOn != s.PlayerAt || s.Arrived == 0) {
			s.SetGoal(g.nearestCover(s))
		}
		if !s.GoTo(tactics.Sprint) {
			return
		}
	}
	s.crouched = g.Board.Covered(s.At, s.PlayerAt)
	if s.crouched {
		s.Record(eventCoverTime, sim.TickSeconds, s.Actor)
		s.regenerate()
	}
	g.fire(s, tactics.CoverRate, 1)
}

// The functions below choose places. They go by where the soldier believes the player to be.

// shelters reports whether a cell has cover for the soldier, with no ally crouching in it, nor any solid body.
func (g *game) shelters(cell grid.Cell, s *soldier) bool {
	return g.Board.Covered(cell, s.PlayerAt) && (cell == s.At || g.IsFree(cell)) &&
		!slices.ContainsFunc(g.active, func(ally *soldier) bool { return ally.At == cell && ally.crouched && ally != s })
}

// nearestCover returns the soldier's own cell if there is none in reach.
func (g *game) nearestCover(s *soldier) grid.Cell {
	for cell := range g.Nav.Around(s.At, s.rules.Tactics.CoverReach) {
		if g.shelters(cell, s) {
			return cell
		}
	}
	return s.At
}

// flankingPlace looks for a cell with a clear shot, a quarter turn round the player from the
// soldier. It tries a random side first. Failing both, it returns the player's cell.
func (g *game) flankingPlace(s *soldier) grid.Cell {
	centre, bearing := g.Board.Point(s.PlayerAt), g.Board.Offset(s.PlayerAt, s.At)
	length := max(1, g.Board.Distance(s.PlayerAt, s.At))
	side := 1 - 2*g.RNG.Intn(2)
	for radius := min(s.rules.Tactics.FlankDistance, s.weapon.Range); radius >= 1; radius-- {
		across := grid.Point{X: int(float64(-bearing.Y) * radius / length), Y: int(float64(bearing.X) * radius / length)}
		for _, turn := range [...]int{side, -side} {
			cell := g.Board.CellAt(grid.Point{X: centre.X + turn*across.X, Y: centre.Y + turn*across.Y})
			if cell != grid.Nowhere && g.Board.Connected(cell, s.At) && g.Board.Sees(s.PlayerAt, cell) && !g.Board.Covered(s.PlayerAt, cell) {
				return cell
			}
		}
	}
	return s.PlayerAt
}
