package fps

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/grid"
	"github.com/npc-emotion-lab/genie/internal/random"
)

// A soldier chooses its places from where it believes the player to be.

// shelters reports whether a cell has cover for the soldier, with no ally crouching in it.
func (g *game) shelters(cell grid.Cell, s *soldier) bool {
	return g.board.Covered(cell, s.playerAt) &&
		!slices.ContainsFunc(g.active, func(ally *soldier) bool { return ally.At == cell && ally.crouched && ally != s })
}

// nearestCover returns the soldier's own cell if there is none in reach.
func (g *game) nearestCover(s *soldier) grid.Cell {
	for cell := range g.nav.Around(s.At, s.rules.Tactics.CoverReach) {
		if g.shelters(cell, s) {
			return cell
		}
	}
	return s.At
}

// flankingPlace looks a quarter turn round the player, on a random side first,
// for a clear shot. Failing that, it goes straight for the player.
func (g *game) flankingPlace(s *soldier) grid.Cell {
	centre, bearing := g.board.Point(s.playerAt), g.board.Offset(s.playerAt, s.At)
	length := max(1, g.board.Distance(s.playerAt, s.At))
	side := 1 - 2*g.luck.Intn(2)
	for radius := min(s.rules.Tactics.FlankDistance, s.weapon.Range); radius >= 1; radius-- {
		across := grid.Point{X: int(float64(-bearing.Y) * radius / length), Y: int(float64(bearing.X) * radius / length)}
		for _, turn := range [...]int{side, -side} {
			cell := g.board.CellAt(grid.Point{X: centre.X + turn*across.X, Y: centre.Y + turn*across.Y})
			if cell != grid.Nowhere && g.board.Connected(cell, s.At) && g.board.Sees(s.playerAt, cell) && !g.board.Covered(s.playerAt, cell) {
				return cell
			}
		}
	}
	return s.playerAt
}

// hidingPlace weighs a few places in the zone, as one does in a hurry: unseen
// ones first, then those that it is surest to reach before the player.
func (g *game) hidingPlace(s *soldier) grid.Cell {
	const glances = 8
	best, bestLead, bestHidden := grid.Nowhere, 0.0, false
	for range glances {
		cell := random.Pick(&g.luck, g.zone.Cells)
		lead := g.board.Distance(s.playerAt, cell) - g.board.Distance(s.At, cell)
		hidden := lead > 0 && !g.board.Sees(s.playerAt, cell)
		if best == grid.Nowhere || hidden && !bestHidden || hidden == bestHidden && lead > bestLead {
			best, bestLead, bestHidden = cell, lead, hidden
		}
	}
	return best
}
