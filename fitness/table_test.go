package fitness

import (
	"math"
	"strings"
	"testing"
)

func TestTheFirstBandThatHoldsALifeScoresIt(t *testing.T) {
	table := Table{Bands: []Band{{Limit: 3, Points: -2}, {Limit: 5, Points: -1}, {Limit: 7, Inclusive: true}, {Limit: math.Inf(1), Points: 1}}}
	for lifespan, want := range map[float64]float64{0: -2, 2.9: -2, 3: -1, 4.9: -1, 5: 0, 7: 0, 7.1: 1, 1e6: 1} {
		if got, err := table.Score(Life{Lifespan: lifespan}); got != (Score{Points: want}) || err != nil {
			t.Errorf("%v s: %+v, %v; want %v", lifespan, got, err, want)
		}
	}
}

func TestOnlyAnEventThatHappenedBars(t *testing.T) {
	table := Table{Bar: []string{"kill_player", "flee"}}
	for _, amount := range []float64{0, 1} {
		if got, _ := table.Score(Life{Events: map[string]float64{"kill_player": amount, "flee": 0, "hit": 2}}); got.Barred != (amount > 0) {
			t.Errorf("%v kills: %+v", amount, got)
		}
	}
}

func TestAnErrorNamesItsTerm(t *testing.T) {
	life := Life{Lifespan: 10, Events: map[string]float64{"hit": 10, "odd": math.NaN()}}
	for want, table := range map[string]Table{
		"events.hit":                {Events: []Term{{"hit", 1e308}}},
		"events.odd":                {Events: []Term{{"hit", 1}, {"odd", 1}}},
		`"hti"; did you mean "hit"`: {Events: []Term{{"hti", 1}}},
		`unknown event "kill"`:      {Bar: []string{"kill"}},
		"per_second":                {PerSecond: math.Inf(-1)},
		"bands":                     {Bands: []Band{{Limit: 99, Points: math.NaN()}}},
	} {
		if _, err := table.Score(life); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the term %s", err, want)
		}
	}
}
