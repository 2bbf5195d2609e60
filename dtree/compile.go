package dtree

import "math"

// A program is a tree in flat form. It works on one array of registers: the
// senses, the emotions, then constants and the results of arithmetic.
type program struct {
	registers []float64     // their first values, which hold the constants
	perLife   []instruction // arithmetic that reads no sense, done once at Reset
	perTest   []instruction // arithmetic that does, done by the test that needs it
	tests     []test
	entry     target
	draws     map[*expr]int32 // numbers each chance()
}

// A target is the position of a test or, if negative, the complement of an action.
type target = int32

// A test compares two registers. "and", "or" and "not" become jumps between tests.
type test struct {
	next        [4]target // by outcomeIndex; the spare spares a bounds check
	left, right int32
	from, to    int32 // its part of perTest
}

// An instruction sets one register from two others or, for opChance, to draw
// number left.
type instruction struct {
	op                  operator
	result, left, right int32
}

type compiler struct {
	program
	senses    int
	compiled  map[*node]target
	constants map[uint64]int32
}

func compile(root *node, words Vocabulary) program {
	c := compiler{senses: len(words.Senses), compiled: map[*node]target{}, constants: map[uint64]int32{}}
	c.registers = make([]float64, len(words.inputs()))
	c.draws = map[*expr]int32{}
	c.entry = c.node(root)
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

func (c *compiler) condition(e *expr, ifTrue, ifFalse target) target {
	switch e.op {
	case opNot:
		return c.condition(e.left, ifFalse, ifTrue)
	case opAnd:
		return c.condition(e.left, c.condition(e.right, ifTrue, ifFalse), ifFalse)
	case opOr:
		return c.condition(e.left, ifTrue, c.condition(e.right, ifTrue, ifFalse))
	default:
	}
	t := test{from: int32(len(c.perTest))}
	accepts := e.accepts
	t.left, _ = c.value(e.left)
	if e.op == opChance {
		c.draws[e] = int32(len(c.draws))
		t.right, accepts = c.register(0), greater
		c.perTest = append(c.perTest, instruction{op: opChance, result: t.right, left: c.draws[e]})
	} else {
		t.right, _ = c.value(e.right)
	}
	t.to = int32(len(c.perTest))
	for outcome := range t.next {
		t.next[outcome] = ifFalse
		if accepts&(1<<outcome) != 0 {
			t.next[outcome] = ifTrue
		}
	}
	c.tests = append(c.tests, t)
	return target(len(c.tests) - 1)
}

// value returns the register that will hold e. Nothing is reordered, so a value
// exactly on a threshold falls as the text says.
func (c *compiler) value(e *expr) (register int32, readsSense bool) {
	switch e.op {
	case opInput:
		return int32(e.input), e.input < c.senses
	case opNumber:
		bits := math.Float64bits(e.number)
		if _, known := c.constants[bits]; !known {
			c.constants[bits] = c.register(e.number)
		}
		return c.constants[bits], false
	default:
	}
	left, leftReads := c.value(e.left)
	right, rightReads := c.value(e.right)
	step := instruction{op: e.op, result: c.register(0), left: left, right: right}
	if leftReads || rightReads {
		c.perTest = append(c.perTest, step)
		return step.result, true
	}
	c.perLife = append(c.perLife, step)
	return step.result, false
}

func (c *compiler) register(value float64) int32 {
	c.registers = append(c.registers, value)
	return int32(len(c.registers) - 1)
}
