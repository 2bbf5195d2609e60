package sim

import "github.com/npc-emotion-lab/genie/internal/level/grid"

// Targeting is whom the player is fighting or following.
type Targeting struct {
	Memory    Ticks   // how long it keeps to a target that is out of sight
	Loyalty   float64 // how much nearer another must be to take the target's place
	LastSight Ticks   // of the target

	target, followed *NPC
}

// Clear forgets the target.
func (a *Targeting) Clear() { a.target, a.followed = nil, nil }

func (a *Targeting) remembers(n *NPC) bool {
	return n == a.target && n.world.Now-a.LastSight <= a.Memory+1
}

// Engage makes an NPC in sight the target, and reports whether the player must react to it anew.
func (a *Targeting) Engage(n *NPC) (isNew bool) {
	isNew = !a.remembers(n)
	a.target, a.followed = n, n
	a.LastSight = n.world.Now
	return isNew
}

// ChooseTarget notes every NPC in view, and returns the one to fight, if any: the
// nearest, after adding each one's bias. The player keeps to its target even
// for a moment out of sight, or two foes at the edge of view would have it
// dither between them for ever.
func ChooseTarget[T Character](w *World, a *Targeting, view grid.View, active []T, bias func(T) float64) (target T, inSight bool) {
	nearest, found := 0.0, false
	for _, c := range active {
		n := c.npc()
		line := n.lineFrom(view.From)
		distance, seen := line.length, line.within(view.Reach) && view.Faces(line.offset) && line.isClear(w.Board)
		switch {
		case seen:
			n.MarkNoticed()
		case !a.remembers(n) || n.LastKnownAt == grid.Nowhere || n.LastKnownAt == view.From:
			continue
		default:
			distance = w.Board.Distance(view.From, n.LastKnownAt)
		}
		if n == a.target {
			distance -= a.Loyalty
		}
		if seen {
			distance += float64(bias(c))
		}
		if !found || distance < nearest {
			target, inSight = c, seen
			nearest, found = distance, true
		}
	}
	return target, inSight
}

// NextToPursue returns where an NPC was last seen or heard, or Nowhere. The player
// keeps to one such lead until it is reached, unless a nearer one is in sight.
func NextToPursue[T Character](w *World, a *Targeting, at grid.Cell, active []T) grid.Cell {
	var nearest *NPC
	for _, c := range active {
		n := c.npc()
		if n.LastKnownAt == at {
			n.LastKnownAt = grid.Nowhere
		}
		if n.LastKnownAt != grid.Nowhere && (nearest == nil || w.Board.SquaredDistance(at, n.LastKnownAt) < w.Board.SquaredDistance(at, nearest.LastKnownAt)) {
			nearest = n
		}
	}
	if nearest == nil {
		return grid.Nowhere
	}
	if a.followed == nil || a.followed.Fallen || a.followed.LastKnownAt == grid.Nowhere || w.Board.Sees(at, nearest.LastKnownAt) {
		a.followed = nearest
	}
	return a.followed.LastKnownAt
}
