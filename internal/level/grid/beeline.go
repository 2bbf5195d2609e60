package grid

// beeline finds the first step toward a goal without a search, if a path is as
// short as it would be on open ground. Such a path takes one diagonal and one
// straight direction only. A field prefers the diagonal, whose cell settles
// first, so a walk that does the same gives the field's answer.
func (b *Board) beeline(from, goal Cell) (first Direction, found bool) {
	offset := b.Offset(from, goal)
	dx, dy := max(offset.X, -offset.X), max(offset.Y, -offset.Y)
	horizontal, vertical, diagonal := offset.quadrant()
	straight := horizontal
	if dy > dx {
		straight = vertical
	}
	first = Directions
	for at, diagonals, straights := from, min(dx, dy), max(dx-dy, dy-dx); at != goal; {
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
