package stealth

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// chooseStep returns the next step of the player's action, or Directions to wait.
func (g *game) chooseStep() grid.Direction {
	p := &g.player
	action := p.chosen
	if action == sim.Script || action == playerUseTorch || action == playerStalk && g.quarry() == nil {
		action = g.scriptedAction()
	}
	switch action {
	case playerWait:
		return grid.Directions
	case playerEscape:
		return g.escape()
	case playerStalk:
		return g.Nav.Toward(p.At, g.quarry().note.at)
	case playerBackOff:
		if n := g.nearestNoted(); n != nil {
			return g.AwayFrom(p.At, n.note.at)
		}
	case playerSneak:
		if !g.clearAhead() && g.RNG.Chance(p.care) {
			return g.detour.find(g)
		}
	}
	return p.Toward(g.Nav, g.layout.sites[p.site].at)
}

// quarry returns a guard that the player wants to stun and can creep up on, or nil.
func (g *game) quarry() *guard {
	p := &g.player
	for _, n := range g.guards {
		if g.wantsToStun(n) && g.remembers(n) && n.note.at != p.At && g.Within(p.At, n.note.at, p.rules.Stalk) && g.hasBackTurned(n) {
			return n
		}
	}
	return nil
}

// nearestNoted returns the guard that the player believes to be nearest, or nil.
func (g *game) nearestNoted() (nearest *guard) {
	at := g.player.At
	for _, n := range g.guards {
		if g.remembers(n) && (nearest == nil || g.Board.SquaredDistance(at, n.note.at) < g.Board.SquaredDistance(at, nearest.note.at)) {
			nearest = n
		}
	}
	return nearest
}

// clearAhead reports whether the next few steps of the shortest way are unwatched.
func (g *game) clearAhead() bool {
	const steps = 3
	at, goal := g.player.At, g.layout.sites[g.player.site].at
	for n := 0; n < steps && at != goal; n++ {
		at = g.Board.Neighbour(at, g.Nav.Toward(at, goal))
		if g.watched(at) {
			return false
		}
	}
	return true
}

// watched reports whether the player believes that a guard would see it in a cell.
// It takes every guard for an ordinary one.
func (g *game) watched(cell grid.Cell) bool {
	margin := g.player.rules.Margin
	for _, n := range g.guards {
		if !g.remembers(n) {
			continue
		}
		note := &n.note
		if !g.InSight(note.at, cell, g.rules.sightOf(g.rules.Sight, float64(g.layout.light[cell]))+margin) {
			continue
		}
		if note.facing == grid.Directions || g.Within(note.at, cell, margin) || note.facing.Offset().Faces(g.Board.Offset(note.at, cell), g.rules.View) {
			return true
		}
	}
	return false
}

// escape takes a greedy step down a potential field: the walk left to the site, plus a
// repulsion from each known guard. Having turned back once, the player does not do so again at once, which
// takes it out of a local minimum.
func (g *game) escape() grid.Direction {
	p := &g.player
	best, least := grid.Directions, math.Inf(1)
	for d := range grid.Directions {
		cell := g.Board.Neighbour(p.At, d)
		if cell == grid.Nowhere || !g.IsFree(cell) || g.Now < p.turnsBackAt && d.Opposes(p.Heading) {
			continue
		}
		cost := float64(g.layout.sites[p.site].walk[cell])
		for _, n := range g.guards {
			if g.remembers(n) {
				cost += p.rules.Fear / (1 + g.Board.Distance(cell, n.note.at))
			}
		}
		if cost < least {
			best, least = d, cost
		}
	}
	return best
}

// A detour is a bounded breadth-first search for a route that no known guard watches. It keeps
// its buffers between searches.
type detour struct {
	queue  []detourStep
	queued []bool // by cell
}

type detourStep struct {
	cell    grid.Cell
	first   grid.Direction // the step from the player that leads here
	watched bool
}

// find returns the first step toward the unwatched cell that is nearest the
// site. From a watched cell it may cross others to get there.
func (d *detour) find(g *game) grid.Direction {
	const lookAhead = 70 // cells
	if len(d.queued) < g.Board.Cells() {
		d.queued = make([]bool, g.Board.Cells())
	}
	at, walk := g.player.At, g.layout.sites[g.player.site].walk
	d.queue, d.queued[at] = append(d.queue[:0], detourStep{at, grid.Directions, g.watched(at)}), true
	best, least := grid.Directions, float32(infiniteWalk)
	for i := 0; i < len(d.queue); i++ {
		step := d.queue[i]
		if !step.watched && walk[step.cell] < least {
			best, least = step.first, walk[step.cell]
		}
		if step.watched && least < infiniteWalk || len(d.queue) >= lookAhead {
			continue
		}
		for direction := range grid.Directions {
			next := g.Board.Neighbour(step.cell, direction)
			if next == grid.Nowhere || d.queued[next] {
				continue
			}
			first := step.first
			if i == 0 {
				first = direction
			}
			d.queue, d.queued[next] = append(d.queue, detourStep{next, first, g.watched(next)}), true
		}
	}
	for _, step := range d.queue {
		d.queued[step.cell] = false
	}
	return best
}
