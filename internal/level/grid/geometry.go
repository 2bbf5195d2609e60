package grid

import (
	"cmp"
	"math"
	"slices"
)

// A Point is a column and a row, counted from 0 at the top left.
type Point struct{ X, Y int }

// A Direction is one of the eight ways to step. The even ones are straight.
type Direction uint8

// Directions is the number of directions. As a Direction it means "stay".
const Directions Direction = 8

var offsets = [Directions]Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Diagonal reports whether a step this way is √2 long.
func (d Direction) Diagonal() bool { return d&1 == 1 }

// Turned returns the direction that many eighths of a turn clockwise.
func (d Direction) Turned(eighths int) Direction { return Direction(int(d)+eighths) & 7 }

// Opposes reports whether a step this way is more than a quarter turn from another. To stay opposes nothing.
func (d Direction) Opposes(other Direction) bool { return d != Directions && (d-other-3)&7 <= 2 }

// Offset returns one step in the direction.
func (d Direction) Offset() Point { return offsets[d] }

// Dot returns the dot product of two offsets.
func (p Point) Dot(q Point) int { return p.X*q.X + p.Y*q.Y }

// Direction returns the one nearest to an offset, or otherwise if the offset is none.
func (p Point) Direction(otherwise Direction) Direction {
	dx, dy := max(p.X, -p.X), max(p.Y, -p.Y)
	step := Point{cmp.Compare(p.X, 0), cmp.Compare(p.Y, 0)}
	// 5/12 is close to the tangent of half an eighth of a turn.
	if 12*dy < 5*dx {
		step.Y = 0
	} else if 12*dx < 5*dy {
		step.X = 0
	}
	if d := slices.Index(offsets[:], step); d >= 0 {
		return Direction(d)
	}
	return otherwise
}

// quadrant returns the three directions that span the quarter in which an offset lies.
func (p Point) quadrant() (horizontal, vertical, diagonal Direction) {
	const east, south, west, north = 0, 2, 4, 6
	switch {
	case p.X >= 0 && p.Y >= 0:
		return east, south, east + 1
	case p.Y >= 0:
		return west, south, south + 1
	case p.X < 0:
		return west, north, west + 1
	}
	return east, north, north + 1
}

// Faces reports whether an offset lies in a cone round this direction, whose
// edge is given as a cosine: 0 is a quarter turn each way, and -1 is all round.
func (p Point) Faces(offset Point, edge float64) bool {
	// The cosines are compared as signed squares, which needs no root.
	dot := p.Dot(offset)
	return float64(dot*max(dot, -dot)) >= edge*math.Abs(edge)*float64(p.Dot(p)*offset.Dot(offset))
}
