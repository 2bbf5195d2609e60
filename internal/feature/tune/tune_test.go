package tune

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/stealth"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func tuned(t testing.TB, e *config.Experiment, options Options) *Report {
	t.Helper()
	report, err := Run(t.Context(), e, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func optionsFor(winRate float64, episodes int) Options {
	return Options{Targets: []Target{{WinRate: winRate}}, Episodes: episodes}
}

// altered returns the stealth experiment with its arena changed.
func altered(t *testing.T, change func(*arenas.Arena)) *config.Experiment {
	t.Helper()
	arena := stealth.Arena()
	change(&arena)
	return labtest.LoadWith(t, "stealth", config.Loader{Own: []arenas.Arena{arena}})
}

func TestATunedCastMeetsItsTargetsAndStaysVaried(t *testing.T) {
	options := optionsFor(0.3, 1000)
	options.Targets[0].Seconds = 72 // about 63 if left alone
	report := tuned(t, labtest.Load(t, "fps", "bounds.tactical=[0.2, 0.9]"), options)
	cast := report.Casts[0]
	if !testenv.Near(cast.WinRate, 0.3, 0.07) || !testenv.Near(cast.Seconds, 72, 4) || !(cast.VarietyRatio >= 0.7) {
		t.Errorf("it wins %.3f in %.1f s, with %.2f of the variety", cast.WinRate, cast.Seconds, cast.VarietyRatio)
	}
	for _, genes := range cast.genomes["soldier"] {
		if !(genes[3] >= 0.2 && genes[3] <= 0.9) {
			t.Errorf("%v is out of bounds", genes)
		}
	}
	shares := 0.0
	for _, a := range cast.Archetypes {
		shares += a.Share
		if strings.Contains(a.Words, "takes cover") && !(a.Emotions["afraid"] >= 0.5) {
			t.Errorf("those who take cover are not the afraid: %+v", a)
		}
	}
	if len(cast.Archetypes) < 2 || !testenv.Near(shares, 1, 1e-9) {
		t.Errorf("the archetypes are %v", cast.Archetypes)
	}
}

func TestATargetOutOfReachGivesTheNearestCast(t *testing.T) {
	report := tuned(t, labtest.Load(t, "stealth", "player.skill=0"), optionsFor(0.99, 500))
	cast := report.Casts[0]
	if report.Met() || !cast.OutOfReach() || cast.Easiest != cast.Figures || !(cast.WinRate >= cast.Hardest.WinRate+0.15) {
		t.Errorf("it wins %.2f, in a range of %.2f to %.2f", cast.WinRate, cast.Hardest.WinRate, cast.Easiest.WinRate)
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		wins, episodes int
		isExtreme, met bool
		verdict        estimate.TargetVerdict
	}{
		{2000, 4000, false, true, estimate.Met}, {2050, 4000, false, true, estimate.Met}, {2120, 4000, false, true, estimate.Inconclusive}, {2130, 4000, false, false, estimate.Inconclusive},
		{1800, 4000, false, false, estimate.Missed}, {1900, 4000, true, true, estimate.Inconclusive}, {500, 1000, false, true, estimate.Inconclusive}, {555, 1000, false, true, estimate.Inconclusive},
		{555, 1000, true, false, estimate.Inconclusive}, {570, 1000, false, false, estimate.Missed}, {28, 50, true, true, estimate.Inconclusive}, {36, 50, false, false, estimate.Missed},
	} {
		figures := Figures{Episodes: c.episodes, WinRate: float64(c.wins) / float64(c.episodes), Interval: stats.Wilson(c.wins, c.episodes)}
		judged := func(minVariety float64) Cast {
			cast := Cast{Targets: []TargetResult{{Target: Target{WinRate: 0.5}, Figures: figures}}}
			cast.judge(DefaultTolerance, c.isExtreme, c.isExtreme, minVariety)
			return cast
		}
		cast := judged(0)
		if cast.Met != c.met || cast.Verdict != c.verdict || (cast.Needs > 0) != (c.verdict == estimate.Inconclusive) {
			t.Errorf("%+v: %v, %s, needs %d", c, cast.Met, cast.Verdict, cast.Needs)
		}
		cast = judged(0.1)
		if cast.Met || cast.Verdict != estimate.Missed {
			t.Errorf("%+v is not missed with no variety", c)
		}
	}
}

func TestTheLeastVarietyComesBeforeWinRateAndLength(t *testing.T) {
	options := Options{Targets: []Target{{Name: "hard", WinRate: 0}, {Name: "long", WinRate: 0.5, Seconds: 200}}, Episodes: 200, MinVariety: 1, Alone: true}
	for _, cast := range tuned(t, labtest.Load(t, "stealth"), options).Casts {
		if cast.Met || !(cast.VarietyRatio >= 1) {
			t.Errorf("%s keeps %.2f of the variety", cast.Name(), cast.VarietyRatio)
		}
	}
}

type spy struct {
	arenas.Game
	seeds *[]int32
}

func (s spy) Play(episode *arenas.Episode, result *arenas.Result) error {
	*s.seeds = append(*s.seeds, episode.Seed)
	return s.Game.Play(episode, result)
}

func TestTheBudgetHoldsAndTheFiguresComeFromUnseenEpisodes(t *testing.T) {
	var seeds []int32
	e := altered(t, func(arena *arenas.Arena) {
		prepare := arena.Prepare
		arena.Prepare = func(setup arenas.Setup) (arenas.Stage, error) {
			stage, err := prepare(setup)
			newGame := stage.NewGame
			stage.NewGame = func() (arenas.Game, error) {
				game, err := newGame()
				return spy{game, &seeds}, err
			}
			return stage, err
		}
	})
	options, announced := optionsFor(0.5, 4000), 0
	options.Workers, options.Budget = 1, 400
	options.Progress = func(p result.Progress) {
		if len(seeds) == 0 {
			announced = p.Total
		}
	}
	report := tuned(t, e, options)
	if len(seeds) > 400 || len(seeds) < 390 || announced != len(seeds) || report.Episodes != len(seeds) {
		t.Fatalf("%d were played, %d announced and %d reported", len(seeds), announced, report.Episodes)
	}
	firstFresh := len(seeds) - report.Casts[0].Episodes
	for i := range seeds {
		if isOdd := seeds[i]%2 == 1; isOdd != (i >= firstFresh) {
			t.Fatalf("episode %d has the seed %d, and the figures start at %d", i, seeds[i], firstFresh)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	var documents [2][]byte
	for i := range documents {
		options := Options{Targets: []Target{{Name: "a", WinRate: 0.4}, {Name: "b", WinRate: 0.6, Seconds: 80}}, Episodes: 60}
		options.Workers = 1 + 2*i
		report := tuned(t, labtest.Load(t, "roguelike", "rules.pool.size=2"), options)
		var err error
		if documents[i], err = json.Marshal([]any{report, report.archiveRows()}); err != nil {
			t.Fatal(err)
		}
	}
	if string(documents[0]) != string(documents[1]) {
		t.Error("the reports differ")
	}
}

func TestOddExperimentsStillGiveACast(t *testing.T) {
	for name, e := range map[string]*config.Experiment{
		"no traits":  altered(t, func(arena *arenas.Arena) { arena.Spec.Traits = nil }),
		"one trait":  altered(t, func(arena *arenas.Arena) { arena.Spec.Traits = arena.Spec.Traits[:1] }),
		"all pinned": labtest.Load(t, "stealth", "pin={bold: 0, forgetful: 0, paranoid: 0, strategic: 0}"),
		"two":        labtest.Load(t, "stealth", "population=2"),
	} {
		report := tuned(t, e, optionsFor(0.5, leastEpisodes))
		if _, err := json.Marshal(report); err != nil || len(report.Casts[0].genomes["guard"]) != e.Plan().Population {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAStopGivesTheBestCastsSoFar(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := Options{Targets: []Target{{Name: "easy", WinRate: 0.7}, {Name: "hard", WinRate: 0.3}}, Budget: 2000, Alone: true}
	options.Progress = func(p result.Progress) {
		if p.Done > 500 {
			stop()
		}
	}
	e := labtest.Load(t, "stealth")
	report, err := Run(ctx, e, options)
	if !errors.Is(err, context.Canceled) || len(report.Casts) != 2 {
		t.Fatal(report, err)
	}
	for _, cast := range report.Casts {
		played := labtest.Play(t, e, measure.PlayOptions{Cast: cast.genomes, Episodes: 400, SkipVariety: true})
		if rate := played.Metrics["player_win_rate"]; !testenv.Near(rate, cast.Target.WinRate, 0.19) {
			t.Errorf("%s gives %.2f", cast.Name(), rate)
		}
	}
}
