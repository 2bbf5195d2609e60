package sim

import "github.com/npc-emotion-lab/genie/internal/level/grid"

// Attention is whom the player is fighting or following.
type Attention struct {
	Memory    Ticks   // how long it keeps to a target that is out of sight
	Loyalty   float64 // how much nearer another must be to take the target's place
	LastSight Ticks   // of the target

	target, quarry *NPC
}

// Clear forgets the target.
func (a *Attention) Clear() { a.target, a.quarry = nil, nil }

func (a *Attention) remembers(n *NPC) bool {
	return n == a.target && n.world.Now-a.LastSight <= a.Memory+1
}

// Engage makes an NPC in sight the target, and reports whether the player must react to it anew.
func (a *Attention) Engage(n *NPC) (isNew bool) {
	isNew = !a.remembers(n)
	a.target, a.quarry, a.LastSight = n, n, n.world.Now
	return isNew
}

// Choose notes every NPC in view, and returns the one to fight, if any: the
// nearest, after adding each one's bias. The player keeps to its target even
// for a moment out of sight, or two foes at the edge of view would have it
// dither between them for ever.
func Choose[T Character](w *World, a *Attention, view grid.View, active []T, bias func(T) float64) (target T, inSight bool) {
	nearest, found := 0.0, false
	for _, c := range active {
		n := c.npc()
		line := n.lineFrom(view.From)
		distance, seen := line.length, line.within(view.Reach) && view.Faces(line.offset) && line.isClear(w.Board)
		switch {
		case seen:
			n.Noticed()
		case !a.remembers(n) || n.Lead == grid.Nowhere || n.Lead == view.From:
			continue
		default:
			distance = w.Board.Distance(view.From, n.Lead)
		}
		if n == a.target {
			distance -= a.Loyalty
		}
		if seen {
			distance += float64(bias(c))
		}
		if !found || distance < nearest {
			target, nearest, inSight, found = c, distance, seen, true
		}
	}
	return target, inSight
}

// Follow returns where an NPC was last seen or heard, or Nowhere. The player
// keeps to one such lead until it is reached, unless a nearer one is in sight.
func Follow[T Character](w *World, a *Attention, at grid.Cell, active []T) grid.Cell {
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
	if a.quarry == nil || a.quarry.Fallen || a.quarry.Lead == grid.Nowhere || w.Board.Sees(at, nearest.Lead) {
		a.quarry = nearest
	}
	return a.quarry.Lead
}
