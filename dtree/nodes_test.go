package dtree

import (
	"slices"
	"testing"
)

func TestNodesListASubtreeOnceAndRetraceFollowsThem(t *testing.T) {
	tree, err := Parse("t.yaml", []byte(`first:
  - {if: near > 0.8, then: fight}
  - {if: near < 0.2, then: rest}
  - else: fight
subtrees:
  fight: {if: bold > near and chance(0.5), then: hit, else: rest}
`), Vocabulary{Emotions: []string{"bold"}, Senses: []Sense{{Name: "near"}}, Actions: []string{"rest", "hit"}})
	if err != nil {
		t.Fatal(err)
	}
	nodes := tree.Nodes()
	if want := []Node{
		{Condition: "near > 0.8", Then: 3, Else: 1, Line: 2}, {Condition: "near < 0.2", Then: 2, Else: 3, Line: 3}, {Action: "rest", Line: 3},
		{Subtree: "fight", Condition: "bold > near and chance(0.5)", Then: 4, Else: 5, Line: 6}, {Action: "hit", Line: 6}, {Action: "rest", Line: 6},
	}; !slices.Equal(nodes, want) {
		t.Fatalf("got %+v", nodes)
	}
	mind := tree.NewMind([]float64{0.9}, 1)
	mind.Retrace(func(int, bool) { t.Error("a path before any decision") })
	for step := range 100 {
		action, at := mind.Decide([]float64{float64(step) / 100}), 0
		mind.Retrace(func(node int, holds bool) {
			if node != at {
				t.Errorf("the path jumps from %d to %d", at, node)
			}
			at = nodes[node].Else
			if holds {
				at = nodes[node].Then
			}
		})
		if nodes[at].Action != tree.words.Actions[action] {
			t.Errorf("the path ends at %+v, but the action was %d", nodes[at], action)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { mind.Retrace(func(int, bool) {}) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
