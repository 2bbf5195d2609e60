package formula

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Meaning writes a condition, or its negation, in a canonical form: negation normal form with sorted operands.
// Spacing, letter case, brackets, the order of terms and the side on which they stand make no difference to it.
// Summaries store hashes of it, so a change here needs a new format of their branches.
func (e *Expr) Meaning(holds bool) string {
	switch e.Op {
	case Not:
		return e.Left.Meaning(!holds)
	case And, Or:
		isAnd := (e.Op == And) == holds
		return sortedList(map[bool]string{true: "and", false: "or"}[isAnd], e.clauses(holds, isAnd))
	case Chance:
		return sortedList("chance "+strconv.FormatBool(holds), e.Left.terms(true))
	}
	accepts := e.Accepts
	if !holds {
		accepts ^= AnyOutcome
	}
	mirrored := accepts
	if way := accepts &^ Equal; way == Less || way == Greater {
		mirrored ^= Less | Greater
	}
	return min(
		sortedList(accepts.Sign(), append(e.Left.terms(true), e.Right.terms(false)...)),
		sortedList(mirrored.Sign(), append(e.Left.terms(false), e.Right.terms(true)...)))
}

// clauses flattens a chain of "and", or one of "or", by De Morgan's laws.
func (e *Expr) clauses(holds, isAnd bool) []string {
	switch {
	case e.Op == Not:
		return e.Left.clauses(!holds, isAnd)
	case (e.Op == And || e.Op == Or) && isAnd == ((e.Op == And) == holds):
		return append(e.Left.clauses(holds, isAnd), e.Right.clauses(holds, isAnd)...)
	}
	return []string{e.Meaning(holds)}
}

// terms flattens a sum into its terms, each with its sign.
func (e *Expr) terms(isAdded bool) []string {
	sign := map[bool]string{true: "+", false: "-"}[isAdded]
	switch {
	case e.Op == Add || e.Op == Subtract:
		return append(e.Left.terms(isAdded), e.Right.terms(isAdded == (e.Op == Add))...)
	case e.Op == Number && e.Number == 0:
		return nil
	}
	return []string{sortedList(sign, e.factors())}
}

func (e *Expr) factors() []string {
	switch e.Op {
	case Number:
		return []string{strconv.FormatFloat(e.Number, 'g', -1, 64)}
	case Input:
		return []string{input.Fold(e.Text)}
	case Multiply:
		return append(e.Left.factors(), e.Right.factors()...)
	case Divide:
		return append(e.Left.factors(), sortedList("over", e.Right.factors()))
	}
	return []string{sortedList("sum", e.terms(true))}
}

func sortedList(head string, items []string) string {
	slices.Sort(items)
	return head + "(" + strings.Join(items, ",") + ")"
}
