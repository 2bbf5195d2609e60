package arenas

import "io/fs"

// An Arena is a kind of game.
type Arena struct {
	Spec Spec
	// Preset holds "experiment.yaml", the arena's default experiment, and the
	// trees and levels that it names. Without one, an experiment must give the
	// scoring and each class's tree.
	Preset fs.FS
	// Prepare checks a setup and does the work that all episodes share. Its
	// errors are taken to be the user's.
	Prepare func(Setup) (Stage, error)
}

// A Setup is what stays the same through every episode of an experiment.
type Setup struct {
	Rules   map[string]float64 // the value of every rule of the Spec
	Classes []Class
	Levels  []Level
	// Residents, if there are any, take the slots of the roster, in order.
	// Only an arena whose Spec has Jobs is given them.
	Residents []Resident
}

// A Resident is an NPC whose job, home and ties are the same in every episode, whichever mind
// plays it.
type Resident struct {
	Job       int // 0 leaves it to the arena; or one more than a position in Spec.Jobs
	Household int // those with the same share a home; they are counted from 0
	Ties      []Tie
}

// A Class is a kind of NPC, with its own mind and its own population.
type Class struct {
	Name  string
	Like  string             // the class of the Spec whose body and abilities it has
	Count int                // how many appear together; 0 leaves it to the arena
	Rules map[string]float64 // its own values of per-class rules
}

// A Level is a level file, which only the arena interprets.
type Level struct {
	Name string // for messages
	Data []byte
	Seed uint64 // places whatever the file leaves unmarked
}

// A Stage is a prepared arena.
type Stage struct {
	// Roster has one slot for each NPC of an episode, and gives the position of that NPC's class
	// in the Setup.
	Roster   []int
	Warnings []string
	// NewGame may be called from several goroutines. The games may share tables,
	// but nothing that one episode does may reach another.
	NewGame func() (Game, error)
	// Layout, if set, returns one of the stage's Levels as it is played, with
	// every marker placed, in the format of docs/reference/levels.md.
	Layout func(level int) []byte
	Levels int
}

// A Game plays one episode at a time. If it is also an [io.Closer], the lab
// closes it when done.
type Game interface {
	// Play fills result, which arrives blank, with a life for each NPC. The same
	// episode must always give the same result. An error means that the game
	// broke, never that someone played badly.
	Play(episode *Episode, result *Result) error
}
