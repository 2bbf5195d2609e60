package experiments

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// Purposes keep the random streams of one seed apart. Their values are part of
// every result, so new ones go at the end.
const (
	forReplicate uint64 = iota
	forGenomes
	forSelection
	forBreeding
	forFreshEpisodes
	forPlay
	forBank
	forDealing
	forEpisode
	forMind
	forGeneration
)

// replicateSeed fits 53 bits, so that any JSON reader keeps it exact.
func (e *Experiment) replicateSeed(replicate int) uint64 {
	return random.Derive(e.seed, forReplicate, uint64(replicate)) >> 11
}

func (e *Experiment) freshSeed(replicate int) uint64 {
	return random.Derive(e.replicateSeed(replicate), forFreshEpisodes)
}

func (e *Experiment) playSeed() uint64 { return random.Derive(e.seed, forPlay) >> 11 }

// A series is a numbered run of episodes with one purpose.
type series struct {
	seed      uint64
	player    arenas.Player
	selection bool // its scores decide who breeds
}

// episodeSeed is even for selection and odd otherwise, so that no reported
// figure can come from an episode that selection saw.
func (s series) episodeSeed(number int) int32 {
	seed := int32(random.Derive(s.seed, forEpisode, uint64(number))>>34) * 2
	if !s.selection {
		seed++
	}
	return seed
}
