package measure_test

import (
	"context"
	"fmt"
	"log"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// A whole search: bisection for the skill at which the player wins half of the time.
func Example_search() {
	const target, steps, episodesPerStep, finalEpisodes = 0.5, 5, 200, 1000
	ctx := context.Background()
	e, err := labtest.Loader().Load("fps") // a command calls load
	if err != nil || !e.Spec().HasPlayer() {
		log.Fatal("a win rate needs an arena with a player: ", err)
	}
	genomes, err := e.PopulationsOf(nil, nil, e.Seed) // no cast is given, so these are random
	if err != nil {
		log.Fatal(err)
	}
	// A command sets Workers from its flag, and Progress to the method show of a progress bar.
	final, err := eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (measure.Outcomes, error) {
		evaluator.Expect(steps*episodesPerStep + finalEpisodes)
		searching := eval.NewSampler(e, genomes, eval.SeedSequence{Seed: e.Seed, Use: eval.Aiming})
		low, high := 0.0, 1.0
		for range steps {
			searching.Player.Skill = (low + high) / 2
			outcomes, err := measure.CountOutcomes(ctx, evaluator, searching.Take(episodesPerStep))
			if err != nil {
				return outcomes, err
			}
			if outcomes.Rate(arenas.PlayerWon) < target {
				low = searching.Player.Skill
			} else {
				high = searching.Player.Skill
			}
		}
		// The figure comes from episodes that the search never saw.
		heldOut := eval.NewSampler(e, genomes, eval.SeedSequence{Seed: e.Seed, Use: eval.Measuring})
		heldOut.Player.Skill = (low + high) / 2
		return measure.CountOutcomes(ctx, evaluator, heldOut.Take(finalEpisodes))
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("within 10 points:", testenv.Near(final.Rate(arenas.PlayerWon), target, 0.1))
	// Output: within 10 points: true
}
