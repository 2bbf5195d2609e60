package dtree

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/formula"
)

// An interval is the closed range in which a number lies.
type interval struct{ low, high float64 }

var anyNumber = interval{-math.MaxFloat64, math.MaxFloat64}

// knowledge is what must be true at a place in a tree. It is nil at a place
// that cannot be reached, and never changes once made.
type knowledge struct {
	inputs   []interval
	compared map[[2]string]formula.Outcomes // what is still possible, by the text of both sides
}

func startingKnowledge(words Vocabulary) *knowledge {
	k := &knowledge{compared: map[[2]string]formula.Outcomes{}}
	for _, sense := range words.Senses {
		k.inputs = append(k.inputs, cmp.Or(interval{sense.Min, sense.Max}, anyNumber)) // 0 to 0 means unknown
	}
	for range words.Emotions {
		k.inputs = append(k.inputs, interval{0, 1})
	}
	return k
}

// join returns what is known at a place that is reached in two ways.
func join(a, b *knowledge) *knowledge {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	joined := &knowledge{compared: map[[2]string]formula.Outcomes{}}
	for i, first := range a.inputs {
		joined.inputs = append(joined.inputs, interval{min(first.low, b.inputs[i].low), max(first.high, b.inputs[i].high)})
	}
	for sides, first := range a.compared {
		if second, inBoth := b.compared[sides]; inBoth {
			joined.compared[sides] = first | second
		}
	}
	return joined
}

// split returns what is known after each answer to the condition.
func (k *knowledge) split(e *formula.Expr) (ifTrue, ifFalse *knowledge) {
	if k == nil {
		return nil, nil
	}
	switch e.Op {
	case formula.Not:
		ifFalse, ifTrue = k.split(e.Left)
	case formula.And:
		leftTrue, leftFalse := k.split(e.Left)
		ifTrue, ifFalse = leftTrue.split(e.Right)
		ifFalse = join(leftFalse, ifFalse)
	case formula.Or:
		leftTrue, leftFalse := k.split(e.Left)
		ifTrue, ifFalse = leftFalse.split(e.Right)
		ifTrue = join(leftTrue, ifTrue)
	case formula.Chance:
		probability := k.interval(e.Left)
		if probability.high > 0 {
			ifTrue = k
		}
		if probability.low < 1 {
			ifFalse = k
		}
	default:
		ifTrue, ifFalse = k.compare(e, e.Accepts), k.compare(e, formula.AnyOutcome&^e.Accepts)
	}
	return ifTrue, ifFalse
}

// compare returns what is known once a comparison has had one of these outcomes.
func (k *knowledge) compare(e *formula.Expr, possible formula.Outcomes) *knowledge {
	const maxRemembered = 64 // keeps the work linear in the size of the tree
	left, right := k.interval(e.Left), k.interval(e.Right)
	sides := [2]string{strings.ReplaceAll(e.Left.Text, " ", ""), strings.ReplaceAll(e.Right.Text, " ", "")}
	if earlier, found := k.compared[sides]; found {
		possible &= earlier
	}
	if left.low >= right.high {
		possible &^= formula.Less
	}
	if left.high <= right.low {
		possible &^= formula.Greater
	}
	if left.low > right.high || left.high < right.low {
		possible &^= formula.Equal
	}
	if possible == 0 {
		return nil
	}
	after := &knowledge{inputs: slices.Clone(k.inputs), compared: k.compared}
	if len(k.compared) < maxRemembered {
		after.compared = maps.Clone(k.compared)
		after.compared[sides] = possible
	}
	after.narrow(e.Left, right, possible&formula.Less != 0, possible&formula.Equal != 0, possible&formula.Greater != 0)
	after.narrow(e.Right, left, possible&formula.Greater != 0, possible&formula.Equal != 0, possible&formula.Less != 0)
	return after
}

// narrow tightens the range of a lone input that was compared with other.
func (k *knowledge) narrow(e *formula.Expr, other interval, mayBeLess, mayBeEqual, mayBeGreater bool) {
	if e.Op != formula.Input {
		return
	}
	if !mayBeEqual {
		other = interval{math.Nextafter(other.low, math.Inf(1)), math.Nextafter(other.high, math.Inf(-1))}
	}
	own := &k.inputs[e.Input]
	if !mayBeLess {
		own.low = max(own.low, other.low)
	}
	if !mayBeGreater {
		own.high = min(own.high, other.high)
	}
}

// interval bounds an expression by interval arithmetic. Each operator is monotonic, rounding
// included, so the extremes lie at the corners.
func (k *knowledge) interval(e *formula.Expr) interval {
	switch e.Op {
	case formula.Number:
		return interval{e.Number, e.Number}
	case formula.Input:
		return k.inputs[e.Input]
	}
	a, b := k.interval(e.Left), k.interval(e.Right)
	corners := []float64{e.Op.Apply(a.low, b.low), e.Op.Apply(a.low, b.high), e.Op.Apply(a.high, b.low), e.Op.Apply(a.high, b.high)}
	if slices.ContainsFunc(corners, math.IsNaN) {
		return interval{math.Inf(-1), math.Inf(1)}
	}
	return interval{slices.Min(corners), slices.Max(corners)}
}
