package dtree

import "github.com/npc-emotion-lab/genie/internal/base/formula"

// A program is a tree made ready to run. It works on one array of registers: the
// senses, the emotions, then constants and the results of arithmetic.
type program struct {
	registers []float64     // their first values, which hold the constants
	perLife   []instruction // arithmetic that reads no sense, done when the emotions are set
	entry     *test
	draws     uint64 // how many chance() there are
}

// A test compares two registers. "and", "or" and "not" become jumps between tests.
type test struct {
	left, right uint32
	height      int // the most comparisons from here to an action; a leaf has none
	next        [3]*test
	arithmetic  []instruction // that reads a sense or draws, and comes first
	action      int           // of a leaf
}

// The positions in a test's next.
const (
	ifEqual = iota
	ifLess
	ifGreater
)

// Tests up to this height look up the next one, and the others branch to it. A
// branch is quicker when the CPU guesses it, as it mostly does in play, but a
// look-up costs the same on any input.
const lookUpHeight = 2

// An instruction sets the register result. Sums and products share one form,
// base + sign * (left * right), so that a term such as "- health * 0.4" is one step.
// A factor of 1 or -1 and a base of 0 are exact, so no result changes.
type instruction struct {
	op                        formula.Operator // formula.Add, formula.Divide for left / right, or formula.Chance for draw number left
	result, base, left, right uint32
	sign                      float64
}

func (step *instruction) add(registers []float64) {
	registers[step.result] = registers[step.base] + float64(step.sign*registers[step.left]*registers[step.right])
}
