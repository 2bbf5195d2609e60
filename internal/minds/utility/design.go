// Package utility is utility AI, after Eccles: a hierarchy of actions, each scored by
// piecewise-linear response curves that personality weighs. docs/reference/utility.md gives the file's
// format.
package utility

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

const none = -1

// A design is a file, with every name looked up.
type design struct {
	words         minds.Vocabulary
	nodes         []node
	root          int
	interruptions []int // the most pressing first
	depth         int
	weighted      bool
	patience      float64 // how long an action that was blocked is left alone
	arrived       int     // a sense, or none
	blocked       int
	idle          arenas.Decision
	personality
	warnings []string
}

// A node is an action of the hierarchy: a choice among others, or a leaf.
type node struct {
	name                     string
	line                     int
	considerations           []consideration
	grants                   []grant
	children                 []int
	decision                 arenas.Decision // of a leaf
	minDuration, maxDuration float64         // its duration; 0 lasts for one child, or one decision
	urgent                   bool
}

// A consideration turns one sense into a utility, through a response curve.
type consideration struct {
	sense     int
	influence int // a position in the personality's, or none
	curve     curve
}

// A grant is a sense that must be set, or clear, for an action to be available.
type grant struct {
	sense int
	set   bool
}

func (n *node) isGranted(senses []float64) bool {
	for _, g := range n.grants {
		if (senses[g.sense] != 0) != g.set {
			return false
		}
	}
	return true
}

func (d *design) Warnings() []string { return slices.Clone(d.warnings) }

func (d *design) Genes() (names []string) {
	for _, gene := range d.traits {
		names = append(names, d.words.Genes[gene])
	}
	return names
}

// A curve joins its points with straight lines, and is level beyond its ends.
type curve []point

type point struct{ value, utility float64 }

func (c curve) at(value float64) float64 {
	if value <= c[0].value {
		return c[0].utility
	}
	for i, to := range c[1:] {
		if from := c[i]; value < to.value {
			return from.utility + float64((to.utility-from.utility)*(value-from.value))/(to.value-from.value)
		}
	}
	return c[len(c)-1].utility
}
