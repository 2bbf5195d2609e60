package tune

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A knownGame gives the player a chance that is a line in the team's mean gene, so a cast's true win rate needs no play.
type knownGame struct{ atZero, atOne float64 }

func (g knownGame) chance(gene float64) float64 { return g.atZero + gene*(g.atOne-g.atZero) }

func (g knownGame) load(t *testing.T, seed int, set ...string) *config.Experiment {
	e := labtest.LoadGauge(t, func(episode *arenas.Episode, r *arenas.Result) error {
		gene := 0.0
		for _, life := range r.Lives {
			gene += life.Events[0] / 100 / float64(len(r.Lives))
		}
		if random.At(uint64(episode.Seed), 0) >= g.chance(gene) {
			r.Outcome = arenas.PlayerLost
		}
		return nil
	}, set...)
	e.Seed = uint64(seed)
	return e
}

func (g knownGame) truth(c Cast) (rate float64) {
	for _, genes := range c.genomes["npc"] {
		rate += g.chance(math.Ceil(genes[0]*100)/100) / float64(len(c.genomes["npc"]))
	}
	return rate
}

func TestIntervalsHoldTheTruthAndMetIsSeldomWrong(t *testing.T) {
	t.Parallel()
	const runs = 40
	game := knownGame{0.95, 0.05}
	var misses stats.Moments
	held, wronglyMet := 0, 0
	for seed := range runs {
		options := Options{Targets: []Target{{WinRate: 0.3 + 0.1*float64(seed%5)}}, Budget: 200}
		rough := tuned(t, game.load(t, seed), options).Casts[0]
		misses.Add(stats.Squared(game.truth(rough) - rough.Target.WinRate))
		if beyond(rough.Interval, game.truth(rough)) <= 0 {
			held++
		}
		options.Budget, options.Tolerance = 0, 0.08
		settled := tuned(t, game.load(t, seed), options).Casts[0]
		if rough.Verdict != estimate.Inconclusive || !rough.Met || settled.Verdict != estimate.Met {
			t.Errorf("seed %d: on a small budget %s, and with a tolerance %s", seed, rough.Verdict, settled.Verdict)
		}
		if !testenv.Near(game.truth(settled), settled.Target.WinRate, 0.08) {
			wronglyMet++
		}
	}
	if rms := math.Sqrt(misses.Mean); !(rms < 0.065) || held < 33 || wronglyMet > 3 {
		t.Errorf("the RMS miss is %.3f; of %d intervals %d hold, and %d are wrongly met", rms, runs, held, wronglyMet)
	}
}

func TestAToleranceEndsInEachVerdict(t *testing.T) {
	for _, c := range []struct {
		game         knownGame
		budget, most int
		want         estimate.TargetVerdict
	}{
		{knownGame{0.9, 0.1}, 0, 1500, estimate.Met}, {knownGame{0.9, 0.1}, 150, 150, estimate.Inconclusive},
		{knownGame{0.95, 0.75}, 0, 1000, estimate.Missed}, {knownGame{0, 0}, 0, 1000, estimate.Missed}, {knownGame{1, 1}, 100, 100, estimate.Missed},
	} {
		report := tuned(t, c.game.load(t, 1), Options{Targets: []Target{{WinRate: 0.5}}, Tolerance: 0.05, Budget: c.budget})
		if report.Verdict() != c.want || report.Episodes > c.most {
			t.Errorf("%+v: %s after %d episodes, at %v", c, report.Verdict(), report.Episodes, report.Casts[0].Interval)
		}
	}
}

func savedTune(t *testing.T, e *config.Experiment, options Options) *Earlier {
	dir, report := t.TempDir(), tuned(t, e, options)
	if err := report.SaveData(dir); err != nil {
		t.Fatal(err)
	}
	if err := output.WriteJSON(filepath.Join(dir, store.TuneFile), report); err != nil {
		t.Fatal(err)
	}
	earlier, err := ReadEarlier(e, dir)
	if err != nil {
		t.Fatal(err)
	}
	return earlier
}

func TestAnEarlierTuneCountsOnlyWhileItHolds(t *testing.T) {
	t.Parallel()
	const runs = 12
	before := knownGame{0.9, 0.1}
	earlier := savedTune(t, before.load(t, 1), Options{Targets: []Target{{WinRate: 0.5}}, Budget: 3000})
	for name, c := range map[string]struct {
		game               knownGame
		target, mostRMS    float64
		budget             int
		fewest, mostChange int
	}{
		"the same game":  {before, 0.5, 0.05, 60, 0, 4},
		"a new target":   {before, 0.65, 0.075, 100, 0, 4},
		"a hidden patch": {knownGame{1, 0.4}, 0.55, 0.07, 200, 8, runs},
		"turned round":   {knownGame{0.1, 0.9}, 0.35, 0.06, 500, 0, runs},
	} {
		var misses stats.Moments
		changes := 0
		for seed := range runs {
			report := tuned(t, c.game.load(t, seed), Options{Targets: []Target{{WinRate: c.target}}, Budget: c.budget, From: earlier})
			misses.Add(stats.Squared(c.game.truth(report.Casts[0]) - c.target))
			if report.Change.Found {
				changes++
			}
		}
		t.Logf("%s: the RMS miss is %.3f, and %d find a change", name, math.Sqrt(misses.Mean), changes)
		if !(math.Sqrt(misses.Mean) <= c.mostRMS) || changes < c.fewest || changes > c.mostChange {
			t.Errorf("%s is out of bounds", name)
		}
	}
}

func TestATuneFromAnotherPlaysOtherEpisodes(t *testing.T) {
	seeds := map[int32]int{}
	e := labtest.LoadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		seeds[episode.Seed]++
		return nil
	})
	options := Options{Targets: []Target{{WinRate: 0.5}}, Budget: 100}
	options.Workers = 1
	for range 3 {
		options.From = savedTune(t, e, options)
	}
	if len(seeds) != 300 {
		t.Errorf("300 episodes had %d seeds", len(seeds))
	}
}

func TestNewBoundsAreNoChangeInTheGame(t *testing.T) {
	game, options := knownGame{0.9, 0.1}, Options{Targets: []Target{{WinRate: 0.3}}, Budget: 300}
	options.From = savedTune(t, game.load(t, 1), options)
	if change := tuned(t, game.load(t, 1, "bounds.keen=[0, 0.5]"), options).Change; change != nil {
		t.Errorf("got %+v", change)
	}
}

func TestALengthThatNeverVariesLeavesTheWinRateAlone(t *testing.T) {
	game := knownGame{0.9, 0.1} // whose episodes last no time
	cast := tuned(t, game.load(t, 1), Options{Targets: []Target{{WinRate: 0.3, Seconds: 20}}, Budget: 1000}).Casts[0]
	if !testenv.Near(game.truth(cast), 0.3, 0.07) || cast.Verdict != estimate.Missed {
		t.Errorf("%s, at %.2f", cast.Verdict, game.truth(cast))
	}
}
