package tiled

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A vector is a place or a size, with y downward. Every product is rounded by
// itself, so that no CPU fuses it with a sum and blocks another cell.
type vector struct{ x, y float64 }

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(w vector) vector { return vector{float64(v.x * w.x), float64(v.y * w.y)} }
func (v vector) over(w vector) vector  { return vector{float64(v.x / w.x), float64(v.y / w.y)} }
func (v vector) half() vector          { return v.times(vector{0.5, 0.5}) }
func (v vector) swapped() vector       { return vector{v.y, v.x} }

// turned rotates v as far as heading is turned from the x axis.
func (v vector) turned(heading vector) vector {
	along, across := v.times(heading), v.times(heading.swapped())
	return vector{along.x - along.y, across.x + across.y}
}

// heading returns the cosine and sine of an angle. It sums their series, as
// package math answers differently on different CPUs, and is exact at right angles.
func heading(degrees float64) vector {
	const terms = 24
	degrees = math.Mod(math.Mod(degrees, 360)+360, 360)
	radians := float64(math.Mod(degrees, 90) * (math.Pi / 180))
	sum, term := vector{}, vector{1, 0}
	for n := range terms {
		sum, term = sum.plus(term), term.turned(vector{0, radians / float64(n+1)})
	}
	for range int(degrees) / 90 {
		sum = vector{-sum.y, sum.x}
	}
	return sum
}

// slack forgives the rounding of a point that was meant to lie on a grid line.
const slack = 1e-7

// wholeCell returns the column or row that holds a coordinate. One on a grid line belongs to the later cell.
func wholeCell(coordinate float64) int {
	const farthest = 1 << 30
	return int(math.Floor(min(max(coordinate+slack, -farthest), farthest)))
}

func (v vector) cell() grid.Point { return grid.Point{X: wholeCell(v.x), Y: wholeCell(v.y)} }

// bounds returns the corners of the box round some points.
func bounds(points []vector) (low, high vector) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = vector{min(low.x, p.x), min(low.y, p.y)}, vector{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

func middle(points []vector) vector {
	low, high := bounds(points)
	return low.plus(high).half()
}
