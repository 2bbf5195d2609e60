package calibrate

import "math"

const (
	playedSkills = 82 // spread evenly from 0 to 1
	endShares    = 10 // skills 0 and 1 have neighbours on one side only, yet decide whether any skill fits
	allShares    = playedSkills - 2 + 2*endShares
	steps        = 100 // a skill is fitted to the nearest hundredth
)

func playedSkill(i int) float64 { return float64(i) / (playedSkills - 1) }

// sharesOf says how many shares of the episodes a played skill gets.
func sharesOf(i int) int {
	if i == 0 || i == playedSkills-1 {
		return endShares
	}
	return 1
}

func skillAt(step int) float64 { return float64(step) / steps }

// A curve is the scripted player's win rate in one pairing, at each step of skill.
type curve struct {
	rate [steps + 1]float64
	// effectiveGames is how many games at exactly that skill would give as good a rate.
	effectiveGames [steps + 1]float64
	// steepness is the rise in log odds from skill 0 to 1, roughly.
	steepness float64
	// smoothingError is the error that smoothing may have left in each rate, as a standard
	// deviation. True curves have jumps, since reactions take whole ticks.
	smoothingError [steps + 1]float64
}

// smooth is local linear regression: it fits a line through the skills near each step.
// Unlike a formula for the whole curve, that assumes no shape, and unlike a moving mean
// it is not biased at the ends. More episodes allow a narrower bandwidth.
func smooth(wins [playedSkills]int, share int) *curve {
	bandwidth := 0.6 / math.Sqrt(math.Sqrt(float64(share*allShares)))
	c := &curve{}
	for step := range c.rate {
		var rate, squares float64
		for i, weight := range lineWeights(skillAt(step), bandwidth) {
			episodes := float64(share * sharesOf(i))
			rate += weight * float64(wins[i]) / episodes
			squares += weight * weight / episodes
		}
		c.rate[step], c.effectiveGames[step] = min(max(rate, 0), 1), 1/squares
	}
	var rise, run, spread float64
	window := int(math.Ceil(bandwidth * steps))
	for step, rate := range c.rate {
		// Smoothing misses a jump by half its height at most, and a jump is only part of a window's rise.
		c.smoothingError[step] = math.Abs(c.rate[min(step+window, steps)]-c.rate[max(step-window, 0)]) / 5
		offset := skillAt(step) - 0.5
		rise += float64(offset * rate)
		run += float64(offset * offset)
		spread += c.variance(step) / (steps + 1)
	}
	const leastSteepness = 0.1 // so that a row on a flat curve still counts
	c.steepness = max(rise/run/spread, leastSteepness)
	return c
}

// lineWeights gives each played skill's part in the height, at centre, of a
// least-squares line under the Epanechnikov kernel.
func lineWeights(centre, bandwidth float64) (weights [playedSkills]float64) {
	var sum, first, second float64
	for i := range weights {
		offset := playedSkill(i) - centre
		weights[i] = float64(float64(sharesOf(i)) * max(0, 1-offset*offset/(bandwidth*bandwidth)))
		sum += weights[i]
		first += float64(weights[i] * offset)
		second += float64(weights[i] * offset * offset)
	}
	for i := range weights {
		offset := playedSkill(i) - centre
		weights[i] *= (second - float64(first*offset)) / (float64(sum*second) - float64(first*first))
	}
	return weights
}

// variance is that of one game. A win and a loss are added (Laplace's rule), because
// a rate that was simulated as 0 is not known to be 0.
func (c *curve) variance(step int) float64 {
	rate := (float64(c.rate[step]*c.effectiveGames[step]) + 1) / (c.effectiveGames[step] + 2)
	return float64(rate * (1 - rate))
}
