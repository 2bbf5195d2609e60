package tune

import (
	"context"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	maxIterations  = 10
	leastIteration = 40 // episodes
	// The cast is selected freely in this many iterations, and from then on only adjusted.
	freeIterations = 4
)

// An iteration is how a cast really played, beside the effect that the surrogate predicted for it.
type iteration struct {
	measure.Outcomes
	effect   effect
	replaced bool // later casts were selected freely, so they have other members
}

// A searchResult is the cast for a target, and how the two extreme casts played.
type searchResult struct {
	selection        *castSelection
	easiest, hardest measure.Outcomes
	atExtreme        *measure.Outcomes // the one of those that the cast is, if either
}

// findExtremes selects the easiest and the hardest cast, and moves each towards
// the middle until it has the least variety that was asked for.
func (t *tuner) findExtremes() {
	const steps = 40
	t.easiest, t.hardest = t.extremeCast(-1), t.extremeCast(1)
	middle := t.middleEffect()
	for _, c := range []*castSelection{t.easiest, t.hardest} {
		extreme := c.effect
		for step := 1.0; step <= steps && !t.isVaried(c); step++ {
			c.moveTowards(goal{effect: extreme.plus(middle.plus(extreme, -1), step/steps)})
		}
	}
}

func (t *tuner) middleEffect() effect {
	return effect{}.plus(t.easiest.effect, 0.5).plus(t.hardest.effect, 0.5)
}

func (t *tuner) isVaried(c *castSelection) bool {
	if t.leastVariety == 0 {
		return true
	}
	variety, _ := t.variety.Of(c.populations())
	return variety >= t.leastVariety
}

// reselect moves a cast to a goal. While that leaves too little variety, it tries again with less weight on length.
func (t *tuner) reselect(c *castSelection, g goal, freely bool) {
	for {
		if freely {
			c.moveTowards(g)
		}
		c.moveTowards(goal{effect: g.effect, lengthWeight: g.lengthWeight, strict: true})
		if t.isVaried(c) || g.lengthWeight < 0.01 {
			return
		}
		g.lengthWeight *= 0.7
		freely = true
	}
}

// searchTarget is stochastic root finding: it plays a cast, estimates the threat that
// would meet the target, and selects a cast of that threat. The surrogate ranks
// members well, but only play in mixed teams tells the win rate.
func (t *tuner) searchTarget(ctx context.Context, number int, target Target) (*searchResult, error) {
	var iterations []iteration
	player := t.opponents[t.opponentIndex(target.Player)]
	play := func(c *castSelection, episodes int, replaced bool) error {
		seeds := eval.SeedSequence{Seed: t.seed(forSearch, uint64(number), uint64(len(iterations))), Use: eval.Aiming}
		outcomes, err := measure.CountOutcomes(ctx, t.evaluator, t.sampler(c, player, seeds).Take(episodes))
		iterations = append(iterations, iteration{outcomes, c.effect, replaced})
		return err
	}
	for _, c := range []*castSelection{t.easiest, t.hardest} {
		if err := play(c, t.budget.extreme, true); err != nil {
			return nil, err
		}
	}
	found := &searchResult{easiest: iterations[0].Outcomes, hardest: iterations[1].Outcomes}
	candidate, current := t.extremeCast(1), t.middleEffect()
	count := min(max(t.budget.search/leastIteration, 2), maxIterations)
	for i := 0; ; i++ {
		g := goal{effect: t.nextEffect(iterations, current, target)}
		if target.Seconds > 0 {
			g.lengthWeight = 1
		}
		switch {
		case g.effect[threat] <= t.easiest.effect[threat]:
			found.selection, found.atExtreme = t.easiest, &found.easiest
		case g.effect[threat] >= t.hardest.effect[threat]:
			found.selection, found.atExtreme = t.hardest, &found.hardest
		default:
			t.reselect(candidate, g, i < freeIterations || found.atExtreme != nil)
			found.selection, found.atExtreme = candidate, nil
		}
		if i == count {
			return found, nil
		}
		current = found.selection.effect
		if err := play(found.selection, share(t.budget.search, i, count), i < freeIterations-1); err != nil {
			return nil, err
		}
		if t.OnTry != nil {
			t.OnTry(t.evaluator.Progress, iterations[len(iterations)-1].rate())
		}
	}
}

// nextEffect extrapolates from each iteration to the target, along a line in log odds,
// and takes the inverse-variance weighted mean. So an iteration counts for less the
// fewer its episodes, and the further it was from the current cast.
func (t *tuner) nextEffect(iterations []iteration, current effect, target Target) effect {
	const curvature = 0.3   // the line's error, as a share of its rise
	const memberError = 0.4 // the surrogate's error for one member, in log odds
	slope := fitSlope(iterations)
	var sum, weights effect
	for _, it := range iterations {
		away := float64(float64(curvature*slope) * (it.effect[threat] - current[threat]))
		longer := float64(2*(it.effect[length]-current[length])) / max(t.seconds.Mean, 1e-9)
		modelVariance := float64(away * away)
		if target.Seconds > 0 {
			modelVariance += float64(longer * longer)
		}
		if it.replaced {
			modelVariance += memberError * memberError / float64(t.castSize)
		}
		weight := 1 / (it.variance(float64((it.rate()+target.WinRate)/2)) + modelVariance)
		sum[threat] += float64(weight * (it.effect[threat] + (stats.LogOdds(it.rate())-stats.LogOdds(target.WinRate))/slope))
		weights[threat] += weight
		// A mean length is far less noisy than a win rate.
		weight = 1 / (0.5/float64(it.Episodes()) + modelVariance)
		sum[length] += float64(weight * (it.effect[length] + target.Seconds - it.Seconds.Mean))
		weights[length] += weight
	}
	return effect{sum[threat] / weights[threat], sum[length] / weights[length]}
}

// rate is the win rate, kept off 0 and 1.
func (it iteration) rate() float64 {
	return (float64(it.Wins()) + 0.25) / (float64(it.Episodes()) + 0.5)
}

// variance is that of the iteration's log odds, at a true rate.
func (it iteration) variance(rate float64) float64 {
	return 1 / float64(float64(float64(it.Episodes())*rate)*(1-rate))
}

// fitSlope fits how far the log odds of a win fall for each unit of threat, by
// weighted least squares that shrinks towards a prior.
func fitSlope(iterations []iteration) float64 {
	// If the predictions were exact, and the win rate a half, the slope would be 4.
	const priorSlope, priorWeight = 4, 0.25
	var total, meanThreat, meanOdds float64
	for _, it := range iterations {
		weight := 1 / it.variance(it.rate())
		total += weight
		meanThreat += float64(weight / total * (it.effect[threat] - meanThreat))
		meanOdds += float64(weight / total * (stats.LogOdds(it.rate()) - meanOdds))
	}
	fall, spread := priorSlope*priorWeight, priorWeight
	for _, it := range iterations {
		away := it.effect[threat] - meanThreat
		fall += float64(away*(meanOdds-stats.LogOdds(it.rate()))) / it.variance(it.rate())
		spread += float64(away*away) / it.variance(it.rate())
	}
	return max(fall/spread, 1)
}
