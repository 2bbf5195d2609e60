package dtree

import "github.com/npc-emotion-lab/genie/internal/base/formula"

type compiler struct {
	program
	senses    int
	compiled  map[*node]*test
	constants map[float64]uint32
	pending   []instruction // for the test being compiled
}

func compile(nodes []*node, words Vocabulary) program {
	c := compiler{senses: len(words.Senses), compiled: map[*node]*test{}, constants: map[float64]uint32{}}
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
	if n.condition == nil {
		return &test{action: n.action}
	}
	if _, done := c.compiled[n]; !done {
		c.compiled[n] = c.condition(n.condition, c.node(n.then), c.node(n.otherwise))
	}
	return c.compiled[n]
}

func (c *compiler) condition(e *formula.Expr, ifTrue, ifFalse *test) *test {
	switch e.Op {
	case formula.Not:
		return c.condition(e.Left, ifFalse, ifTrue)
	case formula.And:
		return c.condition(e.Left, c.condition(e.Right, ifTrue, ifFalse), ifFalse)
	case formula.Or:
		return c.condition(e.Left, ifTrue, c.condition(e.Right, ifTrue, ifFalse))
	default:
	}
	t := &test{height: 1 + max(ifTrue.height, ifFalse.height)}
	accepts := e.Accepts
	t.left = c.value(e.Left)
	if e.Op == formula.Chance {
		t.right, accepts = c.register(0), formula.Greater
		c.pending = append(c.pending, instruction{op: formula.Chance, result: t.right, left: uint32(e.Draw)})
	} else {
		t.right = c.value(e.Right)
	}
	t.arithmetic, c.pending = c.pending, nil
	jump := func(outcome formula.Outcomes) *test {
		if accepts&outcome != 0 {
			return ifTrue
		}
		return ifFalse
	}
	t.next = [...]*test{ifEqual: jump(formula.Equal), ifLess: jump(formula.Less), ifGreater: jump(formula.Greater)}
	return t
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
	readsSense := false
	e.Walk(func(part *formula.Expr) { readsSense = readsSense || part.Op == formula.Input && part.Input < c.senses })
	if readsSense {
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
