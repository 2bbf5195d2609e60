// Package planning is goal-oriented action planning (GOAP), after Halstead. A mind adopts
// its most pressing goal, finds the cheapest actions that reach it, and plans again when the
// plan fails. Possible plans are found once, by regression from each goal, and searched in
// play by branch and bound. docs/reference/planning.md gives the file's format.
package planning

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const none = -1

// A design is a file, with every name looked up.
type design struct {
	facts            []fact
	deeds            uint64 // the facts that no sense shows
	actions          []action
	goals            []goal
	otherwise        arenas.Decision
	arrived, blocked int     // senses, or none
	patience         float64 // how long an action that was blocked is left alone
	whim             float64 // the largest share by which random noise raises a cost
	genes, warnings  []string
}

// A label is the name of something in the file, and where it is defined.
type label struct {
	name string
	at   input.Place
}

type fact struct {
	label
	test *formula.Expr // nil for a deed
}

type action struct {
	label
	decision       arenas.Decision
	needs, toStart factSet
	gives          factSet
	cost           *formula.Expr
	duration       float64
}

type goal struct {
	label
	need, when, urgent *formula.Expr // each may be nil
	until              factSet
	steps              []step
}

// A factSet says that some facts hold and that others do not, with a bit for each fact. It
// serves for preconditions, effects and goals.
type factSet struct{ yes, no uint64 }

func (c factSet) facts() uint64 { return c.yes | c.no }

func (c factSet) and(other factSet) factSet { return factSet{c.yes | other.yes, c.no | other.no} }

func (c factSet) without(other factSet) factSet { return factSet{c.yes &^ other.yes, c.no &^ other.no} }

func (c factSet) includes(other factSet) bool { return other.without(c) == factSet{} }

func (c factSet) isPossible() bool { return c.yes&c.no == 0 }

func (d *design) Genes() []string { return slices.Clone(d.genes) }

func (d *design) Warnings() []string { return slices.Clone(d.warnings) }
