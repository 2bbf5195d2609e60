package eval

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// An EpisodeSpec is an episode of a play or a run, ready to be played again.
type EpisodeSpec struct {
	Trial
	About string // which episode it is, in words
	IDs   []int  // in a run, each slot's genome as individuals.csv numbers it
}

// Episode skips ahead to one of a new sampler's trials, counted from 0. It serves all
// but selection, whose later trials depend on who was reached in the earlier ones.
func (s *Sampler) Episode(number int, about string) (*EpisodeSpec, error) {
	if number < 0 || number >= config.MaxEpisodes {
		return nil, input.Errorf("the episode must be from 0 to %d, not %d", config.MaxEpisodes-1, number)
	}
	spec := &EpisodeSpec{About: about}
	for s.count <= number {
		s.Next(&spec.Trial)
	}
	return spec, nil
}

// PlayEpisode returns the episode, counted from 0, that a play has with that cast and those pins.
func PlayEpisode(e *config.Experiment, cast config.Cast, pins map[string]float64, number int) (*EpisodeSpec, error) {
	genomes, err := e.PopulationsOf(cast, pins, e.PlaySeed())
	if err != nil {
		return nil, err
	}
	who := "random genomes"
	switch {
	case cast != nil:
		who = "a given cast"
	case e.Villagers != nil:
		who = "the villagers"
	case len(e.People) > 0:
		who = "the named people"
	}
	sampler := NewSampler(e, genomes, SeedSequence{Seed: e.PlaySeed()})
	sampler.Fixed = e.FixedUnder(pins)
	return sampler.Episode(number, fmt.Sprintf("episode %d of a play with %s", number, who))
}
