package dtree

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var words = Vocabulary{
	Emotions: []string{"afraid", "self_assured"},
	Senses:   []Sense{{Name: "alert", Max: 1}, {Name: "health", Max: 1}, {Name: "height"}},
	Actions:  []string{"idle", "attack", "flee"},
	Hint:     "see the list",
}

func parse(t testing.TB, text string) *Tree {
	t.Helper()
	tree, err := Parse("t.yaml", []byte(text), words)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return tree
}

func treeWith(condition string) string { return "if: " + condition + "\nthen: attack\nelse: idle\n" }

func TestConditions(t *testing.T) {
	// alert 0, health 0.5, height -2, afraid 0.25, self_assured 1
	for condition, want := range map[string]bool{
		"alert": false, "height": true, "not alert": true, "not not alert": false, "afraid": true,
		"health < 0.5": false, "health <= 0.5": true, "health > .5": false, "health >= 5e-1": true, "health == 0.5": true, "health != 0.5": false,
		"health == afraid * 2":              true,
		"1 + 2 * 3 == 7":                    true,
		"(1 + 2) * 3 == 9":                  true,
		"8 - 4 - 2 == 2":                    true,
		"8 / 4 / 2 == 1":                    true,
		"-height * -1 == height":            true,
		"not health < 0.1":                  true,
		"health or alert and alert":         true,
		"(health or alert) and alert":       false,
		"not alert and not health":          false,
		"Self-Assured > 0.9 AND NOT Alert":  true,
		"self_assured-afraid-health == .25": true,
		"chance(1)":                         true,
		"chance(0)":                         false,
		"chance(self_assured + alert)":      true,
	} {
		if got := parse(t, treeWith(condition)).NewMind([]float64{0.25, 1}, 1).Decide([]float64{0, 0.5, -2}) == 1; got != want {
			t.Errorf("%s is %v", condition, got)
		}
	}
}

func TestListsAndSubtreesCompileToTheSameNodes(t *testing.T) {
	want := parse(t, "{if: alert, then: {if: health < afraid, then: flee, else: attack}, else: {if: height, then: flee, else: idle}}").program
	for _, text := range []string{
		"- {if: alert, then: [{if: health < afraid, then: flee}, attack]}\n- {if: height, then: flee}\n- else: idle",
		"format: 1\nfirst:\n- {if: alert, then: Fight}\n- {if: height, then: flee, else: idle}\nsubtrees:\n  fight: {if: health < afraid, then: flee, else: attack}",
	} {
		if got := parse(t, text).program; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ncompiled to %+v, want %+v", text, got, want)
		}
	}
	if got := parse(t, "flee").NewMind([]float64{0, 0}, 1).Decide(make([]float64, 3)); got != 2 {
		t.Errorf("a lone action decided %d", got)
	}
}

var badTrees = map[string]string{
	treeWith("health < afriad * 0.8"):        `t.yaml:1:14: unknown name "afriad"; did you mean "afraid"? (see the list)`,
	treeWith(`"helth < 1"`):                  `t.yaml:1:6: unknown name "helth"`,
	treeWith("health < 0,5"):                 "t.yaml:1:15: a condition cannot hold \",\"; write decimals with a point",
	treeWith("alert && health"):              `write "and"`,
	treeWith("health = 1"):                   `write "=="`,
	treeWith("0 < health < 1"):               "comparisons do not chain",
	treeWith("health * afraid"):              "is a number, not a condition",
	treeWith("(health < 1) + 1 > 0"):         "is true or false, but a number is needed",
	treeWith("health / afraid > 1"):          "divide only by a number",
	treeWith("(alert"):                       `t.yaml:1:5: this "(" is never closed`,
	treeWith("health <"):                     "the condition ends where",
	treeWith("alert health"):                 `unexpected "health"`,
	treeWith("chanse(0.5)"):                  `did you mean "chance"?`,
	treeWith("health < 1.2.3"):               "is not a number",
	treeWith(strings.Repeat("(", 600)):       "longer than the limit",
	"if: alert\nthen: atack\nelse: idle":     `t.yaml:2:7: unknown action "atack"; did you mean "attack"?`,
	"if: alert\nthen: attack\nels: idle":     `t.yaml:3:1: unknown key "els"; did you mean "else"?`,
	"if: alert\nthen: attack\n":              `t.yaml:1:1: this "if" has no "else"`,
	"if: alert\nthen: attack\nelse:\n":       "t.yaml:3:1: else must be an action",
	"if: alert\nelse: attack\n":              `this "if" has no "then"`,
	"- {if: alert, then: attack}":            `this list has no "else"`,
	"- idle\n- attack":                       "t.yaml:2:3: this item can never run",
	"&me {if: alert, then: *me, else: idle}": "cannot contain itself",
	"first: [a]\nsubtrees:\n  a: [b]\n  b: {if: alert, then: a, else: idle}": `t.yaml:4:24: the subtree "a" contains itself: a > b > a`,
	"first: [idle]\nsubtrees: {spare: spare}":                                "contains itself",
	"first: [idle]\nsubtrees: {flee: idle}":                                  "has the name of an action",
	"format: 2\nfirst: [idle]":                                               "from a newer genie",
	"":                                                                       "must be an action",
}

func TestBadTrees(t *testing.T) {
	for text, want := range badTrees {
		if _, err := Parse("t.yaml", []byte(text), words); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		treeWith("health < afraid"):     "",
		treeWith("height > 1000"):       "",
		treeWith("health > afraid + 1"): `t.yaml:1:5: "health > afraid + 1" is never true here, so its "then" is a dead branch`,
		treeWith("alert and afraid"):    "tests afraid by itself",
		treeWith("afraid <= 1"):         `its "else" is a dead branch`,
		treeWith("chance(0)"):           "never true",
		treeWith("alert and not alert"): "never true",
		"- {if: health < 0.5, then: flee}\n- {if: health < 0.3, then: attack}\n- idle":                                  `t.yaml:2:8: "health < 0.3" is never true`,
		"- {if: health < afraid, then: flee}\n- {if: health<afraid, then: attack}\n- idle":                              "t.yaml:2:8",
		"- {if: health < 0.5 and alert, then: flee}\n- {if: health < 0.3, then: attack}\n- idle":                        "",
		"{if: alert, then: idle, else: idle}":                                                                           "both branches are the same",
		"first: [idle]\nsubtrees: {spare: flee}":                                                                        `t.yaml:2:12: the tree never uses the subtree "spare"`,
		"{if: alert, then: s, else: [{if: height, then: s}, idle], subtrees: {s: {if: alert, then: flee, else: idle}}}": "",
	} {
		if got := strings.Join(parse(t, text).Warnings(), "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestEmotionsLeavesOutThoseInDeadBranches(t *testing.T) {
	tree := parse(t, "{if: health > 2, then: {if: afraid, then: flee, else: idle}, else: {if: self_assured, then: attack, else: idle}}")
	if got := tree.Emotions(); !slices.Equal(got, []string{"self_assured"}) {
		t.Errorf("got %v", got)
	}
}

func TestSharedSubtreesDoNotMultiply(t *testing.T) {
	text := "first: [s0]\nsubtrees:\n  s200: idle\n"
	for i := range 200 {
		text += fmt.Sprintf("  s%d: {if: chance(0.5), then: s%d, else: [{if: height > %d, then: flee}, s%d]}\n", i, i+1, i, i+1)
	}
	if tests := countTests(parse(t, text).program.entry, map[*test]bool{}); tests != 400 {
		t.Errorf("%d tests for 400 conditions", tests)
	}
}

func TestChanceIsSharedWhateverThePath(t *testing.T) {
	const rounds = 20_000
	tree := parse(t, "- {if: afraid and chance(0), then: flee}\n- {if: chance(0.3), then: attack}\n- idle")
	calm, fearful, attacks := tree.NewMind([]float64{0, 0}, 9), tree.NewMind([]float64{1, 0}, 9), 0.0
	for range rounds {
		action := calm.Decide(make([]float64, 3))
		attacks += float64(action)
		if action != fearful.Decide(make([]float64, 3)) {
			t.Fatal("minds with one seed drew differently")
		}
	}
	if !testenv.Near(attacks/rounds, 0.3, 0.02) {
		t.Errorf("chance(0.3) held %v times in %d", attacks, rounds)
	}
}

func randomNumber(rng *random.Stream, depth int) string {
	if depth == 0 || rng.Chance(0.5) {
		return random.Pick(rng, []string{"alert", "health", "height", "afraid", "self_assured", "0", "0.5", "1"})
	}
	return "(" + randomNumber(rng, depth-1) + random.Pick(rng, []string{" + ", " - ", " * "}) + randomNumber(rng, depth-1) + ")"
}

func randomCondition(rng *random.Stream, depth int) string {
	switch kind := rng.Intn(4 + 3*min(depth, 1)); kind {
	case 0:
		return "chance(" + randomNumber(rng, 1) + ")"
	case 4:
		return "not " + randomCondition(rng, depth-1)
	case 5, 6:
		return "(" + randomCondition(rng, depth-1) + []string{" and ", " or "}[kind-5] + randomCondition(rng, depth-1) + ")"
	}
	return randomNumber(rng, 2) + random.Pick(rng, []string{" < ", " <= ", " > ", " >= ", " == ", " != "}) + randomNumber(rng, 2)
}

func randomTree(rng *random.Stream, indent string) string {
	if len(indent) > 6 || indent != "" && rng.Chance(0.2) {
		return " " + random.Pick(rng, words.Actions)
	}
	line := "\n" + indent
	return line + "if: " + randomCondition(rng, 2) + line + "then:" + randomTree(rng, indent+"  ") + line + "else:" + randomTree(rng, indent+"  ")
}

// Explain walks the tree as written, so it checks the compiler. The paths that
// it reports check that no branch called dead can run.
func TestRandomTreesDecideAsExplained(t *testing.T) {
	rng := random.New(1)
	value := func() float64 { return float64(rng.Intn(5)) / 4 } // coarse, to land on thresholds
	for range 400 {
		text := randomTree(&rng, "")
		tree := parse(t, text)
		for range 60 {
			mind := tree.NewMind([]float64{value(), value()}, rng.Uint64())
			action := mind.Decide([]float64{value(), value(), 8*value() - 4})
			explanation := mind.Explain()
			if explanation.Action != words.Actions[action] {
				t.Fatalf("decided %s, but explained\n%s\nfor%s", words.Actions[action], explanation, text)
			}
			for _, step := range explanation.Steps {
				claim := map[bool]string{true: "never true", false: "always true"}[step.Holds]
				for _, warning := range tree.Warnings() {
					if strings.HasPrefix(warning, fmt.Sprintf("t.yaml:%d:", step.Line)) && strings.Contains(warning, claim) {
						t.Fatalf("%s, but %s in%s", warning, step, text)
					}
				}
			}
		}
	}
}

func TestMindsDoNotAllocate(t *testing.T) {
	mind, emotions, senses := parse(t, treeWith("health * height < afraid * 2 or chance(0.1)")).NewMind([]float64{0, 0}, 1), []float64{0, 1}, []float64{1, 1, 1}
	if allocations := testing.AllocsPerRun(100, func() { mind.Reset(emotions, 2); mind.Decide(senses) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func FuzzParse(f *testing.F) {
	for text := range badTrees {
		f.Add(text)
	}
	f.Add(treeWith("not (health < afraid * 0.8 or chance(0.5))"))
	f.Fuzz(func(t *testing.T, text string) {
		if tree, err := Parse("t.yaml", []byte(text), words); err == nil {
			mind := tree.NewMind([]float64{0.5, 1}, 1)
			if action := words.Actions[mind.Decide([]float64{1, 0.5, 3})]; action != mind.Explain().Action {
				t.Errorf("decided %s, but explained %s", action, mind.Explain())
			}
		}
	})
}

// countTests counts the distinct comparisons of a compiled tree.
func countTests(from *test, seen map[*test]bool) int {
	if from.height == 0 || seen[from] {
		return 0
	}
	seen[from] = true
	return 1 + countTests(from.next[0], seen) + countTests(from.next[1], seen)
}
