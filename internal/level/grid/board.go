package grid

import (
	"math"
	"slices"
)

// maxCachedCells is the most cells for which a board caches the path and sight of every
// pair: 6 bits a pair, so 27 MB at most. Larger boards compute each answer when asked, and
// get the same answers.
const maxCachedCells = 6000

// A Cell is a walkable place on a board. Cells are numbered from 0 in reading order.
type Cell int32

// Nowhere is the Cell for a place that is not walkable, or was not found.
const Nowhere Cell = -1

// A Board is a level made ready for play. It is safe for concurrent use.
type Board struct {
	Level      *Level
	cells      []cellInfo
	cellAt     []Cell // row by row
	neighbours [][Directions]Cell
	region     []int32 // the same number for cells that a path joins
	sight      pairCache
	steps      pairCache // by goal; one more than the direction
}

type cellInfo struct {
	x, y   int16
	_      uint16 // eight bytes are quicker to index than six
	cover  uint8  // a bit for each direction that holds a wall or a crate
	hidden bool   // in a passage
}

// NewBoard prepares a level.
func NewBoard(level *Level) *Board { return newBoard(level, maxCachedCells) }

// NewSightBoard prepares a level for sight alone, in a quarter of the memory. It has no paths, cover or caches.
func NewSightBoard(level *Level) *Board {
	b := &Board{Level: level, cellAt: make([]Cell, len(level.Terrain)), cells: make([]cellInfo, 0, len(level.Terrain))}
	for i, terrain := range level.Terrain {
		b.cellAt[i] = Nowhere
		if terrain.Walkable() {
			b.cellAt[i] = Cell(len(b.cells))
			b.cells = append(b.cells, cellInfo{x: int16(i % level.Width), y: int16(i / level.Width), hidden: terrain == Passage})
		}
	}
	return b
}

func newBoard(level *Level, maxCached int) *Board {
	b := NewSightBoard(level)
	b.neighbours = make([][Directions]Cell, len(b.cells))
	for cell := range Cell(len(b.cells)) {
		b.linkNeighbours(cell)
	}
	b.findRegions()
	if n := len(b.cells); n <= maxCached {
		b.sight, b.steps = newPairCache(n, sightBits), newPairCache(n, stepBits)
	}
	return b
}

// linkNeighbours records where one can step from a cell, and which sides give cover. A
// diagonal step needs both cells beside it free.
func (b *Board) linkNeighbours(cell Cell) {
	at := b.Point(cell)
	for d, offset := range offsets {
		next := Point{at.X + offset.X, at.Y + offset.Y}
		b.neighbours[cell][d] = Nowhere
		if b.Level.At(Point{next.X, at.Y}).Walkable() && b.Level.At(Point{at.X, next.Y}).Walkable() {
			b.neighbours[cell][d] = b.CellAt(next)
		}
		if b.Level.At(next).givesCover() {
			b.cells[cell].cover |= 1 << d
		}
	}
}

// Cells returns the number of walkable cells.
func (b *Board) Cells() int { return len(b.cells) }

// CellAt returns the cell at a point, or Nowhere.
func (b *Board) CellAt(p Point) Cell {
	if !b.Level.At(p).Walkable() {
		return Nowhere
	}
	return b.cellAt[p.Y*b.Level.Width+p.X]
}

// Point returns where a cell is.
func (b *Board) Point(cell Cell) Point { return Point{int(b.cells[cell].x), int(b.cells[cell].y)} }

// Neighbour returns the cell one step away, or Nowhere.
func (b *Board) Neighbour(cell Cell, d Direction) Cell { return b.neighbours[cell][d] }

// Offset returns how far to lies to the right of and below from.
func (b *Board) Offset(from, to Cell) Point {
	p, q := &b.cells[from], &b.cells[to]
	return Point{int(q.x) - int(p.x), int(q.y) - int(p.y)}
}

// Distance returns the straight distance between two cells.
func (b *Board) Distance(from, to Cell) float64 {
	return math.Sqrt(float64(b.SquaredDistance(from, to)))
}

// SquaredDistance serves to compare distances without a root.
func (b *Board) SquaredDistance(from, to Cell) int {
	offset := b.Offset(from, to)
	return offset.Dot(offset)
}

// findRegions labels the connected components, by breadth-first flood fill.
func (b *Board) findRegions() {
	b.region = make([]int32, len(b.cells))
	var pending []Cell
	for start := range Cell(len(b.cells)) {
		if b.region[start] != 0 {
			continue
		}
		b.region[start] = int32(start) + 1
		for pending = append(pending, start); len(pending) > 0; pending = pending[1:] {
			for _, next := range b.neighbours[pending[0]] {
				if next != Nowhere && b.region[next] == 0 {
					b.region[next] = b.region[start]
					pending = append(pending, next)
				}
			}
		}
	}
}

// Connected reports whether a path joins two cells.
func (b *Board) Connected(from, to Cell) bool { return b.region[from] == b.region[to] }

// CheckMarkers returns an error for a marker that cannot be reached from the
// player's start or, if there is none, from the first marker.
func (b *Board) CheckMarkers() error {
	markers := slices.Concat(b.Level.Marked(StartMarker), b.Level.Markers)
	for _, marker := range markers {
		if from := markers[0]; !b.Connected(b.CellAt(from.Point), b.CellAt(marker.Point)) {
			return marker.Place.Errorf("%s is unreachable: no path leads to it from %s on line %d", marker.Name, from.Name, from.Place.Line)
		}
	}
	return nil
}

// Region lists the cells that can be reached from one.
func (b *Board) Region(of Cell) []Cell {
	var cells []Cell
	for cell := range Cell(len(b.cells)) {
		if b.Connected(of, cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// LargestRegion lists the most cells that paths join. It is empty if there is no floor.
func (b *Board) LargestRegion() []Cell {
	if len(b.cells) == 0 {
		return nil
	}
	sizes := make([]int32, len(b.cells)+1)
	var largest Cell
	for cell, region := range b.region {
		sizes[region]++
		if sizes[region] > sizes[b.region[largest]] {
			largest = Cell(cell)
		}
	}
	return b.Region(largest)
}
