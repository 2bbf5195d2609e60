package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/npc-emotion-lab/genie/arenas"
)

const (
	roundSeconds = 5
	fairPrice    = 0.4 // as a share of the markup, like every price here
)

// A haggle is the game. It never sees an emotion, only what the mind decides.
type haggle struct{ markup, patience float64 }

// Play wraps each product in float64 before adding it, so that arm64 rounds as amd64 does.
func (h haggle) Play(episode *arenas.Episode, result *arenas.Result) error {
	rng := rand.New(rand.NewPCG(uint64(episode.Seed), 0)) // the seed is the only source of randomness
	patience := h.patience * (0.5 + float64(rng.Float64()))
	generosity := 0.16 - float64(0.12*episode.Player.Skill)
	price, offer := 1.0, float64(0.2*rng.Float64())
	annoyance := 0.0

	life := &result.Lives[0]
	life.Reached, result.Outcome = true, arenas.PlayerLost
	for annoyance < 1 {
		decision := episode.Minds[0].Decide(&arenas.Situation{Time: result.Seconds, Senses: []float64{offer, annoyance}})
		result.Seconds += roundSeconds
		life.Lifespan = result.Seconds
		gap := price - offer
		switch decision.Action {
		case accept:
			life.Events[profit] = offer * h.markup
			if offer < fairPrice {
				result.Outcome = arenas.PlayerWon
			}
			return nil
		case concede:
			price, annoyance = price-float64(0.15*gap), annoyance+1/patience
		case insist:
			annoyance += 2 / patience
		default:
			return fmt.Errorf("no action %d", decision.Action)
		}
		offer += float64(2 * generosity * rng.Float64() * (price - offer))
	}
	life.Events[walkOut] = 1
	return nil
}
