package tune

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const (
	// usualLeastVariety is kept until such a cast is shown to fall short of the target. The last
	// steps towards an extreme cost most of the variety, and a model of few episodes often asks for them in vain.
	usualLeastVariety = 0.8
	// leastToGiveUpVariety episodes of aiming are needed to show that, unless the target is farBeyondReach in log odds.
	leastToGiveUpVariety, farBeyondReach = 150, 2.5
	// A search needs more of its archives if its target lies beyond this share of the way to an extreme,
	// or if its cast has less than this share of the variety of random genomes.
	nearLimit, lowVariety = 0.9, 0.9
)

// choose fits the models to all that has been played, and moves the cast to where they expect the target.
// It reports whether the cast was selected freely, and not only adjusted.
func (a *aiming) choose(isEarly bool) (isNew bool) {
	const farMove, tolerated = 0.7, 0.05 // in log odds
	if a.cast == nil {
		a.cast = a.selectionOf(a.startingCast(a.target))
	}
	a.rateMembers(isEarly)
	start, mayStay := a.cast.copies(), len(a.tried) > 0 && a.target.Seconds == 0
	if mayStay {
		start = a.tried[argmax(len(a.tried), func(i int) float64 { return -a.expectedMiss(a.tried[i]) })]
	}
	from, now := a.selectionOf(start), a.mixtureOf(start)
	threatNow := a.meanThreat(now)
	move := effect{threat: a.wantedThreat() - threatNow.mean, length: (a.target.Seconds-a.seconds.Mean)/a.lengthUnit - a.aims[0].models[length].predict(now).mean}
	isShown := a.played >= leastToGiveUpVariety || math.Abs(move[threat]) > farBeyondReach
	if a.isExtreme && isShown && math.Abs(move[threat]) > float64(stats.RoughZ95*math.Sqrt(threatNow.variance))+tolerated {
		a.leastVariety = a.MinVariety
	}
	// An earlier tune's cast is varied already, and the less it changes the more its figures count.
	isEarly = isEarly && (a.From == nil || math.Abs(move[threat]) > farMove)
	isNew = isEarly || a.isExtreme
	g := goal{effect: from.effect.plus(move, 1), sides: a.sideGoals(from)}
	if a.target.Seconds > 0 && a.seconds.SD() > 0 {
		g.lengthWeight = 1
	}
	a.goal = g
	a.cast, a.isExtreme = a.moveWithinReach(a.selectionOf(start), g, isNew, a.leastVariety)
	if mayStay && !isEarly {
		// A move costs certainty, since the episodes so far were of other casts. So half of it, or none, may miss by less.
		halfway, _ := a.moveWithinReach(a.selectionOf(start), g.halfway(from, a.cast), false, a.leastVariety)
		options := []*castSelection{from, halfway, a.cast}
		best := argmax(len(options), func(i int) float64 { return -a.expectedMiss(options[i].copies()) })
		a.cast, isNew = options[best], isNew && best == 2
	}
	// Members are rated from random genomes, so the middle of the range is near 0.
	reach := a.extremeCast(math.Copysign(1, g.effect[threat])).effect[threat]
	isFar := math.Abs(g.effect[threat])-float64(math.Sqrt(threatNow.variance)/2) > float64(nearLimit*math.Abs(reach))
	a.needsMore = isFar || a.played > 0 && (a.isExtreme || a.cast.variety() < float64(lowVariety*a.randomVariety))
	return isNew
}

// wantedThreat is the mean over the targets.
func (a *aiming) wantedThreat() (mean float64) {
	for _, aim := range a.aims {
		mean -= stats.LogOdds(aim.WinRate) / float64(len(a.aims))
	}
	return mean
}

// meanThreat is a cast's, over the targets.
func (a *aiming) meanThreat(cast mixture) (mean normal) {
	count := float64(len(a.aims))
	for _, aim := range a.aims {
		own := aim.models[threat].predict(cast)
		mean = normal{mean.mean + own.mean/count, mean.variance + own.variance/stats.Squared(count)}
	}
	return mean
}

// expectedMiss is the mean squared error of a cast's threats, with what it passes of the limits.
func (a *aiming) expectedMiss(copies [][]int) (sum float64) {
	for _, aim := range a.aims {
		predicted := aim.models[threat].predict(a.mixtureOf(copies))
		sum += stats.Squared(predicted.mean+stats.LogOdds(aim.WinRate)) + predicted.variance
	}
	for _, l := range a.Limits {
		sum += stats.Squared(max(a.limitMiss(l, copies), 0))
	}
	return sum
}

// moveWithinReach moves a cast to a goal, or as near as the archives and a least variety allow.
// The win rate comes before the length, and the least variety before both.
func (t *tuner) moveWithinReach(c *castSelection, g goal, freely bool, leastVariety float64) (_ *castSelection, isExtreme bool) {
	const steps = 40
	isVaried := func() bool {
		return leastVariety == 0 || t.randomVariety == 0 || c.variety() >= float64(leastVariety*t.randomVariety)+rounding
	}
	easiest, hardest := t.extremeCast(-1), t.extremeCast(1)
	switch {
	case g.effect[threat] <= easiest.effect[threat]:
		c, isExtreme = easiest, true
	case g.effect[threat] >= hardest.effect[threat]:
		c, isExtreme = hardest, true
	default:
		c.moveTo(g, freely)
		if !isVaried() && !freely {
			c.moveTo(g, true)
		}
		for !isVaried() && g.lengthWeight >= 0.01 {
			g.lengthWeight *= 0.7
			c.moveTo(g, true)
		}
		if len(g.sides) > 0 && leastVariety > t.MinVariety {
			leastVariety = t.MinVariety // what was asked for comes before the usual variety
		}
	}
	from, middle := c.effect, effect{}.plus(easiest.effect, 0.5).plus(hardest.effect, 0.5)
	for step := 1.0; step <= steps && !isVaried(); step++ {
		isExtreme = true
		c.moveTowards(goal{effect: from.plus(middle.plus(from, -1), step/steps)})
	}
	return c, isExtreme
}
