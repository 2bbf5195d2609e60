package result

import "slices"

// A Summary is the content of summary.json.
type Summary struct {
	Format     int               `json:"format"`
	Kind       string            `json:"kind"` // "run" or "play"
	Plan       Plan              `json:"plan"`
	Inputs     map[string]string `json:"inputs"` // a hash of each, to tell which changed
	Replicates []Replicate       `json:"replicates"`
	Behaviour  *Behaviour        `json:"behaviour,omitempty"`
}

// A Replicate is the result of one independent repeat.
type Replicate struct {
	Seed    uint64   `json:"seed"`
	Figures          // of the last generation
	Start   *Figures `json:"start,omitempty"` // of the first, on the same episodes
	// Blocks, in a play of enough episodes, give metrics for each of 20 equal
	// parts of it, so that two plays can be compared part by part.
	Blocks map[string][]float64 `json:"blocks,omitempty"`
	// UnreachedGenomes counts, over all generations, the genomes that never lived
	// and so took their class's median score.
	UnreachedGenomes int `json:"unreached_genomes"`
	// MostBarred is the most genomes of one class that a bar held back in one generation.
	MostBarred int `json:"most_barred"`
}

// Figures measure a population on episodes that selection never saw.
// docs/reference/files.md defines each. A figure that does not apply is left out.
type Figures struct {
	Episodes int `json:"episodes"`
	NPCTicks int `json:"npc_ticks"`
	// Metrics are named as in "fitness", or for one class "soldier.fitness" and "soldier.afraid_mean".
	Metrics   map[string]float64    `json:"metrics"`
	Intervals map[string][2]float64 `json:"intervals"` // 95%, for the metrics that episodes estimate
	Actions   map[string]float64    `json:"actions"`   // each one's share of the decisions
	Events    map[string]float64    `json:"events"`    // the mean amount in a life
	// ClassActions are the shares of each class's own decisions, if there are several classes.
	ClassActions map[string]map[string]float64 `json:"class_actions,omitempty"`
	// Rates, by class, let a comparison say what changed. Of a run's starts, only the first replicate's has them.
	Rates map[string]Rates `json:"rates,omitempty"`
}

// Values lists a metric over the replicates that have it.
func (s *Summary) Values(metric string) []float64 {
	var values []float64
	for _, replicate := range s.Replicates {
		if value, measured := replicate.Metrics[metric]; measured {
			values = append(values, value)
		}
	}
	return values
}

// SharesSeedsWith reports whether two summaries' replicates pair off, seed by seed.
// Those of a non-deterministic game never do.
func (s *Summary) SharesSeedsWith(other *Summary) bool {
	return !s.Plan.Nondeterministic && !other.Plan.Nondeterministic &&
		slices.EqualFunc(s.Replicates, other.Replicates, func(a, b Replicate) bool { return a.Seed == b.Seed })
}
