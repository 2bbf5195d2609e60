package grid

import (
	"iter"
	"math"
)

// A Navigator finds paths and places for one goroutine, without allocating.
type Navigator struct {
	board  *Board
	fields []*field // for the goals last asked about
	clock  uint64
	scan   *field
}

// NewNavigator returns a navigator that is quickest with up to that many goals in use.
func (b *Board) NewNavigator(goals int) *Navigator {
	const mostCells = 4_000_000 // over all its fields, at 13 bytes a cell
	goals = min(goals, max(4, mostCells/max(1, b.Cells())))
	if b.steps.values != nil {
		goals = 1 // only to fill the board's table
	}
	n := &Navigator{board: b, scan: newField(b)}
	for range goals {
		n.fields = append(n.fields, newField(b))
	}
	return n
}

// Toward returns the first step of a shortest path, or Directions if from is
// the goal or no path leads there. Paths go eight ways and cut no corners.
func (n *Navigator) Toward(from, goal Cell) Direction {
	b := n.board
	if b.steps.values == nil {
		if !b.Connected(from, goal) {
			return Directions
		}
		return n.fieldFor(goal).direction(from)
	}
	row := b.steps.row(goal)
	b.steps.filled[goal].Do(func() {
		f := n.fieldFor(goal)
		for cell := range row {
			row[cell] = f.direction(Cell(cell))
		}
	})
	return row[from]
}

func (n *Navigator) fieldFor(goal Cell) *field {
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
	oldest.aim(goal)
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
		n.scan.aim(centre)
		for cell := n.scan.settleNext(); cell != Nowhere; cell = n.scan.settleNext() {
			walk := float64(n.scan.cost[cell]) / straightCost
			if walk > reach || !yield(cell, walk) {
				return
			}
		}
	}
}
