package balance

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
)

func TestATargetChangesAsFewRulesAsItCan(t *testing.T) {
	for _, c := range []struct {
		name, vary string
		game       toy
		target     float64
		changed    string
	}{
		{"the strongest rule", "idle,speed,health", smooth, 0.35, "health"},
		{"already met", "health,speed", smooth, 0.5, ""},
		{"two short ranges", "idle,health=97..103,speed=2..3", smooth, 0.7, "health speed"},
		{"past a whole number's step", "count,speed", smooth, 0.62, "speed"},
		{"round a cliff", "health,speed", stepped, 0.5, "speed"},
		{"short of refused values", "speed=1..10", smooth, 0.75, "speed"},
		{"a range without the present value", "speed=3..4", smooth, 0.75, "speed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := run(t, c.game.load(t, 1, nil), aim(c.target, c.vary), 1)
			if changed := strings.Join(slices.Sorted(maps.Keys(r.Rules)), " "); changed != c.changed || r.Verdict != estimate.Met {
				t.Errorf("%s, with %v; want a change to %q", r.Verdict, r.Rules, c.changed)
			}
			if truth := c.game.under(r.Rules); !testenv.Near(truth, c.target, Tolerance) {
				t.Errorf("%v give %v", r.Rules, truth)
			}
			for name, value := range r.Rules {
				if len(number(value)) > 4 {
					t.Errorf("%s of %v is not round", name, value)
				}
			}
		})
	}
}

func TestATargetInsideACliffIsMissedWithBothSides(t *testing.T) {
	r := run(t, toy(stepped).load(t, 1, nil), aim(0.46, "health,idle"), 1)
	if r.Verdict != estimate.Missed || !hasHealthCliff(r) || !maps.Equal(r.Rules, values{"health": 101}) {
		t.Fatalf("%+v, with the cliffs %+v", r.Change, r.Cliffs)
	}
	if sides := r.Cliffs[0].WinRates; !testenv.Near(sides[0], 0.62, 0.04) || !testenv.Near(sides[1], 0.38, 0.04) {
		t.Errorf("the sides are %v", sides)
	}
}

func TestASearchThatRunsOutInterpolates(t *testing.T) {
	var squares float64
	const runs = 30
	for seed := range runs {
		options := aim(0.8, "idle,health")
		options.Budget = 1000
		miss := toy(smooth).under(run(t, toy(smooth).load(t, seed, nil), options, 1).Rules) - 0.8
		squares += miss * miss
	}
	if miss := math.Sqrt(squares / runs); !testenv.Near(miss, 0, 0.05) {
		t.Errorf("it misses by %v, RMS", miss)
	}
}

func TestAnIdleRuleIsLeftAloneEvenIfTheTargetIsMissed(t *testing.T) {
	if r := run(t, toy(smooth).load(t, 1, nil), aim(0.8, "idle,zero"), 1); r.Verdict != estimate.Missed || len(r.Rules)+len(r.Cliffs) > 0 {
		t.Errorf("%+v, with the cliffs %+v", r.Change, r.Cliffs)
	}
}

func TestASurveyScalesEffectsAndFindsOnlyTheCliff(t *testing.T) {
	game := toy(func(r values) float64 { return stepped(r) - 0.1*(r["count"]-4) + 0.8*(r["aim"]-1) })
	r := run(t, game.load(t, 1, nil), Options{}, 1)
	if len(r.Cliffs) != 1 || !hasHealthCliff(r) {
		t.Errorf("the cliffs are %+v", r.Cliffs)
	}
	want := values{"health": -24.5, "speed": 6.8, "count": -4, "aim": 8}
	for _, e := range r.Effects {
		if !testenv.Near(e.Points, want[e.Rule], 4) || (e.Rule == "zero") != (e.Skipped == AtZero) {
			t.Errorf("%+v, and the truth is %v", e, want[e.Rule])
		}
	}
	if len(r.Effects) != len(toyRules()) || r.Effects[0].Rule != "health" {
		t.Errorf("the ranking is %+v", r.Effects)
	}
}

func TestTheBudgetCapsEveryEpisodeAndWorkersChangeNothing(t *testing.T) {
	for _, budget := range []int{86, 211, 700, 3001} {
		for _, options := range []Options{{}, {Vary: []string{"health"}}, aim(0.5, "health"), aim(0.2, "health,speed,weak")} {
			options.Budget = budget
			var played [2]int // on even seeds and on odd ones
			r := run(t, toy(stepped).load(t, budget, func(seed int32) { played[seed%2]++ }), options, 1)
			if total := played[0] + played[1]; total > budget || total != r.Episodes || r.Change != nil && played[1] < r.Measured {
				t.Errorf("%+v played %v, and says %d", options, played, r.Episodes)
			}
			one, err := json.Marshal(r)
			three, _ := json.Marshal(run(t, toy(stepped).load(t, budget, nil), options, 3))
			if err != nil || string(one) != string(three) {
				t.Errorf("%+v: %v\n%s\n%s", options, err, one, three)
			}
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	e := toy(smooth).load(t, 1, nil)
	for vary, want := range map[string]string{
		"helth": `did you mean "health"`, "health,Health": "twice", "weak,weak.w1": "twice", "health,": "name is missing",
		"health=9": "LOW..HIGH", "health=9..3": "lower number first", "health=1...3": "LOW..HIGH", "health=NaN..3": "LOW..HIGH",
		"health=1..5000": "from 0 to 1000", "count=1.5..3": "whole numbers", "weak=1..2": "group", "speed=1..2,5": "decimals take a point",
	} {
		if _, err := NewPlan(e, aim(0.5, vary)); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", vary, err, want)
		}
	}
}

func TestRoundestStaysInsideAndOnItsStep(t *testing.T) {
	rng := random.New(1)
	for range 2000 {
		step := []float64{0.01, 0.1, 1, 10}[rng.Intn(4)]
		first, steps := rng.Intn(400)-200, 1+rng.Intn(60)
		a, b := tidy(float64(first)*step), tidy(float64(first+steps)*step)
		value, exists := roundest(a+rng.Float()*(b-a), rng.Float()*(b-a), b, a, step)
		if exists != (steps > 1) || exists && (value <= a || value >= b || !testenv.Near(value/step, math.Round(value/step), 1e-6)) {
			t.Fatalf("between %v and %v by %v: %v, %v", a, b, step, value, exists)
		}
	}
	if value, _ := roundest(243, 8, 200, 300, 1); value != 250 {
		t.Errorf("near 243, the roundest is 250, not %v", value)
	}
}

// Both rules are weak, and the target is too near the start for a small sample to tell them apart.
func TestATargetOnlyAFewPointsAwayIsStillMet(t *testing.T) {
	const runs, target = 100, 0.65
	gentle := toy(func(r values) float64 { return logistic(0.87 - 0.7*(r["health"]/100-1) + 0.7*(r["speed"]/2.5-1)) })
	hit := 0
	for seed := range runs {
		options := aim(target, "speed,health")
		options.Budget = outsideTargetBudget
		if r := run(t, gentle.load(t, seed, nil), options, 1); testenv.Near(gentle.under(r.Rules), target, Tolerance) {
			hit++
		}
	}
	t.Logf("%d of %d", hit, runs)
	if hit < runs*78/100 {
		t.Error("too few are within the tolerance")
	}
}

func TestASwitchIsNotRaisedAndIsTurnedOnlyByName(t *testing.T) {
	solid := arenas.Rule{Entry: arenas.Entry{Name: "weak.solid", Range: &arenas.Range{Max: 1}}, Default: 1, Whole: true}
	s := &session{Plan: &Plan{experiment: toy(smooth).load(t, 1, nil)}}
	if _, skipped := s.riseOf(newRule(solid, false)); skipped != Switch {
		t.Errorf("it is skipped as %q", skipped)
	}
	for item, want := range map[string]bool{"weak": false, "weak.solid": true} {
		rules, err := readItem(item, append(toyRules(), solid), true, true)
		if err != nil || slices.ContainsFunc(rules, func(r *rule) bool { return r.Name == solid.Name }) != want {
			t.Errorf("--vary %s gives %d rules, and %v", item, len(rules), err)
		}
	}
}
