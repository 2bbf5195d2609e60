package result

// A Plan is what an experiment will do.
type Plan struct {
	Arena       string   `json:"arena"`
	Classes     []string `json:"classes"`
	Emotions    []string `json:"emotions"`
	Population  int      `json:"population"` // of each class
	Generations int      `json:"generations"`
	Replicates  int      `json:"replicates"`
	Selection   string   `json:"selection"`         // or "random-search"
	Outside     bool     `json:"outside,omitempty"` // the arena is another program
	// Nondeterministic is set if that game is declared not to repeat for the same seed.
	Nondeterministic bool `json:"nondeterministic,omitempty"`
	// Signed lists the genes that are shown as traits, from -1 to 1. Data keeps them from 0 to 1.
	Signed []string `json:"signed,omitempty"`
	// Endings lists how a story can end, with "none" last. The metric "ending_NAME_rate" gives the share of each.
	Endings []string `json:"endings,omitempty"`
	Goal    *Goal    `json:"goal,omitempty"`
}

// A Goal is what a population is held to while it evolves.
type Goal struct {
	WinRate float64 `json:"win_rate,omitempty"` // the player's; 0 leaves it free
	Variety float64 `json:"variety"`            // the least, as a share of generation 0's
}

// An Axis is a swept key, with its values as they were written.
type Axis struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// Options say how to work. None changes a result.
type Options struct {
	Workers  int            // 0 uses every core
	Progress func(Progress) // if set, it is called from the caller's goroutine
}

// Progress counts generations in a run, and episodes in play.
type Progress struct {
	Done, Total int
}
