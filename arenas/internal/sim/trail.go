package sim

import "github.com/npc-emotion-lab/genie/internal/grid"

// A Trail is the player's pursuit of NPCs that were seen or heard, and are now out of sight.
type Trail struct{ Quarry *NPC }

// Follow returns the lead to walk to, or Nowhere. The player keeps to one until
// it is reached, unless a nearer one is in sight.
func Follow[T Character](w *World, t *Trail, at grid.Cell, active []T) grid.Cell {
	var nearest *NPC
	for _, c := range active {
		n := c.npc()
		if n.Lead == at {
			n.Lead = grid.Nowhere
		}
		if n.Lead != grid.Nowhere && (nearest == nil || w.Board.SquaredDistance(at, n.Lead) < w.Board.SquaredDistance(at, nearest.Lead)) {
			nearest = n
		}
	}
	if nearest == nil {
		return grid.Nowhere
	}
	if t.Quarry == nil || t.Quarry.Fallen || t.Quarry.Lead == grid.Nowhere || w.Board.Sees(at, nearest.Lead) {
		t.Quarry = nearest
	}
	return t.Quarry.Lead
}
