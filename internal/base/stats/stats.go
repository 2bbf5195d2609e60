// Package stats holds statistics that give the same bits on every CPU: Welford's mean and
// variance, Student's and Wilson's intervals, a ratio estimator and the A12 effect size.
//
// Results reach stored files, so everything here uses only +, -, ×, ÷ and square roots, and
// rounds each product before adding it (see docs/contributing.md).
package stats

import (
	"math"
	"slices"
	"strconv"
)

// Z95 is the normal quantile for a two-sided 95% interval.
const Z95 = 1.959963984540054

// The quantiles for two-sided 95% and 99% intervals, as tables round them. Seeded results depend on which of Z95 and RoughZ95 a search uses.
const (
	RoughZ95 = 1.96
	RoughZ99 = 2.576
)

// Squared rounds its product, so that no CPU fuses it with a sum.
func Squared(x float64) float64 { return float64(x * x) }

// ToDigits rounds to that many significant decimal digits.
func ToDigits(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it reads what it wrote
	return rounded
}

// Moments gathers a mean and a spread in one pass (Welford's method).
type Moments struct {
	N       int
	Mean    float64
	squares float64
}

// Of returns the moments of values.
func Of(values []float64) Moments {
	var m Moments
	for _, value := range values {
		m.Add(value)
	}
	return m
}

// Add takes in one value.
func (m *Moments) Add(value float64) {
	m.N++
	step := value - m.Mean
	m.Mean += step / float64(m.N)
	m.squares += float64(step * (value - m.Mean))
}

// SD returns the sample standard deviation, or 0 for fewer than two values.
func (m Moments) SD() float64 {
	if m.N < 2 {
		return 0
	}
	return math.Sqrt(m.squares / float64(m.N-1))
}

// Interval returns Student's 95% interval for the mean; one value has none.
func (m Moments) Interval() (bounds [2]float64, ok bool) {
	if m.N < 2 {
		return bounds, false
	}
	return studentInterval(m.Mean, m.SD()/math.Sqrt(float64(m.N)), m.N-1), true
}

// A Ratio is a ratio estimator for cluster samples: it estimates a mean per life from whole
// episodes. Lives of one episode are not independent, so the episode is the unit of its
// interval.
type Ratio struct {
	n                int
	x, y, xx, xy, yy float64
}

// Add takes in one episode: the total over its lives, and their number.
func (r *Ratio) Add(total float64, count int) {
	x := float64(count)
	r.n++
	r.x += x
	r.y += total
	r.xx += float64(x * x)
	r.xy += float64(x * total)
	r.yy += float64(total * total)
}

// Totals returns the sum of the totals, and of the counts.
func (r Ratio) Totals() (total, count float64) { return r.y, r.x }

// Mean returns the total over the count, if anything was counted.
func (r Ratio) Mean() (mean float64, ok bool) {
	if r.x == 0 {
		return 0, false
	}
	return r.y / r.x, true
}

// Interval returns the 95% interval of the ratio, by the delta method.
func (r Ratio) Interval() (bounds [2]float64, ok bool) {
	mean, ok := r.Mean()
	if !ok || r.n < 2 {
		return bounds, false
	}
	residuals := max(0, r.yy-float64(2*mean*r.xy)+float64(mean*mean*r.xx))
	n := float64(r.n)
	return studentInterval(mean, math.Sqrt(residuals*n/(n-1))/r.x, r.n-1), true
}

// Median returns the middle of values, which must not be empty.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	middle := len(sorted) / 2
	if len(sorted)%2 == 1 {
		return sorted[middle]
	}
	return float64((sorted[middle-1] + sorted[middle]) / 2)
}

// A12 returns Vargha and Delaney's effect size: the chance that a value of a
// exceeds a value of b, with ties counting half.
func A12(a, b []float64) float64 {
	sorted := slices.Sorted(slices.Values(b))
	halves := 0
	for _, value := range a {
		below, _ := slices.BinarySearch(sorted, value)
		notAbove, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		halves += below + notAbove
	}
	return float64(halves) / float64(2*len(a)*len(b))
}

func studentInterval(mean, standardError float64, freedom int) [2]float64 {
	half := float64(student95(freedom) * standardError)
	return [2]float64{mean - half, mean + half}
}

// student95 returns Student's two-sided 95% quantile to five digits: from a
// table while Fisher's expansion is too coarse, and from the expansion after.
func student95(freedom int) float64 {
	table := [...]float64{12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157}
	if freedom <= len(table) {
		return table[freedom-1]
	}
	const (
		z, z2  = Z95, Z95 * Z95
		first  = z * (z2 + 1) / 4
		second = z * ((5*z2+16)*z2 + 3) / 96
		third  = z * (((3*z2+19)*z2+17)*z2 - 15) / 384
		fourth = z * ((((79*z2+776)*z2+1482)*z2-1920)*z2 - 945) / 92160
	)
	n := float64(freedom)
	return z + (first+(second+(third+fourth/n)/n)/n)/n
}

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
