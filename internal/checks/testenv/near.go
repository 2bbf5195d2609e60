package testenv

import "math"

// Near reports whether got lies within tolerance of want. It is false for NaN,
// which a test written as math.Abs(got-want) > tolerance would let pass.
func Near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }
