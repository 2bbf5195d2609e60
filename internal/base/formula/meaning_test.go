package formula

import (
	"fmt"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

func parseOverAB(t *testing.T, text string) *Expr {
	t.Helper()
	e, err := Parse(text, input.Place{}, []string{"a", "b"}, "")
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestSpellingsOfOneConditionHaveOneMeaning(t *testing.T) {
	groups := [][]string{
		{"a > b", "B<a", "not a <= b", "(a - b) > 0"}, {"a >= b", "b <= a"}, {"a < b"}, {"a", "a != 0", "not not a"}, {"not a", "0 == a"},
		{"a and b and a > 1", "1 < a and (b and a)", "not (not a or not b) and a > 1.0"}, {"a or b and a > 1"},
		{"a * 2 + b > 1", "b + 2*a > 1"}, {"(a + b) * 2 > 1"}, {"a / 2 + b > 1"}, {"chance(0.3)", "CHANCE( .30 )"}, {"not chance(0.3)"},
	}
	seen := map[string]bool{}
	for _, group := range groups {
		want := parseOverAB(t, group[0]).Meaning(true)
		if seen[want] {
			t.Errorf("%s means the same as an earlier condition", group[0])
		}
		seen[want] = true
		for _, text := range group[1:] {
			if got := parseOverAB(t, text).Meaning(true); got != want {
				t.Errorf("%s means %s, but %s means %s", text, got, group[0], want)
			}
		}
	}
}

func TestComparisonsOfOneMeaningAgreeOnEveryInput(t *testing.T) {
	rng, answers := random.New(1), map[string]string{}
	pick := func(words ...string) string { return words[rng.Intn(len(words))] }
	side := func() string { return pick("a", "b", "1", "-a") + pick("", "+b", "-b", "*2", "/2", "-(a-1)", "*(b+1)") }
	for range 3000 {
		e, holds := parseOverAB(t, side()+pick("<", "<=", ">", ">=", "==", "!=")+side()), rng.Intn(2) == 0
		answer := ""
		for i := range 25 {
			inputs := []float64{float64(i%5 - 2), float64(i/5 - 2)}
			answer += fmt.Sprint(e.Holds(Operands{e.Left.Value(inputs), e.Right.Value(inputs)}) == holds)
		}
		if earlier, isKnown := answers[e.Meaning(holds)]; isKnown && earlier != answer {
			t.Fatalf("%s shares its meaning with another condition", e.Text)
		}
		answers[e.Meaning(holds)] = answer
	}
}
