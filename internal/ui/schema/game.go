package schema

import (
	"io/fs"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// A Game is the arena whose names a schema offers and checks. The zero Game gives
// schemas that fit any arena.
type Game struct {
	Spec     arenas.Spec
	Outside  bool     // it is played over the protocol
	Emotions []string // those that the experiment evolves
	Subtrees []string // those that its trees name

	preset        fs.FS // or nil
	feelingSenses int   // how many of the last senses are feelings, and not the arena's
}

// GameOf returns an experiment's arena, with the names that the experiment adds.
func GameOf(e *config.Experiment) Game {
	plan := e.Plan()
	g := Game{Spec: e.DescribedSpec(), Outside: plan.Outside, Emotions: plan.Emotions, preset: e.Arena.Preset}
	if e.Feelings != nil {
		g.feelingSenses = len(feelings.Senses())
	}
	for _, class := range plan.Classes {
		tree := e.Tree(class)
		if tree == nil {
			continue
		}
		for _, node := range tree.Nodes() {
			if node.Subtree != "" {
				g.Subtrees = append(g.Subtrees, node.Subtree)
			}
		}
	}
	return g
}

// isKnown is false for the zero Game.
func (g Game) isKnown() bool { return g.Spec.Name != "" }

// checksRules is false for an outside game that declares none, whose rules are any JSON.
func (g Game) checksRules() bool { return g.isKnown() && (!g.Outside || len(g.Spec.Rules) > 0) }

func (g Game) title(kind string) string {
	if g.isKnown() {
		return "genie " + kind + " for " + g.Spec.Name
	}
	return "genie " + kind
}

// file is the schema of a whole file: a map that takes the key "format" and the given ones.
func (g Game) file(kind, about string, properties keys) *Schema {
	properties["format"] = integer("The version of this format", 1, 1)
	return &Schema{Draft: draft, Title: g.title(kind), Description: about, Type: types{"object"}, Properties: properties, AdditionalProperties: false}
}

func (g Game) emotions() []arenas.Entry {
	return withNames(g.Spec.Emotions, g.Emotions, "an emotion that the experiment adds")
}

// leaves are the names that end a branch of a tree.
func (g Game) leaves() []arenas.Entry { return withNames(g.Spec.Actions, g.Subtrees, "a subtree") }

// withNames returns the entries, followed by one for each name that they lack.
func withNames(entries []arenas.Entry, names []string, about string) []arenas.Entry {
	entries = slices.Clone(entries)
	for _, name := range names {
		if !slices.Contains(arenas.Names(entries), name) {
			entries = append(entries, arenas.Entry{Name: name, About: about})
		}
	}
	return entries
}
