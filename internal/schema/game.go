package schema

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
)

// A Game is what a schema knows beyond the file format. The zero Game gives
// schemas that fit any arena.
type Game struct {
	Spec     arenas.Spec
	Outside  bool     // it is played over the protocol
	Emotions []string // those that the experiment evolves
	Subtrees []string // those that its trees name
}

// GameOf returns an experiment's arena, with the names that the experiment adds.
func GameOf(e *experiments.Experiment) Game {
	plan := e.Plan()
	g := Game{Spec: e.Spec(), Outside: plan.Outside, Emotions: plan.Emotions}
	for _, class := range plan.Classes {
		tree := e.Tree(class)
		if tree == nil {
			continue
		}
		for _, node := range tree.Nodes() {
			if node.Subtree != "" && !slices.Contains(g.Subtrees, node.Subtree) {
				g.Subtrees = append(g.Subtrees, node.Subtree)
			}
		}
	}
	return g
}

func (g Game) isKnown() bool { return g.Spec.Name != "" }

// checksRules is false for an outside game that declares none, whose rules are any JSON.
func (g Game) checksRules() bool { return g.isKnown() && (!g.Outside || len(g.Spec.Rules) > 0) }

func (g Game) title(kind string) string {
	if g.isKnown() {
		return "genie " + kind + " for " + g.Spec.Name
	}
	return "genie " + kind
}
