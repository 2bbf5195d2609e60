package calibrate

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// An interval of more steps than this says little.
const vagueSteps = steps / 2

// fit inverts a score test: the interval spans the skills that the test does not reject.
func fit(rows []Row, curves []*curve) Player {
	e := evidence{rows, curves}
	var scores [steps + 1]float64
	var kept []int
	for step := range scores {
		var continuity float64
		scores[step], continuity = e.score(step)
		// With very many games, the score can leap past all that the test accepts.
		if math.Abs(scores[step])-continuity <= stats.Z95 || crosses(scores[:], step) {
			kept = append(kept, step)
		}
	}
	best := zeroCrossing(scores[:])
	player := Player{Verdict: Fitted}
	switch {
	case kept == nil && scores[steps] > 0:
		best, player.Verdict = steps, TooGood
	case kept == nil:
		best, player.Verdict = 0, TooPoor
	case !slices.ContainsFunc(kept, e.explainsAll):
		player.Verdict = Inconsistent
	default:
		// Rounding outwards keeps the skills between two steps.
		low, high := max(kept[0]-1, 0), min(kept[len(kept)-1]+1, steps)
		best = min(max(best, low), high)
		player.Fits = true
		player.Interval = &[2]float64{skillAt(low), skillAt(high)}
		player.Vague = high-low > vagueSteps
	}
	player.Skill, player.Rows = skillAt(best), slices.Clone(rows)
	for i, row := range rows {
		player.Rows[i].Expected = curves[row.pairing].rate[best]
	}
	if !player.Fits {
		terms := e.pearsonTerms(best)
		player.WorstLine = rows[slices.Index(terms, slices.Max(terms))].Line
	}
	return player
}

// zeroCrossing returns the step at which the score changes sign: the middle one, if
// noise makes several, or else the end that comes nearer.
func zeroCrossing(scores []float64) int {
	nearer := func(a, b int) int {
		if math.Abs(scores[b]) < math.Abs(scores[a]) {
			return b
		}
		return a
	}
	var crossings []int
	for step := range scores {
		if crosses(scores, step) {
			crossings = append(crossings, nearer(step-1, step))
		}
	}
	if crossings == nil {
		return nearer(0, len(scores)-1)
	}
	return crossings[len(crossings)/2]
}

func crosses(scores []float64, step int) bool {
	return step > 0 && (scores[step-1] > 0) != (scores[step] > 0)
}

// evidence sets a group's rows against the curves of all pairings.
type evidence struct {
	rows   []Row
	curves []*curve
}

// games is a row's effective sample size: its games, reduced for the simulation's own error.
func (c *curve) games(row Row, step int) float64 {
	return 1 / (1/float64(row.Games) + 1/c.effectiveGames[step])
}

// score says by how many standard errors the group did better than a skill
// would. Rows count by their games and by how much skill matters in them.
//
// The continuity correction is what a quarter of a win would change. Wins are whole, and
// without it a few games near either end reject the true skill too often.
func (e evidence) score(step int) (score, continuity float64) {
	var excess, variance, smoothingError, oneWin float64
	for _, row := range e.rows {
		c := e.curves[row.pairing]
		weight := c.steepness * c.games(row, step)
		excess += float64(weight * (row.Rate() - c.rate[step]))
		variance += float64(weight * c.steepness * c.variance(step))
		smoothingError += float64(weight * c.smoothingError[step]) // every curve jumps at the same skills, so these do not cancel
		oneWin = max(oneWin, weight/float64(row.Games))
	}
	spread := math.Sqrt(variance + float64(smoothingError*smoothingError))
	return excess / spread, oneWin / (4 * spread)
}

// pearsonTerms returns each row's term of Pearson's statistic, with Yates's correction.
func (e evidence) pearsonTerms(step int) []float64 {
	terms := make([]float64, len(e.rows))
	for i, row := range e.rows {
		c := e.curves[row.pairing]
		gap := max(0, math.Abs(row.Rate()-c.rate[step])-0.5/float64(row.Games))
		terms[i] = gap * gap / (c.variance(step)/c.games(row, step) + float64(c.smoothingError[step]*c.smoothingError[step]))
	}
	return terms
}

// explainsAll is Pearson's chi-squared test at 1%: it reports whether the rows scatter
// about a skill no more than chance would make them.
func (e evidence) explainsAll(step int) bool {
	if len(e.rows) == 1 {
		return true
	}
	var sum float64
	for _, term := range e.pearsonTerms(step) {
		sum += term
	}
	return sum <= chiSquared99(len(e.rows)-1)
}

// chiSquared99 is Wilson and Hilferty's approximation, which needs no function
// that differs between processors.
func chiSquared99(freedom int) float64 {
	const z99 = 2.3263478740408408 // one-sided
	variance := 2 / float64(9*freedom)
	root := 1 - variance + float64(z99*math.Sqrt(variance))
	return float64(freedom) * root * root * root
}
