package social

import (
	"iter"
	"math/bits"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// maxPerKind limits the traits, emotions, needs, actions, goals, roles and messages of a file.
const maxPerKind = 256

// A Design is a social mind's file, checked and compiled.
type Design struct {
	layout
	traits, emotions []blend // those that are made of others, parts first
	basics           []basic
	needs            []need
	actions          []action
	goals            []goal
	roles            []role
	messages         []message
	events           []*effect // by the arena's event; nil where it has none
	groups           []people.Word

	ownRole, tieRole           int // those that all have, and that a tie falls back on
	attention                  int
	memory, patience, presence float64
	slips                      *formula.Expr
	idling                     arenas.Decision

	visit, arrived, blocked int // the arena's action, and the values of its senses
	genesRead, warnings     []string
}

// A layout says where each number lies among a member's values. They come in this order.
type layout struct {
	names                                                     []string
	ranges                                                    []arenas.Range
	genes, firstEmotion, firstSense, firstStress, worstStress int
	// The strain that effects have put on each need follows, with no name.
	firstStrain, size int
}

type named struct {
	name string
	at   input.Place
}

// A blend is a trait or an emotion that is a weighted sum of others.
type blend struct {
	value int
	parts []change
}

// A basic emotion is one that effects move.
type basic struct {
	value      int
	rest, gain *formula.Expr
	fade       float64
}

type need struct {
	named
	keeps        conditions
	weight, fade float64
}

type action struct {
	named
	does             arenas.Decision
	when             conditions
	directed         bool // it is done to someone, face to face
	sender, receiver effect
	expects          []change // of the arena's senses
	values           []change // by the position of a value's name
	appeal           *formula.Expr
	hours, rest      float64
	messages         []int
}

type goal struct {
	named
	wants    conditions
	priority *formula.Expr
}

type role struct {
	named
	inherited
	is         set // itself and all that it is like
	during     conditions
	importance float64
	becomes    []transition
}

// inherited is what a role passes on to the roles that are like it.
type inherited struct {
	actions, goals, hears set
	values                []change
}

type transition struct {
	role  int
	after set // actions; empty for any
	when  conditions
	keeps bool // the old role stays beside the new
}

type message struct {
	named
	sense                medium
	radius, falloff      float64
	groups               []int
	ofSender, ofReceiver bool // their groups pass too
	effect               effect
	tieToReceiver        float64
}

type medium int

const (
	sight medium = iota
	sound
	hearsay
)

// An effect changes emotions, strains and the tie to whoever brought it about.
type effect struct {
	emotions, strains []change // by the position of a basic emotion, and of a need
	tie               float64
}

// A change is an amount for one item of a list. Each use says which list.
type change struct {
	index  int
	amount float64
}

// A set is a bitset of positions below maxPerKind.
type set [maxPerKind / 64]uint64

func (s *set) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s *set) has(i int) bool { return i >= 0 && s[i/64]&(1<<(i%64)) != 0 }

func (s *set) include(other set) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func (n named) getName() string { return n.name }

func namesOf[T interface{ getName() string }](all []T) []string {
	names := make([]string, len(all))
	for i, one := range all {
		names[i] = one.getName()
	}
	return names
}

// Genes lists those that the file mentions.
func (d *Design) Genes() []string { return d.genesRead }

// Warnings lists what the file defines and never uses.
func (d *Design) Warnings() []string { return d.warnings }

// clamp limits a value to a range. It turns NaN into low, since a formula may divide by 0.
func clamp(value, low, high float64) float64 {
	if value > high {
		return high
	}
	if value >= low {
		return value
	}
	return low
}

func clampSigned(value float64) float64 { return clamp(value, -1, 1) }

// evaluateOr computes a formula and clamps the result, or returns absent if the file left
// the formula out.
func evaluateOr(e *formula.Expr, values []float64, absent, low, high float64) float64 {
	if e == nil {
		return absent
	}
	return clamp(e.Value(values), low, high)
}
