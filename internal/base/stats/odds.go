package stats

import "math"

// LogOdds is log(p/(1-p)) to within 0.8%, for p held from 1% to 99%. It is made
// of square roots, because math.Log differs between CPUs.
func LogOdds(p float64) float64 {
	p = min(max(p, 0.01), 0.99)
	root := p / (1 - p)
	for range 5 {
		root = math.Sqrt(root)
	}
	return float64(16 * (root - 1/root))
}

// FromLogOdds undoes [LogOdds].
func FromLogOdds(logOdds float64) float64 {
	half := float64(logOdds / 32)
	odds := half + math.Sqrt(float64(half*half)+1)
	for range 5 {
		odds = float64(odds * odds)
	}
	return odds / (1 + odds)
}
