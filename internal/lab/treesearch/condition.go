package treesearch

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// Conditions are changed as text, so that what an edit leaves alone stays as its author wrote it.

var numberPattern = regexp.MustCompile(`(?:^|[^\pL\pN_.])(\d+\.?\d*|\.\d+)`)

// withOtherNumber scales one number of a condition. It returns "" if there is none.
func withOtherNumber(rng *random.Stream, condition string) string {
	// The 1 of "(1 - health)" turns a share round, and is no threshold.
	numbers := slices.DeleteFunc(numberPattern.FindAllStringSubmatchIndex(condition, -1), func(match []int) bool {
		return strings.HasPrefix(condition[match[0]:], "(1 -")
	})
	if len(numbers) == 0 {
		return ""
	}
	span := random.Pick(rng, numbers)[2:]
	old, _ := strconv.ParseFloat(condition[span[0]:span[1]], 64) // the pattern matches only numbers
	value := old * random.Pick(rng, []float64{0.1, 0.3, 0.5, 0.7, 0.85, 1.2, 1.5, 2, 3})
	if old == 0 {
		value = random.Pick(rng, []float64{0.1, 0.5, 1, 5})
	}
	return condition[:span[0]] + roundNumber(value) + condition[span[1]:]
}

// roundNumber writes a number as a designer would type it: in one digit if that is near enough, and otherwise in two.
func roundNumber(value float64) string {
	rounded := stats.ToDigits(value, 1)
	if math.Abs(rounded-value) > math.Abs(value)/15 || value == math.Trunc(value) { // 99 may stand for "none"
		rounded = stats.ToDigits(value, 2)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// clauses are the parts of a condition that "and" or "or" joins at its top.
type clauses struct {
	parts []string
	word  string // "and" or "or"; empty for one part
}

func clausesOf(condition string, names []string) (c clauses) {
	root, err := formula.Parse(condition, input.Place{}, names, "")
	if err != nil {
		return clauses{parts: []string{condition}}
	}
	c.word = map[formula.Operator]string{formula.And: "and", formula.Or: "or"}[root.Op]
	var add func(e *formula.Expr)
	add = func(e *formula.Expr) {
		switch {
		case c.word != "" && e.Op == root.Op:
			add(e.Left)
			add(e.Right)
		case e.Op == formula.Or:
			c.parts = append(c.parts, "("+e.Text+")")
		default:
			c.parts = append(c.parts, e.Text)
		}
	}
	add(root)
	return c
}

func (c clauses) String() string { return strings.Join(c.parts, " "+c.word+" ") }

func (c clauses) replacing(i int, parts ...string) string {
	c.parts = slices.Replace(slices.Clone(c.parts), i, i+1, parts...)
	return c.String()
}

func (c clauses) joinedTo(word, part string) string {
	return c.String() + " " + word + " " + part
}

// opposite turns a clause round, in the fewest letters.
func opposite(clause string) string {
	hasLogic := strings.Contains(clause, " and ") || strings.Contains(clause, " or ")
	switch rest, isNegated := strings.CutPrefix(clause, "not "); {
	case hasLogic:
		return "not (" + clause + ")"
	case isNegated:
		return rest
	case strings.ContainsAny(clause, "<>"):
		return strings.NewReplacer("<", ">", ">", "<").Replace(clause)
	}
	return "not " + clause
}
