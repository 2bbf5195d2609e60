package sim

import "github.com/npc-emotion-lab/genie/internal/level/grid"

// Targeting is the player's choice of whom to fight or follow.
type Targeting struct {
	Memory    Ticks   // how long it keeps to a target that is out of sight
	Loyalty   float64 // how much nearer another must be to take the target's place
	LastSight Ticks   // of the target

	target, followed *NPC
}

// Clear forgets the target.
func (a *Targeting) Clear() { a.target, a.followed = nil, nil }

// IsOn reports whether an NPC is the target.
func (a *Targeting) IsOn(n *NPC) bool { return n == a.target }

func (a *Targeting) remembers(n *NPC) bool {
	return n == a.target && n.world.Now-a.LastSight <= a.Memory+1
}

// Engage makes an NPC in sight the target. It reports whether the target is new, in which case
// the player needs its reaction time.
func (a *Targeting) Engage(n *NPC) (isNew bool) {
	isNew = !a.remembers(n)
	a.target, a.followed = n, n
	a.LastSight = n.world.Now
	return isNew
}

// ChooseTarget marks every NPC in view as noticed, and returns the one to fight, if any: the
// nearest, after adding each one's bias.
//
// It uses hysteresis: the present target counts as nearer, and is kept for a moment out of
// sight. Otherwise two NPCs at the edge of view would have the player switch between them for
// ever.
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

// NextToPursue returns a cell where an NPC was last seen or heard, or Nowhere. The player
// keeps to one such cell until it gets there, unless a nearer one is in sight.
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

// NearestKnown returns the nearest cell where the player last saw or heard an NPC, or Nowhere.
func NearestKnown[T Character](w *World, at grid.Cell, active []T) grid.Cell {
	nearest := grid.Nowhere
	for _, c := range active {
		cell := c.npc().LastKnownAt
		if cell != grid.Nowhere && (nearest == grid.Nowhere || w.Board.SquaredDistance(at, cell) < w.Board.SquaredDistance(at, nearest)) {
			nearest = cell
		}
	}
	return nearest
}

// AwayFrom returns the step that gains most distance from a threat, or Directions if none does or the threat is Nowhere.
func (w *World) AwayFrom(at, threat grid.Cell) grid.Direction {
	if threat == grid.Nowhere {
		return grid.Directions
	}
	return w.Board.Away(at, threat, w.IsFree)
}

// AwayInSight is [World.AwayFrom] among the cells from which the threat can still be seen.
func (w *World) AwayInSight(at, threat grid.Cell) grid.Direction {
	return w.Board.Away(at, threat, func(cell grid.Cell) bool { return w.IsFree(cell) && w.Board.Sees(threat, cell) })
}
