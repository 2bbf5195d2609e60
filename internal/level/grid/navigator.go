package grid

import (
	"iter"
	"math"
)

// A Navigator finds paths and places for one goroutine, without allocating.
type Navigator struct {
	board  *Board
	fields []*distanceField // for the goals last asked about
	clock  uint64
	scan   *distanceField
}

// NewNavigator returns a navigator that is quickest with up to that many goals in use.
func (b *Board) NewNavigator(goals int) *Navigator {
	const maxCells = 4_000_000 // over all its fields, at 13 bytes a cell
	goals = min(goals, max(4, maxCells/max(1, b.Cells())))
	if b.steps.enabled() {
		goals = 1 // only to fill the board's cache
	}
	n := &Navigator{board: b, scan: newDistanceField(b)}
	for range goals {
		n.fields = append(n.fields, newDistanceField(b))
	}
	return n
}

// Toward returns the first step of a shortest path, or Directions if from is
// the goal or no path leads there. Paths go eight ways and cut no corners.
func (n *Navigator) Toward(from, goal Cell) Direction {
	b := n.board
	if b.steps.enabled() {
		if answer := b.steps.get(goal, from, stepBits); answer != 0 {
			return Direction(answer - 1)
		}
	}
	if !b.Connected(from, goal) {
		return Directions
	}
	d, found := b.directStep(from, goal)
	switch {
	case found && b.steps.enabled():
		b.steps.put(goal, from, stepBits, uint64(d)+1)
	case b.steps.enabled():
		d = n.cacheSteps(from, goal)
	case !found:
		d = n.fieldFor(goal).direction(from)
	}
	return d
}

// cacheSteps searches twice as many cells as the query needs, and caches every answer. Most
// goals are only approached from nearby, and for the others the doubling bounds the repeated
// work.
func (n *Navigator) cacheSteps(from, goal Cell) Direction {
	f, steps := n.fields[0], &n.board.steps
	f.restart(goal)
	for done, wanted := 0, n.board.Cells(); done < wanted; done++ {
		cell := f.settleNext()
		if cell == Nowhere {
			break
		}
		if cell == from {
			wanted = 2 * (done + 1)
		}
		if steps.get(goal, cell, stepBits) == 0 { // a write would evict the cache line from the other cores
			steps.put(goal, cell, stepBits, uint64(f.toward[cell]&^settled)+1)
		}
	}
	return f.direction(from)
}

// fieldFor returns the search for a goal, replacing the least recently used if there is none.
func (n *Navigator) fieldFor(goal Cell) *distanceField {
	n.clock++
	oldest := n.fields[0]
	for _, f := range n.fields {
		if f.goal == goal {
			f.lastUsed = n.clock
			return f
		}
		if f.lastUsed < oldest.lastUsed {
			oldest = f
		}
	}
	oldest.restart(goal)
	oldest.lastUsed = n.clock
	return oldest
}

// Length walks to the goal and returns how far it was, or +Inf if no path leads there.
func (n *Navigator) Length(from, goal Cell) float64 {
	var steps [2]int
	for from != goal {
		d := n.Toward(from, goal)
		if d == Directions {
			return math.Inf(1)
		}
		steps[d&1]++
		from = n.board.Neighbour(from, d)
	}
	return float64(steps[0]) + float64(math.Sqrt2*float64(steps[1]))
}

// Around yields the cells within a walk of reach from a cell, nearest first,
// with the length of that walk. The loop's body must not call Around.
func (n *Navigator) Around(centre Cell, reach float64) iter.Seq2[Cell, float64] {
	return func(yield func(Cell, float64) bool) {
		n.scan.restart(centre)
		for cell := n.scan.settleNext(); cell != Nowhere; cell = n.scan.settleNext() {
			walk := float64(n.scan.cost[cell]) / straightCost
			if walk > reach || !yield(cell, walk) {
				return
			}
		}
	}
}

// directStep is a fast path that finds the first step toward a goal without a search. It
// works if some path is as short as it would be on open ground, and so uses only one
// diagonal and one straight direction. It tries the diagonal first, as a distanceField does,
// so that both give the same answer.
func (b *Board) directStep(from, goal Cell) (first Direction, found bool) {
	offset := b.Offset(from, goal)
	dx, dy := max(offset.X, -offset.X), max(offset.Y, -offset.Y)
	horizontal, vertical, diagonal := offset.quadrant()
	straight := horizontal
	if dy > dx {
		straight = vertical
	}
	first = Directions
	diagonals, straights := min(dx, dy), max(dx-dy, dy-dx)
	for at := from; at != goal; {
		d := diagonal
		switch ways := &b.neighbours[at]; {
		case diagonals > 0 && ways[diagonal] != Nowhere:
			diagonals--
		case straights > 0 && ways[straight] != Nowhere:
			d = straight
			straights--
		default:
			return Directions, false
		}
		if at == from {
			first = d
		}
		at = b.neighbours[at][d]
	}
	return first, true
}
