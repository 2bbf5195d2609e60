package tune

import (
	"context"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// mostCompromises is the number of casts that show what can be reached, if one cast misses its targets.
const mostCompromises = 2

// finish gives the last cast its figures and its verdict.
func (a *aiming) finish(ctx context.Context) (_ Cast, err error) {
	a.expectMore(a.afterSearch(a.budget))
	first := a.aims[0]
	cast := Cast{Target: first.Target, genomes: a.castOf(a.cast.copies()), selection: a.cast}
	for _, aim := range a.aims {
		figures, err := a.ownFigures(ctx, aim)
		if err != nil {
			return Cast{}, err
		}
		cast.Targets = append(cast.Targets, TargetResult{Target: aim.Target, Figures: figures})
	}
	cast.Figures = cast.Targets[0].Figures
	a.describe(&cast)
	if err := a.addOtherPlayers(ctx, &cast); err != nil {
		return Cast{}, err
	}
	if cast.Easiest, err = a.endOfRange(ctx, -1, cast.Figures); err != nil {
		return Cast{}, err
	}
	if cast.Hardest, err = a.endOfRange(ctx, 1, cast.Figures); err != nil {
		return Cast{}, err
	}
	cast.judge(a.verdictTolerance(), a.isExtreme, a.isAtLimit(), a.MinVariety)
	if len(cast.Targets) > 1 && a.budget.compromise() > 0 && slices.ContainsFunc(cast.Targets, func(t TargetResult) bool { return !t.Met }) {
		cast.Compromises, err = a.compromises(ctx)
	}
	return cast, err
}

// ownFigures are those of a target. Unless fresh episodes were asked for, they come from the search.
func (a *aiming) ownFigures(ctx context.Context, aim *aim) (Figures, error) {
	if a.budget.fresh > 0 {
		return a.measure(ctx, a.cast, a.opponents[aim.against.opponent], aim.Level, a.budget.fresh)
	}
	figures := a.predictFigures(a.cast, aim)
	figures.TimeoutRate = float64(aim.recent.Counts[arenas.TimedOut]) / float64(max(aim.recent.Episodes(), 1))
	for _, b := range a.batchesAgainst(aim.against) {
		figures.Episodes += b.Episodes()
	}
	return figures, nil
}

// describe adds all that the search's own episodes show.
func (a *aiming) describe(cast *Cast) {
	if variety, byClass := a.variety.Of(a.populationsOf(a.cast.copies())); len(byClass) > 0 {
		cast.Diversity = &Diversity{Variety: variety, VarietyRatio: 1, ClassVariety: byClass}
		if a.randomVariety > 0 {
			cast.VarietyRatio = variety / a.randomVariety
		}
	}
	if distinctness, byClass := a.recent.watcher.Distinctness(); len(byClass) > 0 {
		cast.Distinctness, cast.DistinctnessInterval = &distinctness, a.recent.watcher.Interval(distinctness)
	}
	cast.Events = map[string]float64{}
	for event, name := range arenas.Names(a.experiment.Arena.Spec.Events) {
		cast.Events[name] = a.eventMean(a.cast.copies(), event).mean
		if !a.recent.isOften[event] {
			cast.Events[name], cast.OnceEvents = min(cast.Events[name], 1), append(cast.OnceEvents, name)
		}
	}
	cast.record, cast.Limits, cast.Margins = a.recent.branches.Record(), a.judgeLimits(), a.recent.margins()
	cast.habits = a.recent.habits
	if len(a.aims) == 1 {
		cast.Levels = a.recent.levels(a.experiment, cast.Player)
	}
}

// addOtherPlayers measures the cast against every player, and against its own in each other style.
func (a *aiming) addOtherPlayers(ctx context.Context, cast *Cast) error {
	for _, opponent := range a.opponents {
		if own := slices.IndexFunc(cast.Targets, func(t TargetResult) bool { return t.Player == opponent.Name }); own >= 0 {
			cast.Against = append(cast.Against, cast.Targets[own].Figures)
			continue
		}
		figures, err := a.measure(ctx, a.cast, opponent, a.target.Level, a.budget.other)
		if err != nil {
			return err
		}
		cast.Against = append(cast.Against, figures)
	}
	own := a.opponents[a.aims[0].against.opponent]
	for _, style := range arenas.Names(a.experiment.Spec().Styles) {
		switch {
		case style == own.Style:
		case a.budget.style == 0:
			cast.UntriedStyles = append(cast.UntriedStyles, style)
		default:
			figures, err := a.measure(ctx, a.cast, Player{style, own.Skill, style}, a.target.Level, a.budget.style)
			if err != nil {
				return err
			}
			cast.Styles = append(cast.Styles, figures)
		}
	}
	return nil
}

// compromises measures casts that meet the first target, and the last, and come as near as they can to the others.
func (a *aiming) compromises(ctx context.Context) (all [][]Figures, _ error) {
	for _, kept := range [mostCompromises]*aim{a.aims[0], a.aims[len(a.aims)-1]} {
		g := a.goal.halfway(a.cast, a.cast) // keeps the gaps as they are
		g.effect[threat] -= stats.LogOdds(kept.WinRate) + kept.models[threat].predict(a.mixtureOf(a.cast.copies())).mean
		cast, _ := a.moveWithinReach(a.selectionOf(a.cast.copies()), g, false, a.MinVariety)
		var row []Figures
		for _, aim := range a.aims {
			figures, err := a.measure(ctx, cast, a.opponents[aim.against.opponent], aim.Level, a.budget.compromise())
			if err != nil {
				return nil, err
			}
			row = append(row, figures)
		}
		all = append(all, row)
	}
	return all, nil
}

// bestSoFar picks a cast with no more play. Before the opening has ended, that is the starting cast, with no figures.
func (a *aiming) bestSoFar() Cast {
	if len(a.surrogates) == 0 {
		return Cast{Target: a.target, genomes: a.castOf(a.startingCast(a.target))}
	}
	a.choose(true)
	return Cast{Target: a.target, genomes: a.castOf(a.cast.copies()), Figures: a.predictFigures(a.cast, a.aims[0])}
}

// endOfRange gives the figures of the hardest cast or, for a sign of -1, the easiest. If the tuned cast is that one, or does better than it is expected to, it gives those.
func (a *aiming) endOfRange(ctx context.Context, sign float64, tuned Figures) (figures Figures, err error) {
	end, _ := a.moveWithinReach(nil, goal{effect: effect{threat: math.Inf(int(sign))}}, true, a.MinVariety)
	if first := a.aims[0]; a.budget.extreme == 0 {
		figures = a.predictFigures(end, first)
	} else {
		figures, err = a.measure(ctx, end, a.opponents[first.against.opponent], first.Level, a.budget.extreme)
	}
	if a.isAtLimit() && (a.cast.effect[threat] > 0) == (sign > 0) || (figures.WinRate > tuned.WinRate) == (sign > 0) {
		figures = tuned
	}
	return figures, err
}

// measure plays fresh episodes, which are the same for all casts and players.
func (a *aiming) measure(ctx context.Context, c *castSelection, player Player, level, episodes int) (Figures, error) {
	sampler := eval.NewSampler(a.experiment, a.populationsOf(c.copies()), eval.SeedSequence{Seed: a.seed(forFigures)})
	outcomes, err := measure.CountOutcomes(ctx, a.evaluator, trialsUnder(sampler, a.scripted(player), level, episodes))
	return figuresOf(outcomes, player.Name), err
}

func figuresOf(o measure.Outcomes, player string) Figures {
	seconds, _ := o.Seconds.Interval() // of one episode there is none
	return Figures{
		Player: player, Episodes: o.Episodes(), WinRate: o.Rate(arenas.PlayerWon), Interval: o.Interval(arenas.PlayerWon),
		TimeoutRate: o.Rate(arenas.TimedOut), Seconds: o.Seconds.Mean, SecondsInterval: seconds,
	}
}

func (a *aiming) predictFigures(c *castSelection, aim *aim) Figures {
	cast := a.mixtureOf(c.copies())
	threat, length := aim.models[threat].predict(cast), aim.models[length].predict(cast)
	seconds := func(length float64) float64 { return max(a.seconds.Mean+float64(length*a.lengthUnit), 0) }
	bounds := length.bounds(stats.RoughZ95)
	return Figures{
		Player: aim.Player, Modelled: true, WinRate: winRateAt(threat.mean), Interval: winInterval(threat, stats.RoughZ95),
		Seconds: seconds(length.mean), SecondsInterval: [2]float64{seconds(bounds[0]), seconds(bounds[1])},
	}
}
