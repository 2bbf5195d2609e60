package backstage

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
)

// A Match is an episode to play, and then what came of it.
type Match struct {
	Seed   int32 // not negative
	Level  int
	Fresh  bool // as in [arenas.Episode]
	Player arenas.Player
	Turns  []Turn // one for each place in the roster
	// Watch asks for each turn's traits, which slows play by about a tenth.
	Watch bool

	Outcome arenas.Outcome
	Seconds float64
}

// A Turn is one genome's part in a match.
type Turn struct {
	Genome genome.Genome

	Reached bool      // if not, it has not lived, and has no score
	Score   float64   // by the experiment's scoring
	Traits  []Reading // in the order of [Referee.Traits], if the match was watched
}

// A Reading is a trait added up over the decisions that count for it.
type Reading struct{ Sum, Decisions float64 }

// A Fixture is an episode of a play or a run, ready to be played again.
type Fixture struct {
	Match
	About string // which episode it is, in words
	IDs   []int  // in a run, each turn's genome as individuals.csv numbers it
}

// RecallOptions pick an episode of a run.
type RecallOptions struct {
	// Seed is an episode's, from lives.csv or an error. If it is nil, Episode
	// picks among the fresh episodes, counted from 0.
	Seed    *int32
	Episode int
	// Replicate and Generation narrow the search for a seed. Where they are nil,
	// a fresh episode is of the last generation recorded and, without a seed, of replicate 0.
	Replicate, Generation *int
	// Opponent, counted from 1, has one of evaluate.players play a fresh episode.
	Opponent int
}

// A Record is what happened in one episode.
type Record struct {
	Seed      int32
	Outcome   arenas.Outcome
	Decisions [][]int     // by class, in the plan's order, and then by action, in the spec's
	Events    [][]float64 // by class, and then by event: the sum over its lives
	Lives     []int       // by class: how many were reached
}
