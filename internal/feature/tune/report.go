package tune

import (
	"context"
	"fmt"
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	reportFormat = 1
	// tolerance is how far a win rate may be from its target.
	tolerance = 0.03 + 1e-9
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

	experiment *config.Experiment
	options    Options
	archives   []*archive
}

// A Cast is what was found for one target, with its figures against that target's player.
type Cast struct {
	Target     Target `json:"target"`
	Met        bool   `json:"met"`
	WinRateMet bool   `json:"win_rate_met"`
	SecondsMet bool   `json:"seconds_met"`
	Figures
	*Spread // nil where the lab makes no decisions
	// Hardest and Easiest are the ends of what the archives can reach.
	Hardest    Figures               `json:"hardest"`
	Easiest    Figures               `json:"easiest"`
	Against    []Figures             `json:"against"` // in the order of the report's players
	Archetypes []behaviour.Archetype `json:"archetypes"`

	casting *casting
	record  *behaviour.Record
}

// A Spread is how varied a cast is.
type Spread struct {
	Variety      float64            `json:"variety"`
	VarietyRatio float64            `json:"variety_ratio"` // to the report's RandomVariety
	ClassVariety map[string]float64 `json:"class_variety"`
}

// ofRandom shows the ratio.
func (s *Spread) ofRandom() string {
	if s == nil {
		return "unknown"
	}
	return fmt.Sprintf("%.0f%%", 100*s.VarietyRatio)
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
	for _, cast := range r.Casts {
		if !cast.Met {
			return false
		}
	}
	return true
}

// outOfReach reports whether the win rate was missed because no cast of the archives has it.
func (c *Cast) outOfReach() bool {
	return !c.WinRateMet && (c.Target.WinRate < c.Hardest.WinRate || c.Target.WinRate > c.Easiest.WinRate)
}

func (t *tuner) newReport(ctx context.Context) (_ *Report, err error) {
	e := t.experiment
	r := &Report{Format: reportFormat, Arena: t.spec.Name, Seed: e.Seed, MinVariety: t.MinVariety, experiment: e, options: t.Options}
	_, noSecondLevel := e.Layout(1)
	r.GeneratedLevels = len(e.Levels) == 0 && noSecondLevel == nil
	for _, s := range t.seats {
		r.Players = append(r.Players, s.Player)
	}
	if t.variety, err = measure.NewVariety(ctx, t.evaluator); err != nil {
		return nil, err
	}
	variety, byClass, err := t.variety.OfCast(nil)
	if err == nil && len(byClass) == 0 && t.MinVariety > 0 {
		if !t.lenient {
			return nil, input.Errorf("--min-variety needs a variety, and there is none where the game makes every decision itself")
		}
		t.MinVariety, r.MinVariety, r.options.MinVariety = 0, 0, 0
	}
	r.RandomVariety, t.leastVariety = variety, t.MinVariety*variety
	return r, err
}

// judge measures a find on episodes that the search never saw. All casts and players meet the same ones.
func (t *tuner) judge(ctx context.Context, target Target, found *find, randomVariety float64) (_ Cast, err error) {
	aimedAt, genomes := t.seatOf(target.Player), found.cast()
	target.Player = t.seats[aimedAt].Name
	cast := Cast{Target: target, casting: found.casting}
	for i, player := range t.seats {
		var outcomes measure.Outcomes
		if i == aimedAt {
			outcomes, cast.record, err = t.tryAndRecord(ctx, genomes, player)
		} else {
			outcomes, err = t.try(ctx, genomes, player, t.budget.other, eval.SeedSequence{Seed: t.seed(forFigures)})
		}
		if err != nil {
			return Cast{}, err
		}
		if i == aimedAt && found.atEnd != nil {
			*found.atEnd = outcomes
		}
		cast.Against = append(cast.Against, figuresOf(outcomes, player.Name))
	}
	cast.Figures, cast.Hardest, cast.Easiest = cast.Against[aimedAt], figuresOf(found.hardest, target.Player), figuresOf(found.easiest, target.Player)
	spread := &Spread{VarietyRatio: 1}
	if spread.Variety, spread.ClassVariety, err = t.variety.OfCast(genomes); randomVariety > 0 {
		spread.VarietyRatio = spread.Variety / randomVariety
	}
	if len(spread.ClassVariety) > 0 {
		cast.Spread = spread
	}
	cast.giveVerdict(found.atEnd != nil, t.MinVariety)
	for class, p := range found.parts {
		cast.record.Classes[class].Archetypes = p.archetypes(t.plan.Emotions)
		cast.Archetypes = append(cast.Archetypes, cast.record.Classes[class].Archetypes...)
	}
	return cast, err
}

// giveVerdict allows 3 points and 5% of the length. Few episodes cannot aim
// that well, so then it is enough that the interval comes that near. An end of
// the range gets no such allowance, since no better aim could help it.
func (c *Cast) giveVerdict(isEnd bool, minVariety float64) {
	const lengthShare = 0.05
	beyond := func(interval [2]float64, target float64) float64 { return max(interval[0]-target, target-interval[1]) }
	rate, seconds, isRough := c.Target.WinRate, c.Target.Seconds, c.Episodes < DefaultEpisodes
	allowance := tolerance
	if isEnd {
		allowance = 0
	}
	c.WinRateMet = math.Abs(c.WinRate-rate) <= tolerance || isRough && beyond(c.Interval, rate) <= allowance
	c.SecondsMet = seconds == 0 || math.Abs(c.Seconds-seconds) <= lengthShare*seconds || beyond(c.SecondsInterval, seconds) <= 0
	c.Met = c.WinRateMet && c.SecondsMet && (minVariety == 0 || c.Spread != nil && c.VarietyRatio >= minVariety)
}

func figuresOf(o measure.Outcomes, player string) Figures {
	seconds, _ := o.Seconds.Interval() // the budget gives every figure two episodes or more
	return Figures{
		Player: player, Episodes: o.Episodes(), WinRate: o.Rate(arenas.PlayerWon), Interval: o.Interval(arenas.PlayerWon),
		TimeoutRate: o.Rate(arenas.TimedOut), Seconds: o.Seconds.Mean, SecondsInterval: seconds,
	}
}
