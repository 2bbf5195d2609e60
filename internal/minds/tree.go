package minds

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
)

// A Tree is a decision tree as a [Mind], for others to wrap.
type Tree struct {
	Unmoved
	Walker *dtree.Mind
	genes  []float64
}

// Become keeps the slice.
func (t *Tree) Become(genes []float64) { t.genes = genes }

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
