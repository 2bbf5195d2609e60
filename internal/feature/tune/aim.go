package tune

import (
	"context"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	maxShots  = 10
	leastShot = 40 // episodes
	// The cast is chosen afresh for this many shots, and from then on only adjusted.
	looseShots = 4
)

// A shot is a trial of a cast whose predicted effect is known.
type shot struct {
	measure.Outcomes
	effect effect
	loose  bool // the cast was later chosen afresh
}

// A find is the cast for a target, and what was seen of the archives' limits.
type find struct {
	*casting
	easiest, hardest measure.Outcomes
	atEnd            *measure.Outcomes // the one of those that the cast is, if either
}

// findEnds takes the most extreme casts of the archives, and draws each back
// towards the middle as far as the least variety demands.
func (t *tuner) findEnds() error {
	const steps = 40
	t.easiest, t.hardest = t.newCasting(-1), t.newCasting(1)
	middle := effect{}.plus(t.easiest.effect, 0.5).plus(t.hardest.effect, 0.5)
	for _, end := range []*casting{t.easiest, t.hardest} {
		extreme := end.effect
		for step := 1.0; step <= steps; step++ {
			if enough, err := t.isVaried(end); err != nil {
				return err
			} else if enough {
				break
			}
			end.approach(goal{effect: extreme.plus(middle.plus(extreme, -1), step/steps)})
		}
	}
	return nil
}

func (t *tuner) isVaried(c *casting) (bool, error) {
	if t.leastVariety == 0 {
		return true, nil
	}
	variety, _, err := t.variety.OfCast(c.cast())
	return variety >= t.leastVariety, err
}

// recast moves a cast to a goal, but gives up length, little by little, to keep the least variety.
func (t *tuner) recast(c *casting, g goal, afresh bool) error {
	for {
		if afresh {
			c.approach(g)
		}
		c.approach(goal{effect: g.effect, lengthWeight: g.lengthWeight, strict: true})
		if enough, err := t.isVaried(c); enough || err != nil || g.lengthWeight < 0.01 {
			return err
		}
		g.lengthWeight, afresh = g.lengthWeight*0.7, true
	}
}

// aim corrects the archives' predictions by play. They rank members well, but
// only mixed teams tell the win rate.
func (t *tuner) aim(ctx context.Context, number int, target Target) (*find, error) {
	var shots []shot
	shoot := func(c *casting, episodes int, loose bool) error {
		seeds := eval.SeedSequence{Seed: t.seed(forAiming, uint64(number), uint64(len(shots))), Use: eval.Aiming}
		outcomes, err := t.try(ctx, c.cast(), t.seats[t.seatOf(target.Player)], episodes, seeds)
		shots = append(shots, shot{outcomes, c.effect, loose})
		return err
	}
	easiest, hardest := t.easiest, t.hardest
	for _, end := range []*casting{easiest, hardest} {
		if err := shoot(end, t.budget.end, true); err != nil {
			return nil, err
		}
	}
	f := &find{easiest: shots[0].Outcomes, hardest: shots[1].Outcomes}
	moving := t.newCasting(1)
	count := min(max(t.budget.aim/leastShot, 2), maxShots)
	near := effect{}.plus(easiest.effect, 0.5).plus(hardest.effect, 0.5)
	for i := 0; ; i++ {
		g := goal{effect: t.nextEffect(shots, near, target)}
		if target.Seconds > 0 {
			g.lengthWeight = 1
		}
		switch {
		case g.effect[threat] <= easiest.effect[threat]:
			f.casting, f.atEnd = easiest, &f.easiest
		case g.effect[threat] >= hardest.effect[threat]:
			f.casting, f.atEnd = hardest, &f.hardest
		default:
			if err := t.recast(moving, g, i < looseShots || f.atEnd != nil); err != nil {
				return nil, err
			}
			f.casting, f.atEnd = moving, nil
		}
		if near = f.effect; i == count {
			return f, nil
		}
		if err := shoot(f.casting, share(t.budget.aim, i, count), i < looseShots-1); err != nil {
			return nil, err
		}
		if t.OnTry != nil {
			t.OnTry(t.evaluator.Progress, shots[len(shots)-1].rate())
		}
	}
}

// nextEffect averages where each shot says that the target lies. A shot counts
// for less the fewer its episodes, and the further it was from the present cast.
func (t *tuner) nextEffect(shots []shot, near effect, target Target) effect {
	const bend, memberError = 0.3, 0.4 // of a straight line's rise; in log odds
	slope := slopeOf(shots)
	var sum, weights effect
	for _, s := range shots {
		away := float64(float64(bend*slope) * (s.effect[threat] - near[threat]))
		longer := float64(2*(s.effect[length]-near[length])) / max(t.seconds.Mean, 1e-9)
		doubt := float64(away * away)
		if target.Seconds > 0 {
			doubt += float64(longer * longer)
		}
		if s.loose {
			doubt += memberError * memberError / float64(t.castSize)
		}
		weight := 1 / (s.noise(float64((s.rate()+target.WinRate)/2)) + doubt)
		sum[threat] += float64(weight * (s.effect[threat] + (stats.LogOdds(s.rate())-stats.LogOdds(target.WinRate))/slope))
		weights[threat] += weight
		// A mean length is far less noisy than a win rate.
		weight = 1 / (0.5/float64(s.Episodes()) + doubt)
		sum[length] += float64(weight * (s.effect[length] + target.Seconds - s.Seconds.Mean))
		weights[length] += weight
	}
	return effect{sum[threat] / weights[threat], sum[length] / weights[length]}
}

// rate is the win rate, kept off 0 and 1.
func (s shot) rate() float64 { return (float64(s.Wins()) + 0.25) / (float64(s.Episodes()) + 0.5) }

// noise is the variance of the shot's log odds, at a true rate.
func (s shot) noise(rate float64) float64 {
	return 1 / float64(float64(float64(s.Episodes())*rate)*(1-rate))
}

// slopeOf fits how far the log odds of a win fall for each unit of threat.
func slopeOf(shots []shot) float64 {
	// If the predictions were exact, and the match even, it would be 4.
	const expected, trust = 4, 0.25
	var total, meanThreat, meanOdds float64
	for _, s := range shots {
		weight := 1 / s.noise(s.rate())
		total += weight
		meanThreat += float64(weight / total * (s.effect[threat] - meanThreat))
		meanOdds += float64(weight / total * (stats.LogOdds(s.rate()) - meanOdds))
	}
	fall, spread := expected*trust, trust
	for _, s := range shots {
		away := s.effect[threat] - meanThreat
		fall += float64(away*(meanOdds-stats.LogOdds(s.rate()))) / s.noise(s.rate())
		spread += float64(away*away) / s.noise(s.rate())
	}
	return max(fall/spread, 1)
}
