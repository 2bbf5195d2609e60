// Package genome holds NPC emotions and breeds them with a genetic algorithm.
//
// A [Set] names the emotions, and a [Genome] gives each a strength from 0
// (absent) to 1. Draw a first population with [Set.Random], score it however
// the game likes, and pass the scores to [Breeding.Next] for the next one.
// Higher scores are better.
//
// A running game uses a [Pool] instead, which breeds as the game goes and steers
// towards a win rate by stochastic approximation.
//
// The same arguments give the same genomes on every machine.
package genome
