package dtree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/input"
)

// With these limits a condition cannot overflow the stack.
const (
	maxConditionLength = 500
	maxNumber          = 1e9
)

// A parser reads one condition. From loosest to tightest: or, and, not, a
// comparison, + and -, * and /, a leading minus. So "not a < b" is "not (a < b)".
//
// After the first error it returns placeholders, which keeps each rule short.
type parser struct {
	text   []rune
	place  input.Place
	words  Vocabulary
	inputs []string
	tokens []token
	end    int // of the last token taken
	err    error
}

func parseCondition(text string, at input.Place, words Vocabulary) (*expr, error) {
	p := parser{text: []rune(text), place: at, words: words, inputs: words.inputs()}
	if len(p.text) > maxConditionLength {
		return nil, at.Errorf("this condition is longer than the limit of %d characters; split it into decisions", maxConditionLength)
	}
	if p.tokens, p.err = scan(p.text, at, p.inputs); p.err != nil {
		return nil, p.err
	}
	condition := p.truth(p.or())
	if rest := p.tokens[0]; rest.text != "" {
		p.fail(rest.start, "unexpected %q; is an operator, \"and\" or \"or\" missing before it?", rest.text)
	}
	return condition, p.err
}

func (p *parser) fail(column int, format string, args ...any) *expr {
	if p.err == nil {
		p.err = p.place.Right(column).Errorf(format, args...)
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
	return &expr{op: opNumber}
}

func (p *parser) take() token {
	next := p.tokens[0]
	if len(p.tokens) > 1 {
		p.tokens, p.end = p.tokens[1:], next.end
	}
	return next
}

func (p *parser) accept(text string) bool {
	if p.tokens[0].text != text {
		return false
	}
	p.take()
	return true
}

// since gives e the text from start to the last token taken.
func (p *parser) since(start int, e expr) *expr {
	e.column = start
	e.text = strings.Join(strings.Fields(string(p.text[start:max(start, p.end)])), " ")
	return &e
}

// truth lets a lone sense or emotion stand as "is not 0". Arithmetic may not,
// because there a forgotten comparison is far likelier.
func (p *parser) truth(e *expr) *expr {
	switch {
	case e.op == opInput:
		return &expr{op: opCompare, text: e.text, column: e.column, left: e, right: &expr{op: opNumber}, accepts: less | greater}
	case e.isNumeric():
		return p.fail(e.column, "%q is a number, not a condition; compare it with something", e.text)
	}
	return e
}

func (p *parser) numeric(e *expr) *expr {
	if !e.isNumeric() {
		return p.fail(e.column, "%q is true or false, but a number is needed here", e.text)
	}
	return e
}

func (p *parser) or() *expr  { return p.joined("or", opOr, p.and) }
func (p *parser) and() *expr { return p.joined("and", opAnd, p.not) }

func (p *parser) joined(word string, op operator, operand func() *expr) *expr {
	start := p.tokens[0].start
	left := operand()
	for p.accept(word) {
		left = p.since(start, expr{op: op, left: p.truth(left), right: p.truth(operand())})
	}
	return left
}

func (p *parser) not() *expr {
	if start := p.tokens[0].start; p.accept("not") {
		return p.since(start, expr{op: opNot, left: p.truth(p.not())})
	}
	return p.comparison()
}

func (p *parser) comparison() *expr {
	start := p.tokens[0].start
	left := p.sum()
	if comparisons[p.tokens[0].text] == 0 {
		return left
	}
	accepts := comparisons[p.take().text]
	result := p.since(start, expr{op: opCompare, accepts: accepts, left: p.numeric(left), right: p.numeric(p.sum())})
	if next := p.tokens[0]; comparisons[next.text] != 0 {
		return p.fail(next.start, `comparisons do not chain; write "a < b and b < c"`)
	}
	return result
}

func (p *parser) sum() *expr {
	return p.arithmetic(map[string]operator{"+": opAdd, "-": opSubtract}, p.product)
}

func (p *parser) product() *expr {
	return p.arithmetic(map[string]operator{"*": opMultiply, "/": opDivide}, p.operand)
}

func (p *parser) arithmetic(signs map[string]operator, operand func() *expr) *expr {
	start := p.tokens[0].start
	left := operand()
	for {
		op, found := signs[p.tokens[0].text]
		if !found {
			return left
		}
		p.take()
		right := p.numeric(operand())
		if op == opDivide && (right.op != opNumber || right.number == 0) {
			return p.fail(right.column, "divide only by a number other than 0, so that no decision can fail; multiply the other side instead")
		}
		left = p.since(start, expr{op: op, left: p.numeric(left), right: right})
	}
}

func (p *parser) operand() *expr {
	next := p.take()
	switch {
	case next.text == "(":
		return p.closed(next, p.or())
	case next.text == "-":
		return p.since(next.start, expr{op: opSubtract, left: &expr{op: opNumber}, right: p.numeric(p.operand())})
	case next.text == "chance":
		bracket := p.tokens[0]
		if !p.accept("(") {
			return p.fail(next.start, "chance needs a probability in brackets, such as chance(0.3)")
		}
		return p.since(next.start, expr{op: opChance, left: p.closed(bracket, p.numeric(p.or()))})
	case next.isNumber():
		number, err := strconv.ParseFloat(next.text, 64)
		if err != nil || number > maxNumber {
			return p.fail(next.start, "%q is not a number from 0 to %.0f", next.text, maxNumber)
		}
		return p.since(next.start, expr{op: opNumber, number: number})
	case next.isWord() && !slices.Contains(keywords, next.text):
		return p.name(next)
	case next.text == "":
		return p.fail(next.start, "the condition ends where a sense, an emotion or a number should follow")
	}
	return p.fail(next.start, "expected a sense, an emotion or a number, not %q", next.text)
}

func (p *parser) closed(bracket token, inner *expr) *expr {
	if !p.accept(")") {
		return p.fail(bracket.start, `this "(" is never closed`)
	}
	return inner
}

func (p *parser) name(word token) *expr {
	index := input.Index(p.inputs, word.text)
	if index >= 0 {
		return p.since(word.start, expr{op: opInput, input: index})
	}
	if p.tokens[0].text == "(" {
		return p.fail(word.start, "%s", input.Unknown("function", word.text, []string{"chance"}))
	}
	return p.fail(word.start, "%v", p.words.unknown(input.Place{}, "name", word.text, p.inputs))
}
