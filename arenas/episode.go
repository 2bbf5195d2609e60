package arenas

import "cmp"

// An Episode is one play of a level.
type Episode struct {
	Seed  int32 // never negative
	Level int   // a position in Setup.Levels, if there are any
	// Fresh is set for a fresh episode, which measures and does not select. An arena that
	// generates its levels then uses ones that selection never saw.
	Fresh  bool
	Player Player
	Minds  []Mind // one for each slot in the roster, already reset
	// PlayerMind, if set, chooses among Spec.PlayerActions in place of the script, and is already
	// reset. Its situations hold Spec.PlayerSenses, and it is given no notices.
	PlayerMind Mind
	// Trace, if set, is called with each [Frame], and must not keep the frame's memory. An arena
	// may ignore it, and must play the same either way.
	Trace func(*Frame)
	// TraceInterval, if above 0, says that Trace needs only where the bodies are and which are alert
	// or down, and only once in so many game seconds. An arena may save the rest.
	TraceInterval float64
}

// A Player is a scripted opponent.
type Player struct {
	Skill float64 // from 0 to 1
	Style int     // a position in Spec.Styles
	// Scripted tells the lab to give this player no mind, even if the experiment has one for it.
	Scripted bool
}

// An Outcome is how an episode ended.
type Outcome int

// The ways in which an episode ends.
const (
	Finished Outcome = iota // in an arena with no player
	PlayerWon
	PlayerLost
	TimedOut // neither a win nor a loss
)

var outcomeNames = map[Outcome]string{Finished: "finished", PlayerWon: "player_won", PlayerLost: "player_lost", TimedOut: "timed_out"}

// String returns the outcome as result files spell it.
func (o Outcome) String() string { return cmp.Or(outcomeNames[o], "unknown") }

// A Result is what happened in an episode.
type Result struct {
	Outcome Outcome
	Seconds float64 // of game time
	Lives   []Life  // one for each slot in the roster
	// Margin is how decisively the episode was won or lost, above 0 and up to 1, such as the share of its
	// health that the winning side has left. An arena that does not say leaves it 0.
	Margin float64
}

// A Life is one NPC's part in an episode.
type Life struct {
	// Reached is false if the NPC had no chance to act: in combat, if neither it
	// nor the player ever perceived the other. Such a life is not scored.
	Reached  bool
	Lifespan float64   // game seconds since it was reached
	Events   []float64 // how much of each of Spec.Events it caused or met
}

// Reset blanks the result for that many NPCs and kinds of event, reusing its memory.
func (r *Result) Reset(npcs, events int) {
	if len(r.Lives) != npcs {
		r.Lives = make([]Life, npcs)
	}
	*r = Result{Lives: r.Lives}
	for i, life := range r.Lives {
		if len(life.Events) != events {
			life.Events = make([]float64, events)
		}
		clear(life.Events)
		r.Lives[i] = Life{Events: life.Events}
	}
}
