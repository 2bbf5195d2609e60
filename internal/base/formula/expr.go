// Package formula parses conditions and arithmetic, by recursive descent, into an expression
// tree. Running a decision tree and exporting it both start from this form, so they agree on
// the order of every operation.
package formula

// An Operator is what an Expr does.
type Operator uint8

// Operators up to Divide give numbers; the rest give true or false.
const (
	Number Operator = iota
	Input           // a sense or an emotion
	Add
	Subtract
	Multiply
	Divide
	Compare
	Chance
	Not
	And
	Or
)

// Outcomes is a set of the ways in which two numbers can compare. Each of the
// six comparisons is such a set, so one kind of test serves them all.
type Outcomes uint8

// The ways to compare.
const (
	Equal Outcomes = 1 << iota
	Less
	Greater
	AnyOutcome = Equal | Less | Greater
)

var comparisons = map[string]Outcomes{
	"<": Less, "<=": Less | Equal, ">": Greater, ">=": Greater | Equal, "==": Equal, "!=": Less | Greater,
}

// An Expr is a parsed condition, or a part of one.
type Expr struct {
	Op          Operator
	Text        string // as written
	Left, Right *Expr
	Number      float64  // of a Number
	Input       int      // of an Input: its position among the names given to Parse
	Accepts     Outcomes // of a Compare
	Draw        int      // of a Chance, once NumberDraws has run
	column      int      // of Text, from the start of the condition
}

func (e *Expr) isNumeric() bool { return e.Op <= Divide }

// Walk visits e and everything in it.
func (e *Expr) Walk(visit func(*Expr)) {
	if e != nil {
		visit(e)
		e.Left.Walk(visit)
		e.Right.Walk(visit)
	}
}

// Value computes a number from the inputs.
func (e *Expr) Value(inputs []float64) float64 {
	switch e.Op {
	case Number:
		return e.Number
	case Input:
		return inputs[e.Input]
	default:
		return e.Op.Apply(e.Left.Value(inputs), e.Right.Value(inputs))
	}
}

// Sign is how a comparison is written.
func (o Outcomes) Sign() string {
	for sign, accepts := range comparisons {
		if accepts == o {
			return sign
		}
	}
	return ""
}

// Apply does one step of arithmetic. The conversions round each result, so
// that no CPU fuses a product into a following sum.
func (op Operator) Apply(a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return float64(a * b)
	default:
		return float64(a / b)
	}
}

// OutcomeOf compares two numbers. What is neither less nor greater is equal, NaN included.
func OutcomeOf(a, b float64) Outcomes {
	switch {
	case a < b:
		return Less
	case a > b:
		return Greater
	}
	return Equal
}

// NumberDraws numbers each chance() of a tree from 0, in the order of its
// conditions and then of reading, and returns how many there are.
func NumberDraws(conditions []*Expr) (count int) {
	for _, condition := range conditions {
		condition.Walk(func(e *Expr) {
			if e.Op == Chance {
				e.Draw = count
				count++
			}
		})
	}
	return count
}
