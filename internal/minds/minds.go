// Package minds defines the interfaces of an NPC's decision maker. Each kind of mind
// (planning, social, utility) is a subpackage that compiles its own file into a [Design].
// Packages feelings and moods are decorators, which wrap another [Mind].
package minds

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
)

// A Design is a mind's file, checked and compiled. It is safe to share.
type Design interface {
	NewMind() Mind
	// Genes lists those that it reads.
	Genes() []string
	Warnings() []string
}

// A Mind is one NPC's use of a design.
type Mind interface {
	arenas.Mind
	// SetGenome sets the genes, in the vocabulary's order, for the lives that Reset then starts.
	SetGenome(genes []float64)
	// Collapse drops the current action and all state that can be computed again. An arena asks
	// this for a distant NPC (level of detail). The next decision rebuilds the state.
	Collapse()
	// Feelings appends the emotions that move during a life, as they are now.
	Feelings(to []Feeling) []Feeling
}

// A Feeling is the level of an emotion that moves: from 0 to 1, or in a social mind from -1.
type Feeling struct {
	Name  string
	Level float64
}

// Signed turns a stored gene, from 0 to 1, into a trait from -1 to 1.
func Signed(gene float64) float64 { return float64(2*gene) - 1 }

// TimeEpsilon is a tolerance, far below one tick, for comparing times. It keeps the rounding
// of summed seconds from adding a tick to a wait.
const TimeEpsilon = 1e-9

// NoFeelings is embedded by a mind that notices no event and has no feelings of its own.
type NoFeelings struct{}

// Notice does nothing.
func (NoFeelings) Notice(arenas.Notice) {}

// Feelings adds none.
func (NoFeelings) Feelings(to []Feeling) []Feeling { return to }

// A Tree is a decision tree as a [Mind], for others to wrap.
type Tree struct {
	NoFeelings
	Walker *dtree.Mind
	genes  []float64
}

// SetGenome sets the genes. It keeps the slice, and does not copy it.
func (t *Tree) SetGenome(genes []float64) { t.genes = genes }

// Reset starts a life.
func (t *Tree) Reset(seed uint64) { t.Walker.Reset(t.genes, seed) }

// Collapse has nothing to drop.
func (t *Tree) Collapse() {}

// Decide walks the tree.
func (t *Tree) Decide(situation *arenas.Situation) arenas.Decision {
	return arenas.Decision{Action: t.Walker.Decide(situation.Senses)}
}

// Explain gives the path.
func (t *Tree) Explain() (reasons []arenas.Reason) {
	for _, step := range t.Walker.Explain().Steps {
		reasons = append(reasons, arenas.Reason{Text: step.String(), Line: step.Line})
	}
	return reasons
}
