package grid

// Sees reports whether a line of sight joins two cells, at any distance. It is
// symmetric. Someone in a passage sees, and is seen by, neighbours only.
func (b *Board) Sees(from, to Cell) bool {
	const blocked, open = 1, 2
	if !b.sight.enabled() {
		return b.castRay(from, to)
	}
	answer := b.sight.get(from, to, sightBits)
	if answer == 0 {
		answer = blocked
		if b.castRay(from, to) {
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
	dx, dy := int(end.x-start.x), int(end.y-start.y)
	stepX := 1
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
	at, lineError := int(start.y)*width+int(start.x), steps/2
	for left := steps; left > 0; left-- {
		lineError += sideways
		if lineError >= steps {
			if terrain[at+along] == Wall && terrain[at+across] == Wall {
				return false
			}
			lineError -= steps
			at += across
		}
		at += along
		if left > 1 && terrain[at].opaque() {
			return false
		}
	}
	return true
}

// Hears reports whether a listener hears a sound. It carries reach cells along a line of
// sight, and reach × muffled cells without one.
func (b *Board) Hears(listener, source Cell, reach, muffled float64) bool {
	squared := float64(b.SquaredDistance(listener, source))
	if squared > reach*reach {
		return false
	}
	reach *= muffled
	return squared <= reach*reach || b.Sees(source, listener)
}

// A View is what someone can see: a cone (see [Point.Faces]) of a certain length.
type View struct {
	From   Cell
	Facing Point
	Edge   float64
	Reach  float64
}

// Shows reports whether a cell is in view.
func (v *View) Shows(b *Board, cell Cell) bool {
	offset := b.Offset(v.From, cell)
	return float64(offset.Dot(offset)) <= v.Reach*v.Reach && v.Faces(offset) && b.Sees(v.From, cell)
}

// Faces reports whether an offset lies in the view's cone, however far off.
func (v *View) Faces(offset Point) bool { return v.Edge <= -1 || v.Facing.Faces(offset, v.Edge) }
