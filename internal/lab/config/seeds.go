package config

import (
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// Each of these is mixed into a seed to give one purpose a random stream of its own.
// Their values are part of every result, so new ones go at the end.
const (
	ForReplicate uint64 = iota
	ForGenomes
	ForSelection
	ForBreeding
	ForFreshEpisodes
	ForPlay
	ForSituations
	ForSampler
	ForEpisode
	ForMind
	ForGeneration
	ForBalance
	ForPlayerMind
	ForTreeSearch
)

// ReplicateSeed is the seed of one replicate. It fits 53 bits, so that any JSON reader keeps it exact.
func (e *Experiment) ReplicateSeed(replicate int) uint64 {
	return random.Derive(e.Seed, ForReplicate, uint64(replicate)) >> 11
}

// FreshSeed is the seed of a replicate's fresh episodes.
func (e *Experiment) FreshSeed(replicate int) uint64 {
	return random.Derive(e.ReplicateSeed(replicate), ForFreshEpisodes)
}

// PlaySeed is the seed of a play, and of its random genomes.
func (e *Experiment) PlaySeed() uint64 { return random.Derive(e.Seed, ForPlay) >> 11 }
