package dtree

type operator uint8

// Operators up to opDivide give numbers; the rest give true or false.
const (
	opNumber operator = iota
	opInput           // a sense or an emotion
	opAdd
	opSubtract
	opMultiply
	opDivide
	opCompare
	opChance
	opNot
	opAnd
	opOr
)

// outcomes is a set of the ways in which two numbers can compare. Each of the
// six comparisons is such a set, so one kind of test serves them all.
type outcomes uint8

const (
	equal outcomes = 1 << iota
	less
	greater
	anyOutcome = equal | less | greater
)

var comparisons = map[string]outcomes{
	"<": less, "<=": less | equal, ">": greater, ">=": greater | equal, "==": equal, "!=": less | greater,
}

// An expr is a parsed condition, or a part of one.
type expr struct {
	op          operator
	text        string // as written
	column      int    // of text, from the start of the condition
	left, right *expr
	number      float64  // opNumber
	input       int      // opInput: a position in Vocabulary.inputs
	accepts     outcomes // opCompare
}

func (e *expr) isNumeric() bool { return e.op <= opDivide }

// walk visits e and everything in it.
func (e *expr) walk(visit func(*expr)) {
	if e != nil {
		visit(e)
		e.left.walk(visit)
		e.right.walk(visit)
	}
}

// apply does one step of arithmetic. The conversions round each result, so
// that no CPU fuses a product into a following sum.
func (op operator) apply(a, b float64) float64 {
	switch op {
	case opAdd:
		return a + b
	case opSubtract:
		return a - b
	case opMultiply:
		return float64(a * b)
	default:
		return float64(a / b)
	}
}

func outcomeOf(a, b float64) outcomes {
	switch {
	case a < b:
		return less
	case a > b:
		return greater
	}
	return equal
}
