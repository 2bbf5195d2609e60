package eval_test

import (
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

func TestTeamMatesAndSlotsAreShuffled(t *testing.T) {
	const size, turns = 9, 400
	sampler := eval.NewSampler(labtest.LoadGauge(t, labtest.AsItIs), config.Populations{make([]genome.Genome, size)}, eval.SeedSequence{Seed: 1})
	for position := range size {
		sampler.Require(0, position, turns)
	}
	var slots [4]float64
	var mates [size]float64
	episodes := 0
	for trial := (eval.Trial{}); sampler.NextRequired(&trial); episodes++ {
		for slot, position := range trial.Members {
			if position == 0 {
				slots[slot]++
			} else if slices.Contains(trial.Members, 0) {
				mates[position]++
			}
		}
	}
	if episodes != size*turns/4 || slices.Min(slots[:]) < 65 || slices.Min(mates[1:]) < 0.6*slices.Max(mates[1:]) {
		t.Errorf("in %d episodes genome 0 took the slots %v with the mates %v", episodes, slots, mates)
	}
}

func TestNoSearchPlaysASeedOfMeasurement(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs)
	for use, want := range map[eval.Use]struct{ odd, fresh bool }{eval.Measuring: {true, true}, eval.Selecting: {}, eval.Aiming: {fresh: true}} {
		sampler, _ := eval.SampleCast(e, nil, eval.SeedSequence{Seed: 7, Use: use})
		for trial, next := (eval.Trial{}), sampler.Take(200); next(&trial); {
			if trial.Seed < 0 || (trial.Seed%2 == 1) != want.odd || trial.Fresh != want.fresh {
				t.Fatalf("use %d gave %+v", use, trial)
			}
		}
	}
}
