package tune

import (
	"context"

	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	leastBatch = 16 // episodes. Up to so many workers are always busy.
	// The cast is selected freely in this share of the aiming, and from then on only adjusted, so that earlier batches still count.
	freeShare = 0.05
	// mostExplored is the share of a search that may go to exploring.
	mostExplored = 0.45
)

// mostDetailed episodes of a batch collect all that a report shows, since that slows a fast game.
const mostDetailed = 40

// An aiming is the search for one cast. As in adaptive threshold methods such as QUEST, it always plays
// the cast that is now expected to meet the target, since that is where an episode tells most.
type aiming struct {
	*tuner
	aims   []*aim // one, unless the cast is for several targets
	target Target // the first one's

	cast         *castSelection
	goal         goal
	eventEffects [][][]float64
	leastVariety float64 // as a share of random genomes'
	isExtreme    bool    // the target seems to lie beyond what the archives and the least variety allow
	needsMore    bool    // it seems to be near that limit, or beyond it

	played      int
	playedLimit bool      // the last batch was of a cast at the limit
	tried       [][][]int // the copies of each cast that has been played
	recent      *recentPlay
}

// An aim is one target of a cast, with the models of its condition.
type aim struct {
	Target
	against condition
	models  [2]*model
	recent  measure.Outcomes
}

func (t *tuner) newAiming(targets []Target) *aiming {
	a := &aiming{tuner: t, target: targets[0], leastVariety: t.MinVariety, recent: newRecentPlay(t.experiment)}
	for _, target := range targets {
		against := t.conditionOf(target)
		target.Player = t.opponents[against.opponent].Name
		a.aims = append(a.aims, &aim{Target: target, against: against})
	}
	if a.target.Seconds == 0 { // a length is never shown to be out of reach in that way
		a.leastVariety = max(t.MinVariety, usualLeastVariety)
	}
	return a
}

// findCast searches within the cast's share of the episodes, and gives the last cast its figures.
func (a *aiming) findCast(ctx context.Context, castsLeft int) (Cast, error) {
	planned, limit := a.allowance(castsLeft)
	if err := a.search(ctx, planned, limit); err != nil {
		return Cast{}, err
	}
	return a.finish(ctx)
}

// search plays until the evaluator has done so many episodes or, with a tolerance, until the verdict is settled.
func (a *aiming) search(ctx context.Context, planned, limit int) error {
	planned -= a.evaluator.Progress.Done
	for {
		left := limit - a.evaluator.Progress.Done
		isNew := a.choose(left > 0 && a.played <= int(freeShare*float64(planned)))
		mayExplore := a.needsMore && a.canExplore(left)
		if left <= 0 || a.isSettled() && !mayExplore {
			return nil
		}
		var err error
		if mayExplore {
			err = a.explore(ctx, a.aims[len(a.batches)%len(a.aims)].against, min(max(a.budget.search/20, leastBatch), left/3))
		} else {
			err = a.playCast(ctx, a.nextBatch(planned, left), isNew)
		}
		if err == nil && a.needsMore && !mayExplore {
			err = a.breed() // which costs no episodes
		}
		if err == nil && !a.needsMore && a.missesSideGoals() {
			err = a.breedFor(a.towardsGoal())
		}
		if err != nil {
			return err
		}
	}
}

// canExplore reports whether more exploring is affordable, and would teach much. A few episodes add little to an earlier tune's.
func (a *aiming) canExplore(left int) bool {
	least := 3 * leastBatch
	if a.From != nil {
		least *= 3
	}
	return left > least && float64(a.explored) < mostExplored*float64(a.budget.search*len(a.Targets)) && !a.knowsThreats(a.surrogates[0])
}

// nextBatch grows with what has been played, since the cast then moves less.
func (a *aiming) nextBatch(planned, left int) int {
	size := max(min(a.played/2, max(planned, a.played)/7), planned/40, leastBatch*len(a.aims))
	if left < size+size/2 {
		return left
	}
	return size
}

// isSettled gives up on a target beyond reach only once the most extreme cast has been played.
func (a *aiming) isSettled() bool {
	if a.Tolerance == 0 || a.played == 0 {
		return false
	}
	var verdicts []estimate.TargetVerdict
	for _, aim := range a.aims {
		interval := winInterval(aim.models[threat].predict(a.mixtureOf(a.cast.copies())), stoppingZ)
		verdicts = append(verdicts, estimate.JudgeTarget(interval, aim.WinRate, a.Tolerance))
	}
	for _, limit := range a.judgeLimits() {
		verdicts = append(verdicts, limit.Verdict)
	}
	mayImprove := a.isExtreme && !a.playedLimit || len(a.goal.sides) > 0 && a.played < a.budget.search*len(a.aims)/2
	return worst(verdicts...) == estimate.Met || worst(verdicts...) == estimate.Missed && !mayImprove
}

// isAtLimit reports whether the search would go further if it could.
func (a *aiming) isAtLimit() bool { return a.isExtreme && a.leastVariety == a.MinVariety }

func winInterval(threat normal, z float64) [2]float64 {
	bounds := threat.bounds(z)
	return [2]float64{winRateAt(bounds[1]), winRateAt(bounds[0])}
}

// playCast shares some episodes among the targets.
func (a *aiming) playCast(ctx context.Context, count int, isNew bool) error {
	if isNew {
		a.recent = newRecentPlay(a.experiment)
	}
	copies := a.cast.copies()
	a.tried = append(a.tried, copies)
	a.recent.casts = append(a.recent.casts, playedCast{copies, count})
	a.expectMore(count)
	for i, aim := range a.aims {
		if isNew {
			aim.recent = measure.Outcomes{}
		}
		if err := a.playFor(ctx, aim, copies, share(count, i, len(a.aims))); err != nil {
			return err
		}
	}
	a.played += count
	a.playedLimit = a.isAtLimit()
	return nil
}

func (a *aiming) playFor(ctx context.Context, aim *aim, copies [][]int, count int) error {
	if count == 0 {
		return nil
	}
	outcomes, episodes, err := a.play(ctx, request{copies, aim.against, count, func(number int, trial *eval.Trial) {
		if number < mostDetailed {
			trial.Collect = eval.Traits | eval.Branches | eval.Movement
		}
	}, func(trial *eval.Trial, result *eval.Result) {
		aim.recent.Add(trial, result)
		a.recent.add(trial, result)
	}})
	if err != nil {
		return err
	}
	a.learn(batch{Outcomes: outcomes, cast: a.mixtureOf(copies), against: aim.against}, episodes)
	if a.OnTry != nil {
		a.OnTry(a.evaluator.Progress, float64(outcomes.Wins())/float64(count))
	}
	return nil
}
