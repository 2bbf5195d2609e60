package result

// Behaviour says how to read the rates of a summary's figures. The first release stored neither.
type Behaviour struct {
	Format   int                 `json:"format"`
	Branches map[string][]Branch `json:"branches,omitempty"` // of each class that has a tree
}

// A Branch is a way out of a condition: its "then", or an "else" that is an action.
// Those with the same meaning and action count as one.
type Branch struct {
	// ID is a hash of the meaning under which the branch is taken, and then its action, if it ends in one.
	ID   string `json:"id"`
	Name string `json:"name"` // as in "soldier.yaml:14 (take_cover)"
	// Opposite, in a branch that leads to further conditions, is the ID that its "else" would have.
	Opposite string `json:"opposite,omitempty"`
}

// Rates say how much one class does each thing.
type Rates struct {
	// Means holds a mean and its standard error for each "action.NAME", "event.NAME" and "branch.ID".
	// An action or an event that never happened is left out, and so is a branch that could not be measured.
	Means map[string][2]float64 `json:"means"`
	// Reuse is how many lives each genome had, if the genomes were drawn at random from the seed.
	Reuse float64 `json:"reuse,omitempty"`
}
