package dtree

import "github.com/npc-emotion-lab/genie/internal/formula"

// A program is a tree in flat form. It works on one array of registers: the
// senses, the emotions, then constants and the results of arithmetic.
type program struct {
	registers []float64     // their first values, which hold the constants
	perLife   []instruction // arithmetic that reads no sense, done when the emotions are set
	perTest   []instruction // arithmetic that does, done by the test that needs it
	tests     []test
	entry     target
	draws     uint64 // how many chance() there are
}

// A target is the position of a test or, if negative, the complement of an action.
type target = int32

// A test compares two registers. "and", "or" and "not" become jumps between tests.
type test struct {
	ifEqual, ifLess, ifGreater target
	left, right                int32
	from, to                   int32 // its part of perTest
}

// An instruction sets the register result. Sums and products share one form,
// base + sign * (left * right), so that a term such as "- health * 0.4" is one
// step. A factor of 1 or -1 and a base of 0 are exact, so no result changes.
type instruction struct {
	op                        formula.Operator // formula.Add, formula.Divide for left / right, or formula.Chance for draw number left
	result, base, left, right int32
	sign                      float64
}

type compiler struct {
	program
	senses    int
	compiled  map[*node]target
	constants map[float64]int32
}

func compile(nodes []*node, words Vocabulary) program {
	c := compiler{senses: len(words.Senses), compiled: map[*node]target{}, constants: map[float64]int32{}}
	c.registers = make([]float64, len(words.inputs()))
	conditions := make([]*formula.Expr, len(nodes))
	for i, n := range nodes {
		conditions[i] = n.condition
	}
	c.draws = uint64(formula.NumberDraws(conditions))
	c.entry = c.node(nodes[0])
	return c.program
}

func (c *compiler) node(n *node) target {
	if n.condition == nil {
		return ^target(n.action)
	}
	if _, done := c.compiled[n]; !done {
		c.compiled[n] = c.condition(n.condition, c.node(n.then), c.node(n.otherwise))
	}
	return c.compiled[n]
}

func (c *compiler) condition(e *formula.Expr, ifTrue, ifFalse target) target {
	switch e.Op {
	case formula.Not:
		return c.condition(e.Left, ifFalse, ifTrue)
	case formula.And:
		return c.condition(e.Left, c.condition(e.Right, ifTrue, ifFalse), ifFalse)
	case formula.Or:
		return c.condition(e.Left, ifTrue, c.condition(e.Right, ifTrue, ifFalse))
	default:
	}
	t := test{from: int32(len(c.perTest))}
	accepts := e.Accepts
	t.left = c.value(e.Left)
	if e.Op == formula.Chance {
		t.right, accepts = c.register(0), formula.Greater
		c.perTest = append(c.perTest, instruction{op: formula.Chance, result: t.right, left: int32(e.Draw)})
	} else {
		t.right = c.value(e.Right)
	}
	t.to = int32(len(c.perTest))
	jump := func(outcome formula.Outcomes) target {
		if accepts&outcome != 0 {
			return ifTrue
		}
		return ifFalse
	}
	t.ifEqual, t.ifLess, t.ifGreater = jump(formula.Equal), jump(formula.Less), jump(formula.Greater)
	c.tests = append(c.tests, t)
	return target(len(c.tests) - 1)
}

// value returns the register that will hold e. Nothing is reordered, so a value
// exactly on a threshold falls as the text says.
func (c *compiler) value(e *formula.Expr) int32 {
	step := instruction{op: formula.Add, sign: 1}
	switch e.Op {
	case formula.Input:
		return int32(e.Input)
	case formula.Number:
		return c.constant(e.Number)
	case formula.Divide:
		step.op, step.left, step.right = formula.Divide, c.value(e.Left), c.value(e.Right)
	case formula.Multiply:
		step.base, step.left, step.right = c.constant(0), c.value(e.Left), c.value(e.Right)
	default:
		if step.base = c.value(e.Left); e.Right.Op == formula.Multiply {
			step.left, step.right = c.value(e.Right.Left), c.value(e.Right.Right)
		} else {
			step.left, step.right = c.value(e.Right), c.constant(1)
		}
		if e.Op == formula.Subtract {
			step.sign = -1
		}
	}
	step.result = c.register(0)
	readsSense := false
	e.Walk(func(part *formula.Expr) { readsSense = readsSense || part.Op == formula.Input && part.Input < c.senses })
	if readsSense {
		c.perTest = append(c.perTest, step)
	} else {
		c.perLife = append(c.perLife, step)
	}
	return step.result
}

func (c *compiler) constant(value float64) int32 {
	if _, known := c.constants[value]; !known {
		c.constants[value] = c.register(value)
	}
	return c.constants[value]
}

func (c *compiler) register(value float64) int32 {
	c.registers = append(c.registers, value)
	return int32(len(c.registers) - 1)
}
