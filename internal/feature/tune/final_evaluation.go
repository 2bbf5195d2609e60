package tune

import (
	"context"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	// Format is the version of the files that tune writes.
	Format = 1
	// Tolerance is how far a win rate may be from its target.
	Tolerance = 0.03 + 1e-9
)

// A Report is the casts that were found, and how they fare.
type Report struct {
	Format   int      `json:"format"`
	Arena    string   `json:"arena"`
	Seed     uint64   `json:"seed"`
	Episodes int      `json:"episodes"` // all that were played
	Players  []Player `json:"players"`  // the experiment's is first
	// RandomVariety is that of random genomes, within the same bounds.
	RandomVariety float64 `json:"random_variety,omitzero"`
	MinVariety    float64 `json:"min_variety"`
	// GeneratedLevels is set if the figures are for a sample of the levels that the arena can make.
	GeneratedLevels bool   `json:"generated_levels"`
	Casts           []Cast `json:"casts"`

	// Options are those that the search used. A report that was read from a folder has none.
	Options Options `json:"-"`

	experiment *config.Experiment
	archives   []*archive
}

// A Cast is what was found for one target, with its figures against that target's player.
type Cast struct {
	Target     Target `json:"target"`
	Met        bool   `json:"met"`
	WinRateMet bool   `json:"win_rate_met"`
	SecondsMet bool   `json:"seconds_met"`
	Figures
	*Diversity // nil where the game makes every decision itself
	// Hardest and Easiest are the ends of what the archives can reach.
	Hardest    Figures               `json:"hardest"`
	Easiest    Figures               `json:"easiest"`
	Against    []Figures             `json:"against"` // in the order of the report's players
	Archetypes []behaviour.Archetype `json:"archetypes"`

	selection *castSelection
	record    *behaviour.Record
}

// A Diversity is how varied a cast is.
type Diversity struct {
	Variety      float64            `json:"variety"`
	VarietyRatio float64            `json:"variety_ratio"` // to the report's RandomVariety
	ClassVariety map[string]float64 `json:"class_variety"`
}

// Figures are how a cast fares against a player. Intervals are 95% ones.
type Figures struct {
	Player          string     `json:"player"`
	Episodes        int        `json:"episodes"`
	WinRate         float64    `json:"player_win_rate"`
	Interval        [2]float64 `json:"interval"`
	TimeoutRate     float64    `json:"timeout_rate"`
	Seconds         float64    `json:"episode_seconds"`
	SecondsInterval [2]float64 `json:"seconds_interval"`
}

// Met reports whether every cast met its target.
func (r *Report) Met() bool {
	return !slices.ContainsFunc(r.Casts, func(c Cast) bool { return !c.Met })
}

// OutOfReach reports whether the win rate was missed because no cast of the archives has it.
func (c *Cast) OutOfReach() bool {
	return !c.WinRateMet && (c.Target.WinRate < c.Hardest.WinRate || c.Target.WinRate > c.Easiest.WinRate)
}

// newReport starts the report, and measures the variety of random genomes, against which casts are held.
func (t *tuner) newReport(ctx context.Context) (_ *Report, err error) {
	e := t.experiment
	r := &Report{Format: Format, Arena: e.Arena.Spec.Name, Seed: e.Seed, Players: t.opponents, experiment: e}
	_, noSecondLevel := e.Layout(1)
	r.GeneratedLevels = len(e.Levels) == 0 && noSecondLevel == nil
	if t.variety, err = measure.NewVariety(ctx, t.evaluator); err != nil {
		return nil, err
	}
	variety, byClass, err := t.variety.OfCast(nil)
	if err == nil && len(byClass) == 0 && t.MinVariety > 0 {
		if !t.varietyOptional {
			return nil, input.Errorf("--min-variety needs a variety, and there is none where the game makes every decision itself")
		}
		t.MinVariety = 0
	}
	t.leastVariety = t.MinVariety * variety
	r.RandomVariety, r.MinVariety = variety, t.MinVariety
	r.Options = t.Options
	return r, err
}

// finalEvaluation measures a cast on held-out episodes, which are the same for all casts and players.
func (t *tuner) finalEvaluation(ctx context.Context, target Target, found *searchResult, randomVariety float64) (_ Cast, err error) {
	own := t.opponentIndex(target.Player)
	target.Player = t.opponents[own].Name
	cast := Cast{Target: target, selection: found.selection}
	for i, player := range t.opponents {
		var outcomes measure.Outcomes
		sampler := t.sampler(found.selection, player, eval.SeedSequence{Seed: t.seed(forFigures)})
		if i == own {
			outcomes, cast.record, err = t.playAndRecord(ctx, sampler)
		} else {
			outcomes, err = measure.CountOutcomes(ctx, t.evaluator, sampler.Take(t.budget.other))
		}
		if err != nil {
			return Cast{}, err
		}
		if i == own && found.atExtreme != nil {
			*found.atExtreme = outcomes // a better measure of the same cast
		}
		cast.Against = append(cast.Against, figuresOf(outcomes, player.Name))
	}
	cast.Figures = cast.Against[own]
	cast.Hardest, cast.Easiest = figuresOf(found.hardest, target.Player), figuresOf(found.easiest, target.Player)
	if variety, byClass := t.variety.Of(found.selection.populations()); len(byClass) > 0 {
		cast.Diversity = &Diversity{Variety: variety, VarietyRatio: 1, ClassVariety: byClass}
		if randomVariety > 0 {
			cast.VarietyRatio = variety / randomVariety
		}
	}
	cast.giveVerdict(found.atExtreme != nil, t.MinVariety)
	for class, p := range found.selection.classes {
		cast.record.Classes[class].Archetypes = p.archetypes(t.experiment.Emotions.Names())
		cast.Archetypes = append(cast.Archetypes, cast.record.Classes[class].Archetypes...)
	}
	return cast, nil
}

// playAndRecord plays a cast's final episodes, and counts the branches taken in the
// first of them, so that the page needs no episodes of its own.
func (t *tuner) playAndRecord(ctx context.Context, sampler *eval.Sampler) (outcomes measure.Outcomes, _ *behaviour.Record, _ error) {
	const mostCounted = 200
	record, err := measure.CountBranches(ctx, t.evaluator, sampler.Take(min(t.budget.fresh, mostCounted)), outcomes.Add)
	if err == nil {
		err = t.evaluator.Play(ctx, sampler.Take(t.budget.fresh-record.BranchEpisodes), outcomes.Add)
	}
	return outcomes, record, err
}

// giveVerdict allows a miss of 3 points, and of 5% in length. A search with few episodes
// cannot be that exact, so there it is enough that the interval comes that near. The
// easiest or hardest cast gets no such allowance, since more episodes would not move it.
func (c *Cast) giveVerdict(isExtreme bool, minVariety float64) {
	const lengthShare = 0.05
	beyond := func(interval [2]float64, target float64) float64 { return max(interval[0]-target, target-interval[1]) }
	rate, seconds := c.Target.WinRate, c.Target.Seconds
	allowance := Tolerance
	if isExtreme {
		allowance = 0
	}
	c.WinRateMet = math.Abs(c.WinRate-rate) <= Tolerance || c.Episodes < DefaultEpisodes && beyond(c.Interval, rate) <= allowance
	c.SecondsMet = seconds == 0 || math.Abs(c.Seconds-seconds) <= lengthShare*seconds || beyond(c.SecondsInterval, seconds) <= 0
	c.Met = c.WinRateMet && c.SecondsMet && (minVariety == 0 || c.Diversity != nil && c.VarietyRatio >= minVariety)
}

func figuresOf(o measure.Outcomes, player string) Figures {
	seconds, _ := o.Seconds.Interval() // the budget gives every figure two episodes or more
	return Figures{
		Player: player, Episodes: o.Episodes(), WinRate: o.Rate(arenas.PlayerWon), Interval: o.Interval(arenas.PlayerWon),
		TimeoutRate: o.Rate(arenas.TimedOut), Seconds: o.Seconds.Mean, SecondsInterval: seconds,
	}
}
