package grid

import "math"

// Step costs. 3363/2378 is √2 to seven digits, and the longest path on the
// largest level still fits 32 bits.
const (
	straightCost = 2378
	diagonalCost = 3363
	unreached    = math.MaxUint32
)

// A distanceField is a resumable Dijkstra search outward from one goal. It stops once it has
// answered and resumes for the next query, so asking from nearby is cheap on any level.
// Cells settle in one fixed order, so where it stopped changes no answer.
//
// With only two step costs, two first-in first-out queues replace a heap.
type distanceField struct {
	board    *Board
	goal     Cell
	cost     []uint32
	toward   []Direction // the first step to the goal, or'ed with settled
	queues   [2][]Cell   // by the kind of step that reached the cell; each cell enters each once at most
	heads    [2]int
	lastUsed uint64
}

const settled Direction = 0x80

func newDistanceField(board *Board) *distanceField {
	n := board.Cells()
	f := &distanceField{board: board, goal: Nowhere, cost: make([]uint32, n), toward: make([]Direction, n)}
	f.queues = [2][]Cell{make([]Cell, 0, n), make([]Cell, 0, n)}
	for cell := range f.cost {
		f.cost[cell] = unreached
	}
	return f
}

// restart starts a new search, undoing only what the last one touched.
func (f *distanceField) restart(goal Cell) {
	for i, queue := range f.queues {
		for _, cell := range queue {
			f.cost[cell], f.toward[cell] = unreached, 0
		}
		f.queues[i], f.heads[i] = queue[:0], 0
	}
	f.goal = goal
	f.cost[goal], f.toward[goal] = 0, Directions
	f.queues[0] = append(f.queues[0], goal)
}

// direction returns the first step of a shortest path from a cell to the goal,
// or Directions if there is none to take.
func (f *distanceField) direction(from Cell) Direction {
	for f.toward[from]&settled == 0 {
		if f.settleNext() == Nowhere {
			return Directions
		}
	}
	return f.toward[from] &^ settled
}

// settleNext returns the nearest cell not yet settled, or Nowhere.
func (f *distanceField) settleNext() Cell {
	for {
		hasStraight, hasDiagonal := f.heads[0] < len(f.queues[0]), f.heads[1] < len(f.queues[1])
		if !hasStraight && !hasDiagonal {
			return Nowhere
		}
		kind := 0
		if !hasStraight || hasDiagonal && f.cost[f.queues[1][f.heads[1]]] < f.cost[f.queues[0][f.heads[0]]] {
			kind = 1
		}
		cell := f.queues[kind][f.heads[kind]]
		f.heads[kind]++
		if f.toward[cell]&settled == 0 {
			f.toward[cell] |= settled
			f.relax(cell)
			return cell
		}
	}
}

func (f *distanceField) relax(cell Cell) {
	costs := [2]uint32{f.cost[cell] + straightCost, f.cost[cell] + diagonalCost}
	for d, next := range &f.board.neighbours[cell] {
		if next != Nowhere && costs[d&1] < f.cost[next] {
			f.cost[next], f.toward[next] = costs[d&1], Direction(d).Turned(4)
			f.queues[d&1] = append(f.queues[d&1], next)
		}
	}
}
