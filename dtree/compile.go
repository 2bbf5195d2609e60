package dtree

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
	ifEqual, ifLess, ifGreater target
	left, right                int32
	from, to                   int32 // its part of perTest
}

// An instruction sets the register result. Sums and products share one form,
// base + sign * (left * right), so that a term such as "- health * 0.4" is one
// step. A factor of 1 or -1 and a base of 0 are exact, so no result changes.
type instruction struct {
	op                        operator // opAdd, opDivide for left / right, or opChance for draw number left
	result, base, left, right int32
	sign                      float64
}

type compiler struct {
	program
	senses    int
	compiled  map[*node]target
	constants map[float64]int32
}

func compile(root *node, words Vocabulary) program {
	c := compiler{senses: len(words.Senses), compiled: map[*node]target{}, constants: map[float64]int32{}}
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
	t.left = c.value(e.left)
	if e.op == opChance {
		c.draws[e] = int32(len(c.draws))
		t.right, accepts = c.register(0), greater
		c.perTest = append(c.perTest, instruction{op: opChance, result: t.right, left: c.draws[e]})
	} else {
		t.right = c.value(e.right)
	}
	t.to = int32(len(c.perTest))
	jump := func(outcome outcomes) target {
		if accepts&outcome != 0 {
			return ifTrue
		}
		return ifFalse
	}
	t.ifEqual, t.ifLess, t.ifGreater = jump(equal), jump(less), jump(greater)
	c.tests = append(c.tests, t)
	return target(len(c.tests) - 1)
}

// value returns the register that will hold e. Nothing is reordered, so a value
// exactly on a threshold falls as the text says.
func (c *compiler) value(e *expr) int32 {
	step := instruction{op: opAdd, sign: 1}
	switch e.op {
	case opInput:
		return int32(e.input)
	case opNumber:
		return c.constant(e.number)
	case opDivide:
		step.op, step.left, step.right = opDivide, c.value(e.left), c.value(e.right)
	case opMultiply:
		step.base, step.left, step.right = c.constant(0), c.value(e.left), c.value(e.right)
	default:
		if step.base = c.value(e.left); e.right.op == opMultiply {
			step.left, step.right = c.value(e.right.left), c.value(e.right.right)
		} else {
			step.left, step.right = c.value(e.right), c.constant(1)
		}
		if e.op == opSubtract {
			step.sign = -1
		}
	}
	step.result = c.register(0)
	readsSense := false
	e.walk(func(part *expr) { readsSense = readsSense || part.op == opInput && part.input < c.senses })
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
