package grid

// Sees reports whether a line of sight joins two cells, at any distance. It is
// symmetric. Someone in a passage sees, and is seen by, neighbours only.
func (b *Board) Sees(from, to Cell) bool {
	const blocked, open = 1, 2
	if !b.sight.kept() {
		return b.castRay(from, to)
	}
	answer := b.sight.get(from, to, sightBits)
	if answer == 0 {
		if answer = blocked; b.castRay(from, to) {
			answer = open
		}
		b.sight.put(from, to, sightBits, answer)
	}
	return answer == open
}

// castRay walks Bresenham's line, always from the lower cell so that both ends
// agree. It does not slip between two walls that touch at a corner.
func (b *Board) castRay(from, to Cell) bool {
	start, end := b.cells[min(from, to)], b.cells[max(from, to)]
	width, terrain := b.Level.Width, b.Level.Terrain
	dx, dy, stepX := int(end.x-start.x), int(end.y-start.y), 1
	if dx < 0 {
		dx, stepX = -dx, -1
	}
	steps := max(dx, dy)
	if (start.hidden || end.hidden) && steps > 1 {
		return false
	}
	along, across, sideways := stepX, width, dy
	if dy > dx {
		along, across, sideways = width, stepX, dx
	}
	at, drift := int(start.y)*width+int(start.x), steps/2
	for left := steps; left > 0; left-- {
		if drift += sideways; drift >= steps {
			if terrain[at+along] == Wall && terrain[at+across] == Wall {
				return false
			}
			drift -= steps
			at += across
		}
		if at += along; left > 1 && terrain[at].opaque() {
			return false
		}
	}
	return true
}

// Hears reports whether a sound that carries reach cells in the open is heard.
// Without a line of sight it carries only the share muffled of that.
func (b *Board) Hears(listener, source Cell, reach, muffled float64) bool {
	squared := float64(b.SquaredDistance(listener, source))
	if squared > reach*reach {
		return false
	}
	reach *= muffled
	return squared <= reach*reach || b.Sees(source, listener)
}

// Covered reports whether a wall or a crate right beside a cell stands between
// it and a threat. A threat within two steps reaches round any cover.
func (b *Board) Covered(cell, threat Cell) bool {
	shelter := b.cells[cell].shelter
	if shelter == 0 {
		return false
	}
	offset := b.Offset(cell, threat)
	dx, dy := max(offset.X, -offset.X), max(offset.Y, -offset.Y)
	if max(dx, dy) <= 2 {
		return false
	}
	horizontal, vertical, diagonal := offset.quadrant()
	var facing uint8
	if dx >= dy {
		facing |= 1 << horizontal
	}
	if dy >= dx {
		facing |= 1 << vertical
	}
	if 4*min(dx, dy) >= max(dx, dy) {
		facing |= 1 << diagonal
	}
	return shelter&facing != 0
}
