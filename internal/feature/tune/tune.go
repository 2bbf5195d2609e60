// Package tune finds a varied cast against which the player wins as often as asked.
//
// Scouting fills an archive for each class with genomes that act differently,
// and learns how much of a threat each is. Casting picks the most varied cast of
// a given threat. Aiming plays casts to find the threat that meets a target.
// The figures then come from episodes that none of these saw.
package tune

import (
	"context"
	"errors"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// maxCast bounds the work of casting, which grows with the cube of the size.
const maxCast = 120

// Purposes keep random streams apart. They start above those of the experiments.
const (
	forFounders uint64 = 100 + iota
	forScouting
	forChildren
	forAiming
	forFigures
)

// Options say what to aim at, and how much may be played.
type Options struct {
	experiments.Options
	// OnTry, if set, is told the win rate of each cast that aiming tries.
	OnTry   func(now experiments.Progress, winRate float64)
	Targets []Target
	Players []Player // besides the experiment's
	Alone   bool     // plays none of evaluate.players, and adds none
	// MinVariety is the least share of random genomes' variety that a cast must keep.
	MinVariety float64
	Episodes   int // for each cast's final figure
	Budget     int // the most episodes in all; 0 for no limit

	lenient bool // drops MinVariety where there is no variety
}

type tuner struct {
	Options
	experiment       *experiments.Experiment
	spec             arenas.Spec
	plan             experiments.Plan
	referee          *backstage.Referee
	seats            []seat
	budget           budget
	leastVariety     float64
	castSize         int
	archives         []*archive // by class
	easiest, hardest *casting
	seconds          stats.Moments
	progress         experiments.Progress
}

// Run tunes a cast for each target. A target that it misses is no error: see [Cast.Met].
func Run(ctx context.Context, e *experiments.Experiment, options Options) (_ *Report, err error) {
	t := &tuner{Options: options, experiment: e, spec: e.Spec(), plan: e.Plan()}
	if !t.spec.HasPlayer() {
		return nil, input.Errorf("the arena %s has no player, so it has no win rate to tune", t.spec.Name)
	}
	if t.referee, err = backstage.Of(e).NewReferee(options.Workers); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, t.referee.Close()) }()
	if err := t.seatPlayers(); err != nil {
		return nil, err
	}
	if err := t.shareBudget(); err != nil {
		return nil, err
	}
	t.castSize, t.progress.Total = min(t.plan.Population, maxCast), t.total(t.budget)
	t.advance(0)
	report, err := t.newReport(ctx, e)
	if err != nil {
		return nil, err
	}
	t.advance(t.referee.BankEpisodes)
	if err := t.scout(ctx); err != nil {
		return nil, err
	}
	if err := t.findEnds(ctx); err != nil {
		return nil, err
	}
	for number, target := range t.Targets {
		found, err := t.aim(ctx, number, target)
		if err != nil {
			return nil, err
		}
		cast, err := t.judge(ctx, target, found, report.RandomVariety)
		if err != nil {
			return nil, err
		}
		report.Casts = append(report.Casts, cast)
	}
	report.Episodes, report.archives = t.progress.Done, t.archives
	return report, nil
}

func (t *tuner) seed(path ...uint64) uint64 { return random.Derive(t.referee.Seed, path...) }

func (t *tuner) advance(episodes int) {
	if t.progress.Done += episodes; t.Progress != nil {
		t.Progress(t.progress)
	}
}

// play plays that many episodes of a deal, and hands each to take.
func (t *tuner) play(ctx context.Context, episodes int, deal, take func(*backstage.Match)) error {
	for episodes > 0 {
		// The first few come back early, so that the time can be foretold.
		matches := make([]backstage.Match, min(episodes, t.progress.Done+24, 512))
		for i := range matches {
			deal(&matches[i])
		}
		if err := t.referee.Play(ctx, matches); err != nil {
			return err
		}
		for i := range matches {
			take(&matches[i])
		}
		episodes -= len(matches)
		t.advance(len(matches))
	}
	return nil
}

// hideFromFigures makes a match's seed even. Those of the final figures are odd.
func hideFromFigures(m *backstage.Match) { m.Seed &^= 1 }

// A trial is what came of some episodes of one cast against one player.
type trial struct {
	wins, timeouts int
	seconds        stats.Moments
}

func (t *trial) add(m *backstage.Match) {
	t.seconds.Add(m.Seconds)
	switch m.Outcome {
	case arenas.PlayerWon:
		t.wins++
	case arenas.TimedOut:
		t.timeouts++
	}
}

func (t trial) episodes() int { return t.seconds.N }

// try plays a cast against a player, for the search or for the figures. Where an
// arena generates levels, both play those of the figures: two sets of levels can
// differ by more points than a target allows.
func (t *tuner) try(ctx context.Context, cast experiments.Cast, player seat, episodes int, seed uint64, searching bool) (trial, error) {
	deal, err := t.referee.Deal(cast, seed)
	if err != nil {
		return trial{}, err
	}
	var result trial
	err = t.play(ctx, episodes, func(m *backstage.Match) {
		deal(m)
		if m.Player = player.scripted; searching {
			hideFromFigures(m)
		}
	}, result.add)
	return result, err
}

// tryAndRecord plays a cast's final episodes, and counts the branches taken in the
// first of them, so that the page costs none of the budget.
func (t *tuner) tryAndRecord(ctx context.Context, cast experiments.Cast, player seat) (result trial, _ *behaviour.Record, err error) {
	const mostCounted = 200
	dealCast, err := t.referee.Deal(cast, t.seed(forFigures))
	if err != nil {
		return result, nil, err
	}
	deal := func(m *backstage.Match) {
		dealCast(m)
		m.Player = player.scripted
	}
	matches := make([]backstage.Match, min(t.budget.fresh, mostCounted))
	for i := range matches {
		deal(&matches[i])
	}
	taken, err := t.referee.Branches(ctx, matches)
	if err != nil {
		return result, nil, err
	}
	for i := range matches {
		result.add(&matches[i])
	}
	t.advance(len(matches))
	record := behaviour.NewRecord(t.plan.Emotions, t.referee.Traits)
	record.BranchEpisodes = len(matches)
	for class, name := range t.plan.Classes {
		record.Classes = append(record.Classes, behaviour.Class{Tree: behaviour.NewTree(name, t.experiment.Tree(name), taken[class])})
	}
	err = t.play(ctx, t.budget.fresh-len(matches), deal, result.add)
	return result, record, err
}
