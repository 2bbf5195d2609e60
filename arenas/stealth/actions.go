package stealth

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	actionIdle = iota
	actionDaydream
	actionPatrol
	actionLookAround
	actionCheckBehind
	actionWakeAlly
	// The rest need a clue.
	actionDropSearch
	actionInvestigate
	actionSearch
	actionChase
	actionConverge
	actionAmbush
	actionCallSupport
)

var actions = [...]arenas.Entry{
	actionIdle:        sim.Wait("idle", "stand still, facing the same way"),
	actionDaydream:    sim.Wait("daydream", "stand still, seeing and hearing little"),
	actionPatrol:      sim.Action("patrol", "walk to the next stop of its route, or keep watch at its post"),
	actionLookAround:  sim.Wait("look_around", "stand and turn slowly"),
	actionCheckBehind: sim.Wait("check_behind", "stop and face the way it came"),
	actionWakeAlly:    sim.Action("wake_ally", "go to the stunned guard that it found, and wake it"),
	actionDropSearch:  sim.Action("drop_search", "forget the clue"),
	actionInvestigate: sim.Action("investigate", "walk to the clue, and look around there"),
	actionSearch:      sim.Action("search", "walk from place to place near the clue"),
	actionChase:       sim.Action("chase", "run at the player, and make the catch"),
	actionConverge:    sim.Action("converge", "run to a place near the clue, to close the ring"),
	actionAmbush:      sim.Wait("ambush", "run to the key, treasure or exit nearest the clue, and watch there"),
	actionCallSupport: sim.Action("call_support", "back away while raising the alarm, once for each clue of its own, which gives every guard in reach the clue"),
}

func (g *game) act(n *guard) {
	if n.Action >= actionDropSearch && !n.Alert() {
		return
	}
	if g.isStartled(n) && n.Action >= actionInvestigate {
		n.facing = g.Board.Offset(n.At, n.PlayerAt).Direction(n.facing)
		return
	}
	run := n.rules.Tactics.Run
	switch n.Action {
	case actionPatrol:
		g.patrol(n)
	case actionLookAround:
		g.lookAround(n)
	case actionCheckBehind:
		if n.Since == g.Now {
			n.facing = n.facing.Turned(4)
		}
	case actionWakeAlly:
		g.wakeAlly(n)
	case actionDropSearch:
		n.forget()
	case actionInvestigate:
		g.goToClue(n, 1)
	case actionChase:
		g.goToClue(n, run)
	case actionSearch:
		g.goNearClue(n, 1, n.Arrived > n.rules.Tactics.Linger)
	case actionConverge:
		g.goNearClue(n, run, false)
	case actionAmbush:
		if n.Goal == grid.Nowhere {
			n.SetGoal(g.siteNearest(n.PlayerAt))
		}
		g.goAndWatch(n, run)
	case actionCallSupport:
		g.callSupport(n)
	}
	if n.Action >= actionInvestigate && n.Action != actionCallSupport {
		g.tryCatch(n)
	}
	if n.Stepped && g.Board.Hears(n.At, g.player.At, g.rules.Noise.Footsteps, g.rules.Noise.Muffled) {
		g.noteGuard(n, heardOnly)
	}
}

// walk moves a guard toward its goal. The guard faces where it goes or, on a hunt, the player
// in sight.
func (g *game) walk(n *guard, pace float64) (there bool) {
	there = n.GoTo(pace)
	if !there {
		n.facing = n.Toward(g.Nav, n.Goal)
		if n.facing == grid.Directions {
			n.facing = n.Heading
		}
	}
	if n.SeesPlayer && n.Action >= actionInvestigate {
		n.facing = g.Board.Offset(n.At, n.PlayerAt).Direction(n.facing)
	}
	return there
}

func (g *game) patrol(n *guard) {
	stops := n.station.stops
	if n.atStop {
		n.atStop, n.legSince = false, g.Now
		n.stop = (n.stop + 1) % len(stops)
	}
	n.Goal = stops[n.stop]
	if !g.walk(n, 1) {
		return
	}
	if len(stops) == 1 {
		n.facing = n.station.front
		if g.Now-n.legSince < n.rules.Tactics.Watch {
			return
		}
	}
	n.atStop, n.legSince = true, g.Now
	n.Did(eventCheckpoint)
}

func (g *game) lookAround(n *guard) {
	if (g.Now-n.Since+1)%n.rules.Tactics.Turn == 0 {
		n.facing = n.facing.Turned(1)
	}
}

func (g *game) goAndWatch(n *guard, pace float64) {
	if g.walk(n, pace) && !n.SeesPlayer {
		g.lookAround(n)
		if n.clue.truth == falseClue && !n.clue.spent {
			n.clue.spent = true
			n.Did(eventFalseAlarm)
		}
	}
}

func (g *game) goToClue(n *guard, pace float64) {
	if n.Goal != n.PlayerAt {
		n.SetGoal(n.PlayerAt)
	}
	g.goAndWatch(n, pace)
}

// goNearClue keeps its place while the clue stays within the search radius of it.
func (g *game) goNearClue(n *guard, pace float64, moveOn bool) {
	radius := n.rules.Tactics.SearchRadius
	if n.Goal == grid.Nowhere || moveOn || n.PlannedOn != n.PlayerAt && !g.Within(n.Goal, n.PlayerAt, float64(radius)) {
		n.SetGoal(g.placeNear(n.PlayerAt, radius))
	}
	g.goAndWatch(n, pace)
}

// placeNear finds a random cell in sight of the centre by rejection sampling. After a few
// tries it returns the centre.
func (g *game) placeNear(centre grid.Cell, radius int) grid.Cell {
	const tries = 6
	at := g.Board.Point(centre)
	for range tries {
		cell := g.Board.CellAt(grid.Point{X: at.X - radius + g.RNG.Intn(2*radius+1), Y: at.Y - radius + g.RNG.Intn(2*radius+1)})
		if cell != grid.Nowhere && g.Board.Connected(centre, cell) && g.InSight(centre, cell, float64(radius)) {
			return cell
		}
	}
	return centre
}

// siteNearest returns the site that is the shortest walk from a cell. It includes those that
// were robbed, as a guard does not know what has been taken.
func (g *game) siteNearest(cell grid.Cell) grid.Cell {
	return slices.MinFunc(g.layout.sites, func(a, b site) int { return cmp.Compare(a.walk[cell], b.walk[cell]) }).at
}

func (g *game) wakeAlly(n *guard) {
	if n.body == nil {
		return
	}
	if n.Goal != n.body.At {
		n.SetGoal(n.body.At)
	}
	if g.walk(n, n.rules.Tactics.Run) && n.Arrived > n.rules.Tactics.Wake && n.body.stunned {
		g.Show(sim.Cue{Kind: arenas.Aid, By: n.Actor, From: n.At, To: n.body.At, Text: "wakes"})
		g.wake(n.body)
		n.Did(eventWakeAlly)
	}
}

func (g *game) callSupport(n *guard) {
	tactics := &n.rules.Tactics
	n.Step(g.AwayFrom(n.At, n.PlayerAt), 1)
	n.facing = g.Board.Offset(n.At, n.PlayerAt).Direction(n.facing)
	if g.Now-n.Since < tactics.Call || g.Now-n.alarmAt <= tactics.Fresh || n.clue.spent {
		return
	}
	g.ShowSound(arenas.Alarm, n.Actor, n.At, g.rules.Noise.Alarm, "alarm")
	n.clue.spent = true
	if n.clue.truth == trueClue {
		n.Did(eventAlarm)
	} else {
		n.Did(eventFalseAlarm)
	}
	for _, ally := range g.guards {
		if ally.stunned || !g.Within(n.At, ally.At, g.rules.Noise.Alarm) {
			continue
		}
		ally.alarmAt = g.Now
		if ally != n && !ally.SeesPlayer {
			g.suspect(ally, n.PlayerAt, clue{strength: n.clue.strength, truth: n.clue.truth, spent: true, caller: n})
			if ally.clue.caller == n {
				ally.LastContact = n.LastContact // the clue is no younger for being passed on
			}
		}
	}
}
