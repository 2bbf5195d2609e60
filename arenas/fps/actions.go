package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/grid"
	"github.com/npc-emotion-lab/genie/internal/random"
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
	actionIdle:       sim.Action("idle", "stand still"),
	actionPatrol:     sim.Action("patrol", "stroll from place to place in its zone"),
	actionPickUp:     sim.Action("pick_up", "fetch the nearest better weapon in sight"),
	actionResupply:   sim.Action("resupply", "go to a container and refill its gun"),
	actionSurrender:  sim.Action("surrender", "give up and leave the fight for good, if the player is in sight; otherwise stand still"),
	actionSearch:     sim.Action("search", "go to where the player last was, then through its zone"),
	actionAttack:     sim.Action("attack", "stand and fire, first walking into range if need be"),
	actionPress:      sim.Action("press", "walk at the player, firing fast and wide"),
	actionCharge:     sim.Action("charge", "sprint at the player, firing on the way"),
	actionFlank:      sim.Action("flank", "run silently to the player's side, firing once there or unwatched"),
	actionTakeCover:  sim.Action("take_cover", "run to the nearest cover, crouch, and fire slowly"),
	actionGiveGround: sim.Action("give_ground", "back away within its zone, firing"),
	actionFlee:       sim.Action("flee", "run out of the player's sight within its zone, and hide"),
}

func (g *game) act(s *soldier, action int) {
	if action != s.action {
		s.action, s.since = action, g.now
		s.setGoal(grid.Nowhere)
	}
	s.moving, s.crouched = false, false
	if action >= actionSearch && !s.alert() {
		return
	}
	tactics := &s.rules.Tactics
	switch action {
	case actionPatrol:
		g.wander(s, tactics.Stroll)
	case actionPickUp:
		g.pickUp(s)
	case actionResupply:
		g.resupply(s)
	case actionSurrender:
		if s.seesPlayer {
			s.Did(eventSurrender)
			g.fall(s)
		}
	case actionSearch:
		g.search(s, 1)
	case actionAttack:
		g.closeIn(s, s.weapon.Range, 1)
		g.fire(s, 1, 1)
	case actionPress:
		g.closeIn(s, min(tactics.Close, s.weapon.Range), 1)
		g.fire(s, tactics.PressRate, tactics.PressAim)
	case actionCharge:
		g.closeIn(s, min(tactics.Close, s.weapon.Range), tactics.Sprint)
		g.fire(s, 1, 1)
	case actionFlank:
		g.flank(s)
	case actionTakeCover:
		g.takeCover(s)
	case actionGiveGround:
		g.step(s, g.board.Away(s.At, s.playerAt, g.zone.Holds), tactics.Backpedal)
		g.fire(s, 1, 1)
	case actionFlee:
		g.flee(s)
	}
}

func (s *soldier) setGoal(goal grid.Cell) { s.goal, s.plannedOn, s.arrived = goal, s.playerAt, 0 }

func (g *game) step(s *soldier, d grid.Direction, pace float64) {
	s.moving = d != grid.Directions && s.rules.Speed > 0
	if s.Walk(g.board, d, s.rules.Speed*pace*sim.TickSeconds) {
		s.supplies.known = false
		if s.action != actionFlank {
			g.soldierNoise(s, g.rules.Noise.Footsteps)
		}
	}
}

// goTo reports whether the soldier is at its goal, and otherwise moves it nearer.
func (g *game) goTo(s *soldier, pace float64) bool {
	if s.At == s.goal {
		s.arrived++
		return true
	}
	g.step(s, s.Toward(g.nav, s.goal), pace)
	return false
}

func (g *game) wander(s *soldier, pace float64) {
	if s.goal == grid.Nowhere || s.arrived > s.rules.Tactics.Pause {
		s.setGoal(random.Pick(&g.luck, g.zone.Cells))
	}
	g.goTo(s, pace)
}

func (g *game) search(s *soldier, pace float64) {
	if s.goal == grid.Nowhere || s.plannedOn != s.playerAt {
		s.setGoal(s.playerAt)
	}
	g.wander(s, pace)
}

func (g *game) closeIn(s *soldier, within, pace float64) {
	if !s.seesPlayer || float64(g.board.SquaredDistance(s.At, s.playerAt)) > within*within {
		g.search(s, pace)
	}
}

func (g *game) pickUp(s *soldier) {
	if s.supplies.loot < 0 {
		return
	}
	if s.goal = g.loot[s.supplies.loot].at; g.goTo(s, 1) {
		g.takeLoot(s, s.supplies.loot)
	}
}

func (g *game) resupply(s *soldier) {
	if s.goal == grid.Nowhere {
		s.setGoal(s.supplies.ammo)
	}
	if s.goal != grid.Nowhere && g.goTo(s, 1) && s.arrived > s.rules.Tactics.Resupply && s.load() < 1 {
		s.arm(s.gun, 1)
		s.Did(eventResupply)
		s.arrived = 0
	}
}

func (g *game) flank(s *soldier) {
	tactics := &s.rules.Tactics
	unwatched := s.seesPlayer && !g.inView(s.At)
	exposed := s.arrived > tactics.FlankHold && !unwatched
	outOfDate := s.arrived > 0 && !g.canHit(s) && s.plannedOn != s.playerAt
	if s.goal == grid.Nowhere || exposed || outOfDate {
		s.setGoal(g.flankingPlace(s))
	}
	if g.goTo(s, tactics.Sprint) || unwatched || s.weapon.melee() {
		g.fire(s, 1, 1)
	}
}

func (g *game) takeCover(s *soldier) {
	tactics := &s.rules.Tactics
	if !g.shelters(s.At, s) {
		// A goal that is no shelter is kept while the player stays put: there was none better.
		if s.goal == grid.Nowhere || !g.shelters(s.goal, s) && (s.plannedOn != s.playerAt || s.arrived == 0) {
			s.setGoal(g.nearestCover(s))
		}
		if !g.goTo(s, tactics.Sprint) {
			return
		}
	}
	if s.crouched = g.board.Covered(s.At, s.playerAt); s.crouched {
		s.Record(eventCoverTime, sim.TickSeconds, s.Actor)
		s.recover()
	}
	g.fire(s, tactics.CoverRate, 1)
}

func (g *game) flee(s *soldier) {
	if s.goal == grid.Nowhere || s.seesPlayer && s.arrived > 0 {
		s.setGoal(g.hidingPlace(s))
	}
	if g.goTo(s, s.rules.Tactics.Sprint) && !s.seesPlayer {
		s.recover()
	}
}

func (s *soldier) recover() {
	if s.underFire == 0 {
		s.health = min(s.rules.Health, s.health+float64(s.rules.Recovery*sim.TickSeconds))
	}
}
