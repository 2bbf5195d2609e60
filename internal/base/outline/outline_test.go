package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

func read(t *testing.T, name, text string) *Outline {
	t.Helper()
	o, err := Read(name, text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return o
}

func TestTreesAreWrittenBackAsTheyWere(t *testing.T) {
	texts := []string{
		"idle\n",
		"# top\n\nif: a   # why\n# before then\nthen: # key\n  # inner\n  if: b < 1\n  then: x # last\n  else: y\nelse: z\n\n# end\n",
		"- if: a\n  then: x\n# otherwise\n- else: y\n",
	}
	texts = append(texts, presetTrees(t)...)
	for _, text := range texts {
		if got := read(t, "t.yaml", text).Text("t.yaml"); got != text {
			t.Errorf("%s\nbecame\n%s", text, got)
		}
	}
}

func shape(n *Node) string {
	if !n.IsCondition() {
		return fmt.Sprintf("%q", n.Text)
	}
	return fmt.Sprintf("(%q %s %s)", n.Text, shape(n.Then), shape(n.Else))
}

func TestAnyOutlineReadsBackWithItsShapeAndComments(t *testing.T) {
	texts := []string{"a", "a < b * (1 - c)", "", "null", "x: y", "#z", "-1 < a", "<b>'\"", "敵", "! a", "[", "1"}
	for seed := range uint64(300) {
		rng, comments := random.New(seed), 0
		note := func() (n Notes) {
			if rng.Chance(0.3) {
				n.Above, comments = []string{"", "# note\nif: b"}, comments+1
			}
			if rng.Chance(0.3) {
				n.Beside, comments = "note", comments+1
			}
			return n
		}
		var grow func(depth int) *Node
		grow = func(depth int) *Node {
			n := &Node{Text: random.Pick(&rng, texts), Key: note(), Own: note(), Listed: rng.Chance(0.5)}
			if depth > 0 && rng.Chance(0.7) {
				n.Then, n.Else = grow(depth-1), grow(depth-1)
			}
			return n
		}
		o := &Outline{HasFormat: rng.Chance(0.5), Root: grow(3)}
		for i := range rng.Intn(3) {
			o.Subtrees = append(o.Subtrees, Subtree{Name: texts[3+i], Root: grow(2)})
		}
		for _, name := range []string{"t.yaml", "t.json"} {
			back := read(t, name, o.Text(name))
			if shape(back.Root) != shape(o.Root) || !slices.EqualFunc(back.Subtrees, o.Subtrees, func(a, b Subtree) bool { return a.Name == b.Name && shape(a.Root) == shape(b.Root) }) {
				t.Fatalf("seed %d: the shape changed:\n%s", seed, o.Text(name))
			}
			if kept := strings.Count(back.Text(name), "# note"); name == "t.yaml" && kept != comments {
				t.Fatalf("seed %d: %d of %d comments are left in\n%s", seed, kept, comments, back.Text(name))
			}
		}
	}
}

func TestWhatAnOutlineWouldLoseIsRefused(t *testing.T) {
	for _, text := range []string{"if: a\nthan: b\nelse: c", "- x\n- y", "format: 2\nfirst: [x]", "if: [a]\nthen: b", "first: [x]\nif: a", "subtrees: [a]"} {
		if _, err := Read("t.yaml", text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}
