package backstage

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// A Witness is told all that happens in one episode, in order. Any of its
// functions may be nil, and none may keep what it is given.
type Witness struct {
	Frame func(*arenas.Frame)
	// Decision has only the arena's own senses for a social mind, and not the later ones of the experiment's feelings.
	Decision func(place int, situation *arenas.Situation, action int, why dtree.Explanation)
	// Thoughts follows each Decision of a mind that is more than a plain tree.
	Thoughts func(place int, thoughts *Thoughts)
	Notice   func(place int, notice arenas.Notice)
	// Chronicle is given the deeds and the ties of social minds, once the episode is over.
	Chronicle func(*people.Chronicle)
}

// Thoughts are what lies behind a decision, besides the senses and a tree's path.
type Thoughts struct {
	Reasons []arenas.Reason // of a mind with no tree
	// Feelings name the emotions that move during a life, and Levels give each up to 1.
	Feelings       []string
	Levels         []float64
	Dominant, Dyad string   // empty if faint
	Personality    []string // its genes in words
}
