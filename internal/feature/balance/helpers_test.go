package balance

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A toy is a game whose win rate is a known function of its rules.
type toy func(rules values) float64

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// smooth has a steep slope, a steep whole number, a rule at its limit, a dozen weak rules and an idle one.
func smooth(r values) float64 {
	sum := -12*(r["health"]/100-1) + 3*(r["speed"]/2.5-1) - 1.1*(r["count"]-4) + 2*(r["aim"]-1)
	for i := range 12 {
		sum += 0.1 * float64(i%4) * (r[fmt.Sprint("weak.w", i)]/10 - 1)
	}
	return 0.04 + 0.92*logistic(sum)
}

// stepped has a cliff between a health of 100 and any more.
func stepped(r values) float64 {
	return logistic(0.5 - (math.Ceil(r["health"]/25) - 4) + 3*(r["speed"]/2.5-1))
}

func toyRules() []arenas.Rule {
	rule := func(name string, value, most float64) arenas.Rule {
		return arenas.Rule{Entry: arenas.Entry{Name: name, Range: &arenas.Range{Max: most}}, Default: value, Whole: name == "count"}
	}
	rules := []arenas.Rule{rule("health", 100, 1000), rule("speed", 2.5, 10), rule("count", 4, 20), rule("aim", 1, 1), rule("idle", 7, 100), rule("zero", 0, 5)}
	for i := range 12 {
		rules = append(rules, rule(fmt.Sprint("weak.w", i), 10, 100))
	}
	return rules
}

// load refuses a speed above 4, and has as many NPCs as its count. Its luck also depends on every rule
// but the idle one, as a chaotic game's does. onPlay, if set, is told of each episode's seed.
func (game toy) load(t testing.TB, seed int, onPlay func(seed int32)) *config.Experiment {
	arena := labtest.Gauge(labtest.AsItIs)[0]
	arena.Spec.Rules = toyRules()
	arena.Prepare = func(setup arenas.Setup) (arenas.Stage, error) {
		if setup.Rules["speed"] > 4 {
			return arenas.Stage{}, fmt.Errorf("too fast")
		}
		chance, luck := game(setup.Rules), uint64(0)
		for _, rule := range arena.Spec.Rules {
			if rule.Name != "idle" {
				luck = random.Derive(luck, math.Float64bits(setup.Rules[rule.Name]))
			}
		}
		play := labtest.PlayFunc(func(episode *arenas.Episode, result *arenas.Result) error {
			if onPlay != nil {
				onPlay(episode.Seed)
			}
			result.Outcome = arenas.PlayerLost
			if random.At(luck, uint64(episode.Seed)) < chance {
				result.Outcome = arenas.PlayerWon
			}
			return nil
		})
		return arenas.Stage{Roster: make([]int, int(setup.Rules["count"])), NewGame: func() (arenas.Game, error) { return play, nil }}, nil
	}
	return labtest.LoadWith(t, "gauge", config.Loader{Own: []arenas.Arena{arena}, Set: []string{fmt.Sprint("seed=", seed)}})
}

func (game toy) under(changes values) float64 {
	rules := values{}
	for _, rule := range toyRules() {
		rules[rule.Name] = rule.Default
		if value, isChanged := changes[rule.Name]; isChanged {
			rules[rule.Name] = value
		}
	}
	return game(rules)
}

// oneGenome spares a toy the drawing of a random cast.
var oneGenome = config.Cast{"npc": {{0.5}}}

func run(t testing.TB, e *config.Experiment, options Options, workers int) *Report {
	t.Helper()
	if e.Arena.Spec.Name == "gauge" {
		options.Cast = oneGenome
	}
	return labtest.Runner(NewPlan)(t, e, options, workers)
}

func aim(target float64, vary string) Options { return Options{WinRate: &target, Vary: []string{vary}} }

func hasHealthCliff(r *Report) bool {
	return slices.ContainsFunc(r.Cliffs, func(c Cliff) bool { return c.Rule == "health" && c.From == 100 && c.To == 101 })
}
