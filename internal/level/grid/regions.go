package grid

import "slices"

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
		if sizes[region]++; sizes[region] > sizes[b.region[largest]] {
			largest = Cell(cell)
		}
	}
	return b.Region(largest)
}
