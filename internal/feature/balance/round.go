package balance

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// tidy removes the noise of binary arithmetic from a decimal, so that 3 × 0.1 is 0.3. It also turns -0 into 0.
func tidy(value float64) float64 {
	if value == 0 {
		return 0
	}
	return stats.ToDigits(value, 12)
}

func number(value float64) string { return document.FormatNumber(value) }

// powerOfTen returns the largest that is not above a positive limit.
func powerOfTen(limit float64) float64 {
	power := 1.0
	for power*10 <= limit {
		power *= 10
	}
	for power > limit && power > 1e-300 {
		power = tidy(power / 10)
	}
	return power
}

// stepBetween is the smallest change that a designer would type between two values: 1 at 100, and 0.1 at 25.
func (r *rule) stepBetween(a, b float64) float64 {
	if r.Whole {
		return 1
	}
	return powerOfTen(max(min(math.Abs(a), math.Abs(b)), r.scale()/100) / 50)
}

// roundest returns a multiple of step that lies strictly between a and b, if there is one. Within
// the slack of the aim it prefers the roundest, in the order 100, 50, 10, 5, 1 and so on.
func roundest(aim, slack, a, b, step float64) (value float64, exists bool) {
	low, high := min(a, b), max(a, b)
	for power := 10 * powerOfTen(max(math.Abs(low), math.Abs(high), step)); power > 2*step; power /= 10 {
		for _, unit := range []float64{power, power / 2} {
			value = tidy(math.Round(aim/unit) * unit)
			if math.Abs(value-aim) <= slack && value > low && value < high {
				return value, true
			}
		}
	}
	nearest := math.Round(aim / step)
	for _, multiple := range []float64{nearest, nearest + 1, nearest - 1} {
		value = tidy(multiple * step)
		if value > low && value < high {
			return value, true
		}
	}
	return 0, false
}

// moved returns a round value about that share of the rule's scale away from its own, and within its range.
func (r *rule) moved(share float64) float64 {
	change := float64(share * r.scale())
	value, exists := roundest(r.Default+change, math.Abs(change)/5, r.Default, r.Default+float64(2*change), r.stepBetween(r.Default, r.Default))
	if !exists {
		value = r.Default + math.Copysign(1, share) // only a whole number has no room
	}
	return min(max(value, r.low), r.high)
}
