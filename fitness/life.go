package fitness

import "github.com/npc-emotion-lab/genie/arenas"

// A Life is what one NPC did in one episode, by name.
type Life struct {
	Class    string
	Lifespan float64            // game seconds since it and the player met
	Events   map[string]float64 // the amount of every event, 0 included
	Actions  map[string]int     // how many decisions chose each action
	Outcome  arenas.Outcome     // of the episode
}

// A Score is what one life earned.
type Score struct {
	Points float64
	Barred bool // the genome may not breed, whatever its points
}

// A Delegate scores a life. The lab calls it from one goroutine, in a fixed
// order, and reuses the life's maps afterwards. An error or a score that is not
// finite stops the run. [Table.Score] is a Delegate.
type Delegate func(Life) (Score, error)
