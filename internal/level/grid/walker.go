package grid

import "math"

// A Walker is someone on a board who may be part of the way through a step.
type Walker struct {
	At       Cell      // set once; after that only Walk moves it
	Heading  Direction // of the last step
	progress float64
	// A step takes several ticks, so the way found for it is kept.
	wayKnown bool
	wayGoal  Cell
	way      Direction
}

// Toward returns the walker's next step on a shortest path, as [Navigator.Toward] does.
func (w *Walker) Toward(nav *Navigator, goal Cell) Direction {
	if !w.wayKnown || w.wayGoal != goal {
		w.way = nav.Toward(w.At, goal)
		w.wayKnown, w.wayGoal = true, goal
	}
	return w.way
}

// Walk advances by effort, a distance in cells, in one direction, and reports whether the
// walker entered a new cell. It takes at most one step.
func (w *Walker) Walk(b *Board, d Direction, effort float64) bool {
	if d == Directions || b.Neighbour(w.At, d) == Nowhere {
		return false
	}
	length := 1.0
	if d.Diagonal() {
		length = math.Sqrt2
	}
	w.progress += float64(effort)
	if w.progress < length {
		return false
	}
	w.progress = min(w.progress-length, 1)
	w.At, w.Heading = b.Neighbour(w.At, d), d
	w.wayKnown = false
	return true
}

// Away returns the step that puts most distance between a cell and a threat,
// or Directions if none gains any. Only cells that allowed accepts are entered.
func (b *Board) Away(from, threat Cell, allowed func(Cell) bool) Direction {
	best, furthest := Directions, b.SquaredDistance(from, threat)
	for d, next := range &b.neighbours[from] {
		if next == Nowhere {
			continue
		}
		if distance := b.SquaredDistance(next, threat); distance > furthest && allowed(next) {
			best, furthest = Direction(d), distance
		}
	}
	return best
}
