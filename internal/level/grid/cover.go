package grid

// Covered reports whether a wall or a crate right beside a cell stands between
// it and a threat. A threat within two steps reaches round any cover.
func (b *Board) Covered(cell, threat Cell) bool {
	cover, offset := b.cells[cell].cover, b.Offset(cell, threat)
	if x, y := uint(offset.X+nearSpan/2), uint(offset.Y+nearSpan/2); x < nearSpan && y < nearSpan {
		return cover&nearCoverDirections[y][x] != 0
	}
	return cover&coverDirections(offset) != 0
}

// coverDirections has a bit for each direction in which cover would stop a threat at that offset.
func coverDirections(offset Point) (directions uint8) {
	dx, dy := max(offset.X, -offset.X), max(offset.Y, -offset.Y)
	if max(dx, dy) <= 2 {
		return 0
	}
	horizontal, vertical, diagonal := offset.quadrant()
	if dx >= dy {
		directions |= 1 << horizontal
	}
	if dy >= dx {
		directions |= 1 << vertical
	}
	if 4*min(dx, dy) >= max(dx, dy) {
		directions |= 1 << diagonal
	}
	return directions
}

const nearSpan = 64

// nearCoverDirections is a lookup table of coverDirections at fighting range, since the CPU
// predicts that function's branches badly.
var nearCoverDirections = func() (table [nearSpan][nearSpan]uint8) {
	for y := range table {
		for x := range table[y] {
			table[y][x] = coverDirections(Point{x - nearSpan/2, y - nearSpan/2})
		}
	}
	return table
}()
