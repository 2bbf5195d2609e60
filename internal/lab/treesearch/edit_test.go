package treesearch

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

func searchOf(t *testing.T, e *config.Experiment) *search {
	evaluator, err := eval.New(e, result.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = evaluator.Close() })
	genomes, _ := e.PopulationsOf(nil, nil, 1)
	s := &search{rng: random.New(1), Problem: &Problem{
		Evaluator: evaluator, Genomes: genomes, Trees: e.TreeFiles(), Opponents: []*config.Experiment{e}, Allows: func(_, _ *Candidate) bool { return true },
	}}
	if err := s.readStart(); err != nil {
		t.Fatal(err)
	}
	if err := s.sample(t.Context(), s.start, 4, s.seeds(0, forSituations)); err != nil {
		t.Fatal(err)
	}
	return s
}

// Chains of random edits also amend each other, which is where a list of edits could lose its meaning.
func TestAPatchedFileDecidesAsItsCandidateDoes(t *testing.T) {
	for _, e := range []*config.Experiment{labtest.Load(t, "fps"), labtest.LoadDuel(t)} {
		s, kinds := searchOf(t, e), map[EditKind]bool{}
		file := s.Trees[0]
		for range 15 {
			c := s.start
			for range 6 {
				edit, exists := s.newProposer(c, 0).next()
				if !exists {
					continue
				}
				if child := s.build(withEdit(c.Edits, edit)); child != nil {
					c, kinds[edit.Kind] = child, true
				}
			}
			text, err := outline.Patch(file.Name, file.Data, c.Outlines[0])
			if err != nil {
				t.Fatal(err)
			}
			patched, err := dtree.Parse(file.Name, text, file.Words)
			if err != nil || !slices.Equal(s.samples[0].choices(patched, file.Words), s.samples[0].choices(c.trees[0], file.Words)) {
				t.Fatalf("%+v gives %v:\n%s", c.Edits, err, text)
			}
			if sentences := Sentences(c, s.start, []string{"t.yaml"}); len(sentences) != len(c.Edits) || strings.Count(string(text), "#") != strings.Count(string(file.Data), "#") {
				t.Fatalf("%q:\n%s", sentences, text)
			}
		}
		if e.Arena.Spec.Name == "fps" && len(kinds) != int(MoveRule)+1 {
			t.Errorf("only the kinds %v were drawn", kinds)
		}
	}
}

func TestAnEditToANewRuleAmendsIt(t *testing.T) {
	s := searchOf(t, labtest.LoadDuel(t))
	var edits []Edit
	for _, edit := range []Edit{
		{Kind: AddRule, Node: -1, Before: 3, Condition: "distance > 9", Action: "kick"},
		{Kind: AddRule, Node: -3, Before: -1, Condition: "distance > 9.5", Action: "strike"},
		{Kind: SetAction, Node: -4, Action: "shoot"},
		{Kind: RemoveRule, Node: -1},
		{Kind: SetThreshold, Node: 1, Condition: "distance < 2"},
		{Kind: SetThreshold, Node: 1, Condition: "distance < 4"},
	} {
		edits = withEdit(edits, edit)
	}
	want := []string{
		`t.yaml:5: add the rule "if distance > 9.5 then shoot" before the rule "if distance > 8".`,
		`t.yaml:3: change the condition "distance < 3" to "distance < 4".`,
	}
	if got := Sentences(s.build(edits), s.start, []string{"t.yaml"}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestChildrenAllDecideDifferently(t *testing.T) {
	s := searchOf(t, labtest.LoadDuel(t))
	s.beam = []*Candidate{s.start}
	children, seen := s.children(30), map[uint64]bool{}
	for _, c := range append(children, s.start) {
		seen[digestOf([][]int{s.samples[0].choices(c.trees[0], s.Trees[0].Words)})] = true
	}
	if len(children) != 30 || len(seen) != 31 {
		t.Errorf("%d children and their parent decide in %d ways", len(children), len(seen))
	}
}

func TestConditionsAreEditedAsText(t *testing.T) {
	names, rng := []string{"a", "b2", "c"}, random.New(1)
	mixed := clausesOf("a and (b2 > 1 or c) and not c", names)
	for got, want := range map[string]string{
		mixed.replacing(0): "(b2 > 1 or c) and not c", opposite(mixed.parts[1]): "not ((b2 > 1 or c))", opposite("not c"): "c", opposite("a <= 3"): "a >= 3",
		roundNumber(99): "99", roundNumber(0.4123): "0.4", roundNumber(14.6): "15", roundNumber(-0.001234): "-0.0012",
		withOtherNumber(&rng, "(1 - a) > b2"): "",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
