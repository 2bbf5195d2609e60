//go:build integration

package tune

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// The studies of one cast for several players, of curves, of limits, and of distinctness.

func arenaTrials(seeds int) (trials []trial) {
	for _, name := range []string{"fps", "stealth", "rpg", "roguelike"} {
		for seed := range seeds {
			trials = append(trials, trial{game: game{name: name, path: name}, seed: *firstSeed + seed, target: 0.6})
		}
	}
	return trials
}

// inQuickArenas keeps, under -short, only the trials of the two quickest arenas.
func inQuickArenas(trials []trial) []trial {
	return slices.DeleteFunc(trials, func(tr trial) bool { return testing.Short() && tr.name != "fps" && tr.name != "stealth" })
}

func eachTrial(t *testing.T, trials []trial, run func(*testing.T, trial)) {
	for _, tr := range trials {
		t.Run(fmt.Sprint(tr.name, "/", tr.seed), func(t *testing.T) {
			t.Parallel()
			run(t, tr)
		})
	}
}

func seedsOrOne(seeds int) int {
	if testing.Short() {
		return 1
	}
	return seeds
}

// truth plays a cast on episodes of another seed.
func (tr trial) truth(t testing.TB, cast config.Cast, episodes int, set ...string) result.Figures {
	tr.seed += 1000
	return labtest.Play(t, tr.load(t, set...), measure.PlayOptions{Options: result.Options{Workers: 1}, Cast: cast, Episodes: episodes, SkipVariety: true})
}

// shiftedCast is random genomes with each gene moved by a random amount, so that tune has not seen its like.
func shiftedCast(e *config.Experiment) config.Cast {
	rng, cast := random.New(e.Seed, 7), config.Cast{}
	for class, genomes := range config.RandomPopulations(e.Sets(), 60, e.Seed+500) {
		for gene := range genomes[0] {
			shift := 0.6*rng.Float() - 0.3
			for _, genes := range genomes {
				genes[gene] = min(max(genes[gene]+shift, 0), 1)
			}
		}
		cast[e.Classes[class].Name] = genomes
	}
	return cast
}

// The study's own error is that of two measurements, so the test allows 4 points where the aim is 3.
func TestOneCastMeetsAPairThatIsKnownToBeMet(t *testing.T) {
	players := []Player{{Name: "novice", Skill: 0.2}, {Name: "expert", Skill: 0.8}}
	eachTrial(t, inQuickArenas(arenaTrials(seedsOrOne(3))), func(t *testing.T, tr trial) {
		e, options := tr.load(t), Options{Options: result.Options{Workers: 1}, Players: players, OneCast: true}
		rateOf := func(cast config.Cast, p Player) float64 {
			return tr.truth(t, cast, trueEpisodes, fmt.Sprint("player.skill=", p.Skill)).Metrics["player_win_rate"]
		}
		for _, p := range players {
			options.Targets = append(options.Targets, Target{WinRate: rateOf(shiftedCast(e), p), Player: p.Name})
		}
		cast := tuned(t, e, options).Casts[0]
		for i, p := range players {
			got, want := rateOf(cast.genomes, p), options.Targets[i].WinRate
			t.Logf("%s: %.1f%% for %.1f%%, a miss of %.1f; estimated %.3f, %s; variety %.2f", p.Name, 100*got, 100*want, 100*math.Abs(got-want), cast.Targets[i].Interval, cast.Targets[i].Verdict, cast.VarietyRatio)
			if !testenv.Near(got, want, 0.04) {
				t.Error("missed")
			}
		}
	})
}

// fiveLevels writes the preset's level with its markers placed by five seeds.
func fiveLevels(t *testing.T) (all string, each []string) {
	dir := t.TempDir()
	for seed := range 5 {
		e := labtest.Load(t, "roguelike", fmt.Sprint("rules.pool.seed=", seed+1))
		level, err := e.Layout(0)
		path := filepath.Join(dir, fmt.Sprint(seed, ".level"))
		if err := cmp.Or(err, os.WriteFile(path, level, 0o666)); err != nil {
			t.Fatal(err)
		}
		each = append(each, fmt.Sprintf("{file: %q}", path))
	}
	return "[" + strings.Join(each, ", ") + "]", each
}

func TestACurveMeetsEachLevelInFewerEpisodes(t *testing.T) {
	all, each := fiveLevels(t)
	trials := slices.DeleteFunc(arenaTrials(seedsOrOne(3)), func(tr trial) bool { return tr.name != "roguelike" })
	eachTrial(t, trials, func(t *testing.T, tr trial) {
		targets, _ := ParseCurve([]string{"80%,70%,60%,50%,40%"}, false)
		report := tuned(t, tr.load(t, "map="+all), Options{Options: result.Options{Workers: 1}, Targets: targets})
		alone := &tuner{Options: tr.options(0), experiment: tr.load(t, "map="+each[0])}
		if err := cmp.Or(alone.listOpponents(), alone.planBudget()); err != nil {
			t.Fatal(err)
		}
		share := float64(report.Episodes) / float64(5*alone.total(alone.budget))
		t.Logf("%d episodes, which is %.0f%% of five tunes'", report.Episodes, 100*share)
		for level, cast := range report.Casts {
			got := tr.truth(t, cast.genomes, trueEpisodes, "map="+each[level]).Metrics["player_win_rate"]
			t.Logf("level %d: %.1f%%, %s", level+1, 100*got, cast.Verdict)
			if !testenv.Near(got, targets[level].WinRate, 0.04) || share > 0.6 {
				t.Error("missed")
			}
		}
	})
}

func TestALimitOnSurrenderIsKept(t *testing.T) {
	eachTrial(t, arenaTrials(seedsOrOne(5))[:seedsOrOne(5)], func(t *testing.T, tr trial) {
		options := tr.options(0)
		options.Limits = []Limit{{"surrender", AtMost, 0.1}}
		cast := tuned(t, tr.load(t), options).Casts[0]
		truth := tr.truth(t, cast.genomes, trueEpisodes)
		t.Logf("the player wins %.1f%%, and %.1f%% surrender; %s, with %.0f%% of the variety", 100*truth.Metrics["player_win_rate"], 100*truth.Events["surrender"], cast.Verdict, 100*cast.VarietyRatio)
		if !testenv.Near(truth.Metrics["player_win_rate"], 0.6, 0.04) || truth.Events["surrender"] > 0.1 || !cast.Met {
			t.Error("missed")
		}
	})
}

// The random casts have the tuned one's size, so that the watcher has as many lives of each genome.
func TestATunedCastIsMoreDistinct(t *testing.T) {
	const draws, episodes = 3, 1000
	eachTrial(t, inQuickArenas(arenaTrials(seedsOrOne(2))), func(t *testing.T, tr trial) {
		e, usual := tr.load(t), 0.0
		for draw := range uint64(draws) {
			cast := config.Cast{}
			for class, genomes := range config.RandomPopulations(e.Sets(), e.Population, e.Seed*draws+draw) {
				cast[e.Classes[class].Name] = genomes
			}
			usual += tr.truth(t, cast, episodes).Metrics["distinctness"] / draws
		}
		got := tr.truth(t, tuned(t, e, tr.options(0)).Casts[0].genomes, episodes).Metrics["distinctness"]
		t.Logf("%.3f, which is %.2f times a random cast's %.3f", got, got/usual, usual)
		if !(got > 1.1*usual) {
			t.Error("too little")
		}
	})
}
