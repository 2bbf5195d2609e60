package feelings

import (
	"math"
	"math/bits"
)

const (
	millisPerSecond = 1000
	maxMillis       = 1<<40 - 1 // the longest wait that the table covers
	// negligible levels become 0, before they are so small that arithmetic on them is slow.
	negligible = 1e-9
)

// A decayTable does exponential decay by repeated squaring. It holds the share of each
// emotion that is left after 1, 2, 4, 8... milliseconds. Any wait is a sum of those, so one
// long step fades as much as many short ones.
type decayTable [40]Levels

func newDecayTable(halfLives Levels) (f decayTable) {
	for emotion, halfLife := range halfLives {
		// A Taylor series stands in for math.Exp, which differs between CPUs. The rate is below 0.07.
		rate, left := math.Ln2/float64(halfLife*millisPerSecond), 1.0
		for term := 12.0; term >= 1; term-- {
			left = 1 - float64(left*rate)/term
		}
		for i := range f {
			f[i][emotion], left = left, float64(left*left)
		}
	}
	return f
}

func (f *decayTable) apply(levels *Levels, millis int64) {
	for rest := uint64(max(0, min(millis, maxMillis))); rest != 0; rest &= rest - 1 {
		for emotion, left := range &f[bits.TrailingZeros64(rest)] {
			levels[emotion] = float64(levels[emotion] * left)
		}
	}
	for emotion, level := range levels {
		if level < negligible {
			levels[emotion] = 0
		}
	}
}
