package formula

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A number is shown with the fewest significant digits in this range that keep its comparison
// true to the eye. The most tell any two floats apart.
const minDigits, maxDigits = 4, 17

// Operands are the two numbers of a comparison. Those of chance(p) are the draw and p.
type Operands struct{ Left, Right float64 }

// Holds reports whether a comparison or a chance() is true of its operands.
func (e *Expr) Holds(o Operands) bool {
	if e.Op == Chance {
		return o.Left < o.Right
	}
	return e.Accepts&OutcomeOf(o.Left, o.Right) != 0
}

// Explain gives the values that settled a condition, as in "alert is 1; health is 0.4". It takes
// the operands of each comparison that short-circuit evaluation made, in order.
func (e *Expr) Explain(made []Operands) string {
	_, parts := e.decidingParts(&made)
	digits := minDigits
	for digits < maxDigits && slices.ContainsFunc(parts, func(p part) bool { return p.misleadsAt(digits) }) {
		digits++
	}
	var clauses []string
	for _, p := range parts {
		for _, clause := range p.clauses(digits) {
			if !slices.Contains(clauses, clause) {
				clauses = append(clauses, clause)
			}
		}
	}
	return strings.Join(clauses, "; ")
}

// A part is one comparison or chance() of a condition, with the numbers that it compared.
type part struct {
	test *Expr
	Operands
}

// decidingParts evaluates a condition again, taking operands from the front of made. One side is
// enough to make an "and" false or an "or" true; the other answer needs both.
func (e *Expr) decidingParts(made *[]Operands) (holds bool, parts []part) {
	switch e.Op {
	case Not:
		holds, parts = e.Left.decidingParts(made)
		return !holds, parts
	case And, Or:
		enough := e.Op == Or
		holds, left := e.Left.decidingParts(made)
		if holds == enough {
			return holds, left
		}
		holds, right := e.Right.decidingParts(made)
		if holds == enough {
			return holds, right
		}
		return holds, append(left, right...)
	}
	if len(*made) == 0 {
		return false, nil
	}
	next := part{e, (*made)[0]}
	*made = (*made)[1:]
	return e.Holds(next.Operands), []part{next}
}

// sides returns what gave each operand. A draw has no expression.
func (p part) sides() (left, right *Expr) {
	if p.test.Op == Chance {
		return nil, p.test.Left
	}
	return p.test.Left, p.test.Right
}

// isLiteral reports whether e is a typed number, such as 0.6 or -2, whose value a reader can see.
func (e *Expr) isLiteral() bool {
	return e != nil && (e.Op == Number || e.Op == Subtract && e.Left.Text == "" && e.Right.isLiteral())
}

// shown returns the operands as a reader sees them: literals in full, and the rest rounded.
func (p part) shown(digits int) Operands {
	left, right := p.sides()
	seen := p.Operands
	if !left.isLiteral() {
		seen.Left = round(seen.Left, digits)
	}
	if !right.isLiteral() {
		seen.Right = round(seen.Right, digits)
	}
	return seen
}

// misleadsAt reports whether rounding changes how the operands compare, as it does in 0.59999 < 0.6.
func (p part) misleadsAt(digits int) bool {
	seen := p.shown(digits)
	return OutcomeOf(seen.Left, seen.Right) != OutcomeOf(p.Left, p.Right)
}

// clauses names each operand that is not a literal, with its value.
func (p part) clauses(digits int) (clauses []string) {
	left, right := p.sides()
	seen := p.shown(digits)
	switch {
	case left == nil:
		clauses = append(clauses, p.test.Text+" drew "+spell(seen.Left))
	case !left.isLiteral():
		clauses = append(clauses, left.Text+" is "+spell(seen.Left))
	case right.isLiteral():
		clauses = append(clauses, fmt.Sprintf("%s is %t", p.test.Text, p.test.Holds(p.Operands)))
	}
	if !right.isLiteral() {
		clauses = append(clauses, right.Text+" is "+spell(seen.Right))
	}
	return clauses
}

// round keeps that many significant digits, and every digit before the point.
func round(value float64, digits int) float64 {
	whole := len(strconv.FormatFloat(math.Trunc(math.Abs(value)), 'f', 0, 64))
	return stats.ToDigits(value, max(digits, whole))
}

// spell writes a number with no exponent, unless it is too small or too large to read that way.
func spell(value float64) string {
	switch size := math.Abs(value); {
	case size == 0:
		return "0" // and never -0
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
