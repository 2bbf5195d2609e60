package fps

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A soldier chooses its places from where it believes the player to be.

// shelters reports whether a cell has cover for the soldier, with no ally crouching in it.
func (g *game) shelters(cell grid.Cell, s *soldier) bool {
	return g.Board.Covered(cell, s.PlayerAt) &&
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

// flankingPlace looks a quarter turn round the player, on a random side first,
// for a clear shot. Failing that, it goes straight for the player.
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
