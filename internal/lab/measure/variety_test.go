package measure_test

import (
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func TestVarietyIsTheChanceOfActingDifferently(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs)
	variety := measure.Variety{Experiment: e, Workers: 2, Situations: measure.SituationSample{{{Senses: []float64{0.1}}, {Senses: []float64{0.5}}}}}
	for want, population := range map[float64][]genome.Genome{
		0:       {{0.3}, {0.3}, {0.3}},
		1:       {{0}, {1}},
		0.5:     {{0.3}, {1}},
		1.0 / 3: {{0.3}, {0.3}, {1}},
	} {
		if got, _ := variety.OfClass(0, population); got != want {
			t.Errorf("%v has the variety %v, want %v", population, got, want)
		}
	}
	// Two uniform thresholds fall either side of a uniform level a third of the time.
	if got := labtest.Play(t, e, measure.PlayOptions{}).Metrics["variety"]; !testenv.Near(got, 1.0/3, 0.03) {
		t.Errorf("random genomes have the variety %v", got)
	}
}

func TestTheSituationsIgnoreSeedPinsAndPlayer(t *testing.T) {
	cast := config.Cast{"soldier": {{0.9, 0, 0.3, 1, 0}, {0.1, 1, 0.8, 0, 0}}}
	variety := func(set ...string) float64 {
		return labtest.Play(t, labtest.Load(t, "fps", set...), measure.PlayOptions{Episodes: 1, Cast: cast}).Metrics["variety"]
	}
	if plain, other := variety(), variety("seed=9", "pin.yielding=0", "player={skill: 1, style: sniper}"); plain != other || plain == 0 {
		t.Errorf("one cast has the varieties %v and %v", plain, other)
	}
}

func TestVarietyUnderAPinIsTheSameAtAnyWorkerCount(t *testing.T) {
	e := labtest.Load(t, "../../../examples/reconciliation", "rules.days=1")
	variety := func(workers int) float64 {
		options := measure.PlayOptions{Options: result.Options{Workers: workers}, Episodes: 1, Pin: map[string]float64{"agreeableness": 1}}
		return labtest.Play(t, e, options).Metrics["variety"]
	}
	if one, two := variety(1), variety(2); one != two || one == 0 {
		t.Errorf("one worker gives %v, and two give %v", one, two)
	}
}
