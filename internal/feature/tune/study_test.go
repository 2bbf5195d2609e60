//go:build integration

package tune

import (
	"flag"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// The studies of docs/evidence/difficulty.md. Each tunes five games from several seeds, and then plays the cast.

var (
	firstSeed = flag.Int("seed", 1, "the first seed of each study")
	seeds     = flag.Int("seeds", 10, "how many seeds each game gets; with -short, 5")
)

const trueEpisodes = 4000

var studyBudgets = []int{200, 500, 1000}

// A game is one of those that are studied, with a change of its rules that moves the win rate by about 15 points.
type game struct {
	name, path, patch string
	set               []string
}

func studiedGames(t testing.TB) []game {
	const example = "../../../examples/skirmish"
	program := filepath.Join(t.TempDir(), "skirmish")
	if told, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, example).CombinedOutput(); err != nil {
		t.Fatal(err, string(told))
	}
	return []game{
		{name: "fps", path: "fps", patch: "rules.weapons.rifle.damage=24"},
		{name: "stealth", path: "stealth", patch: "rules.light.dark=0.55"},
		{name: "rpg", path: "rpg", patch: "rules.harder.damage=1.44"},
		{name: "roguelike", path: "roguelike", patch: "rules.player.health=380"},
		{name: "skirmish", path: example, patch: "rules.capture_time=25", set: []string{fmt.Sprintf("arena.command=[%q]", program)}},
	}
}

// A trial is one game, seed and target.
type trial struct {
	game
	seed   int
	target float64
}

func (tr trial) load(t testing.TB, set ...string) *config.Experiment {
	return labtest.Load(t, tr.path, append(append(set, fmt.Sprint("seed=", tr.seed)), tr.set...)...)
}

func (tr trial) options(budget int) Options {
	return Options{Options: result.Options{Workers: 1}, Targets: []Target{{WinRate: tr.target}}, Budget: budget}
}

// An outcome is what a cast does in truth, beside what was claimed of it.
type outcome struct {
	trial
	winRate, variety float64 // the variety as a share of random genomes'
	claimed          Cast
	episodes         int
}

// measured plays a cast on episodes of another seed, as genie play does.
func (tr trial) measured(t testing.TB, cast config.Cast, set ...string) outcome {
	other := tr
	other.seed += 1000
	play := func(cast config.Cast, episodes int) map[string]float64 {
		return labtest.Play(t, other.load(t, set...), measure.PlayOptions{Options: result.Options{Workers: 1}, Cast: cast, Episodes: episodes}).Metrics
	}
	truth := play(cast, trueEpisodes)
	return outcome{trial: tr, winRate: truth["player_win_rate"], variety: truth["variety"] / play(nil, 1)["variety"]}
}

func (tr trial) tuned(t testing.TB, options Options, set ...string) (outcome, *Report) {
	report := tuned(t, tr.load(t, set...), options)
	o := tr.measured(t, report.Casts[0].genomes, set...)
	o.claimed, o.episodes = report.Casts[0], report.Episodes
	return o, report
}

// study runs every trial, on all cores. The seeds take the targets from 30% to 70% in turn.
func study(t testing.TB, run func(trial) outcome) (all outcomes) {
	count, games := *seeds, studiedGames(t)
	if testing.Short() {
		count = 5
		games = slices.DeleteFunc(games, func(g game) bool { return g.name == "rpg" || g.name == "roguelike" }) // the slowest
	}
	all = make(outcomes, len(games)*count)
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := range all {
		cores <- struct{}{}
		running.Go(func() {
			defer func() { <-cores }()
			all[i] = run(trial{games[i/count], *firstSeed + i%count, float64(3+i%count%5) / 10})
		})
	}
	running.Wait()
	if t.Failed() {
		t.FailNow()
	}
	return all
}

type outcomes []outcome

func (o outcome) miss() float64 { return 100 * math.Abs(o.winRate-o.target) }

func (all outcomes) mean(of func(outcome) float64) (mean float64) {
	for _, o := range all {
		mean += of(o) / float64(len(all))
	}
	return mean
}

func (all outcomes) share(holds func(outcome) bool) float64 {
	return all.mean(func(o outcome) float64 { return map[bool]float64{true: 1}[holds(o)] })
}

func (all outcomes) rms() float64 {
	return math.Sqrt(all.mean(func(o outcome) float64 { return o.miss() * o.miss() }))
}

func (all outcomes) coverage() float64 {
	return all.share(func(o outcome) bool { return beyond(o.claimed.Interval, o.winRate) <= 0 })
}

func (all outcomes) extremes() (worstMiss, leastVariety float64) {
	leastVariety = math.Inf(1)
	for _, o := range all {
		worstMiss, leastVariety = max(worstMiss, o.miss()), min(leastVariety, o.variety)
	}
	return worstMiss, leastVariety
}

func (all outcomes) String() string {
	var text strings.Builder
	worst, least := all.extremes()
	fmt.Fprintf(&text, "%d runs: RMS miss %.2f, worst %.1f; variety %.0f%%, least %.0f%%; by game", len(all), all.rms(), worst, 100*all.mean(func(o outcome) float64 { return o.variety }), 100*least)
	for len(all) > 0 {
		name := all[0].name
		own := slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return o.name != name })
		fmt.Fprintf(&text, " %s %.1f", name, own.rms())
		all = all[len(own):]
	}
	return text.String()
}

// Few runs give a rough RMS, so the tests allow this many times each target of the evidence.
const margin = 1.35

func TestAccuracyOnSmallBudgets(t *testing.T) {
	for i, budget := range studyBudgets {
		if testing.Short() && budget != 500 {
			continue
		}
		t.Run(fmt.Sprint(budget), func(t *testing.T) {
			all := study(t, func(tr trial) outcome {
				o, _ := tr.tuned(t, tr.options(budget))
				return o
			})
			t.Logf("%v; the interval holds %.0f%%", all, 100*all.coverage())
			worst, least := all.extremes()
			if !(all.rms() <= margin*[]float64{6, 3, 2.1}[i] && worst <= 20 && least >= 0.6 && all.coverage() >= 0.79) {
				t.Error("the tuning is too rough, or says too much")
			}
		})
	}
}

func TestAToleranceMakesMetTrue(t *testing.T) {
	all := study(t, func(tr trial) outcome {
		options := tr.options(0)
		options.Tolerance = 0.03
		o, _ := tr.tuned(t, options)
		return o
	})
	met := all.share(func(o outcome) bool { return o.claimed.Verdict == estimate.Met })
	wrong := all.share(func(o outcome) bool { return o.claimed.Verdict == estimate.Met && o.miss() > 3 }) / met
	t.Logf("%v; met %.0f%%, of which %.0f%% miss by over 3 points; %.0f episodes", all, 100*met, 100*wrong, all.mean(func(o outcome) float64 { return float64(o.episodes) }))
	if !(met >= 0.9 && wrong <= 0.17) {
		t.Error("too few are met, or too many wrongly")
	}
}

func TestStartingFromAnEarlierTune(t *testing.T) {
	var mutex sync.Mutex
	moved, noticed := map[string][]float64{}, 0
	all := study(t, func(tr trial) outcome {
		options := tr.options(100)
		options.From = savedTune(t, tr.load(t), tr.options(1000))
		o, report := tr.tuned(t, options, tr.patch)
		mutex.Lock()
		defer mutex.Unlock()
		moved[tr.name] = append(moved[tr.name], 100*(report.Change.After-report.Change.Before))
		if report.Change.Found {
			noticed++
		}
		return o
	})
	for name, points := range moved {
		t.Logf("in %s the tunes find that the change moves the win rate by %+.0f points", name, stats.Of(points).Mean)
	}
	t.Logf("%v; the interval holds %.0f%%; %d tunes say that the game has changed", all, 100*all.coverage(), noticed)
	if !(all.rms() <= margin*6.5 && all.coverage() >= 0.79) {
		t.Error("the tuning is too rough, or says too much")
	}
}
