package dtree

import "github.com/npc-emotion-lab/genie/internal/base/formula"

// A program is a tree compiled for a small register machine. The registers are the senses, the
// emotions, and then constants and the results of arithmetic.
type program struct {
	registers []float64     // their first values, which hold the constants
	perLife   []instruction // arithmetic that reads no sense, done when the emotions are set
	entry     *test
	draws     uint64 // how many chance() there are
}

// A test asks whether one register is less than another. The other comparisons, and "and", "or"
// and "not", become jumps between tests.
type test struct {
	left, right uint32
	height      int           // the most comparisons from here to an action; a leaf has none
	next        [2]*test      // if it is not less, and if it is
	arithmetic  []instruction // run before the comparison, as it reads a sense or draws
	action      int           // of a leaf

	// These are for a memo.
	reads       senseSet
	isThreshold bool // it compares one bare sense with a value that no sense changes
}

func (t *test) isLess(registers []float64) bool { return registers[t.left] < registers[t.right] }

// A test this near to the leaves picks the next by indexing, without a branch; the others
// branch. A branch is quicker when the CPU predicts it, as it mostly does in play, but
// indexing costs the same on any input.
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

// A compiler turns a tree's nodes into a program.
type compiler struct {
	program
	senses    int
	constants map[float64]uint32
	pending   []instruction // for the test being compiled
}

func compile(nodes []*node, words Vocabulary) program {
	c := compiler{senses: len(words.Senses), constants: map[float64]uint32{}}
	c.registers = make([]float64, len(words.inputs()))
	conditions := make([]*formula.Expr, len(nodes))
	for i, n := range nodes {
		conditions[i] = n.condition
	}
	c.draws = uint64(formula.NumberDraws(conditions))
	c.entry = c.node(nodes[0])
	return c.program
}

func (c *compiler) node(n *node) *test {
	switch {
	case n.entry != nil:
	case n.condition == nil:
		n.entry = &test{action: n.action}
	default:
		n.entry = c.condition(n.condition, c.node(n.then), c.node(n.otherwise))
	}
	return n.entry
}

// condition compiles "and", "or" and "not" into short-circuit jumps, and returns the first
// test.
func (c *compiler) condition(e *formula.Expr, ifTrue, ifFalse *test) *test {
	switch e.Op {
	case formula.Not:
		return c.condition(e.Left, ifFalse, ifTrue)
	case formula.And:
		return c.condition(e.Left, c.condition(e.Right, ifTrue, ifFalse), ifFalse)
	case formula.Or:
		return c.condition(e.Left, ifTrue, c.condition(e.Right, ifTrue, ifFalse))
	}
	compared, accepts := test{left: c.value(e.Left)}, e.Accepts
	if e.Op == formula.Chance {
		compared.right, accepts = c.register(0), formula.Greater
		c.pending = append(c.pending, instruction{op: formula.Chance, result: compared.right, left: uint32(e.Draw)})
	} else {
		compared.right = c.value(e.Right)
	}
	compared.reads = c.sensesOf(e)
	compared.isThreshold = len(c.pending) == 0 && c.readsSense(e.Left) != c.readsSense(e.Right)
	first := compared.accepting(accepts, ifTrue, ifFalse)
	first.arithmetic, c.pending = c.pending, nil
	return first
}

// accepting turns a comparison into one test of "less", or two for "==" and "!=". So NaN counts as equal.
func (t test) accepting(accepts formula.Outcomes, ifTrue, ifFalse *test) *test {
	if accepts&formula.Equal != 0 {
		return t.accepting(formula.AnyOutcome&^accepts, ifFalse, ifTrue)
	}
	first := ifFalse
	if accepts&formula.Greater != 0 {
		first = t.swapped().leadingTo(ifTrue, first)
	}
	if accepts&formula.Less != 0 {
		first = t.leadingTo(ifTrue, first)
	}
	return first
}

func (t test) swapped() test {
	t.left, t.right = t.right, t.left
	return t
}

func (t test) leadingTo(ifLess, otherwise *test) *test {
	t.next, t.height = [2]*test{otherwise, ifLess}, 1+max(ifLess.height, otherwise.height)
	return &t
}

func (c *compiler) readsSense(e *formula.Expr) (reads bool) {
	e.Walk(func(part *formula.Expr) { reads = reads || part.Op == formula.Input && part.Input < c.senses })
	return reads
}

func (c *compiler) sensesOf(e *formula.Expr) (senses senseSet) {
	e.Walk(func(part *formula.Expr) {
		if part.Op == formula.Chance {
			senses |= newDraw
		} else if part.Op == formula.Input && part.Input < c.senses {
			senses |= 1 << part.Input
		}
	})
	return senses
}

// value returns the register that will hold e. Nothing is reordered, so a value
// exactly on a threshold falls as the text says.
func (c *compiler) value(e *formula.Expr) uint32 {
	step := instruction{op: formula.Add, sign: 1}
	switch e.Op {
	case formula.Input:
		return uint32(e.Input)
	case formula.Number:
		return c.constant(e.Number)
	case formula.Divide:
		step = instruction{op: formula.Divide, sign: 1, left: c.value(e.Left), right: c.value(e.Right)}
	case formula.Multiply:
		step.base = c.constant(0)
		step.left, step.right = c.value(e.Left), c.value(e.Right)
	default:
		step.base = c.value(e.Left)
		if e.Right.Op == formula.Multiply {
			step.left, step.right = c.value(e.Right.Left), c.value(e.Right.Right)
		} else {
			step.left, step.right = c.value(e.Right), c.constant(1)
		}
		if e.Op == formula.Subtract {
			step.sign = -1
		}
	}
	step.result = c.register(0)
	if c.readsSense(e) {
		c.pending = append(c.pending, step)
	} else {
		c.perLife = append(c.perLife, step)
	}
	return step.result
}

func (c *compiler) constant(value float64) uint32 {
	if _, known := c.constants[value]; !known {
		c.constants[value] = c.register(value)
	}
	return c.constants[value]
}

func (c *compiler) register(value float64) uint32 {
	c.registers = append(c.registers, value)
	return uint32(len(c.registers) - 1)
}
