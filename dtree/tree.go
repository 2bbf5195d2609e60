package dtree

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Vocabulary is what a tree may mention. A [Mind] takes emotions and senses,
// and returns actions, by their positions here.
type Vocabulary struct {
	Emotions []string
	Senses   []Sense
	Actions  []string
	// Hint, if set, follows an error about an unknown name, to say where the
	// names are listed.
	Hint string
}

// A Sense is a number that an NPC perceives. Its range serves only to find dead
// branches; if Min and Max are both 0, it is unknown.
type Sense struct {
	Name     string
	Min, Max float64
}

// A Tree is a compiled decision tree. It never changes, so it is safe to share.
type Tree struct {
	words    Vocabulary
	root     *node
	nodes    []*node // by position
	program  program
	warnings []string
	reads    []string
}

// A node is a decision as it was written: an action, or a condition and two
// branches. Every use of a named subtree points at the same node.
type node struct {
	action          int
	condition       *formula.Expr // nil at an action
	place           input.Place
	then, otherwise *node
	subtree         string // its name, if it has one
	position        int
	entry           *test // where its part of the program starts
}

// branch returns the node that follows an answer to the condition.
func (n *node) branch(holds bool) *node {
	if holds {
		return n.then
	}
	return n.otherwise
}

// Parse compiles a tree from YAML, or from JSON if name ends in ".json". Errors
// start with name, the line and the column.
func Parse(name string, data []byte, words Vocabulary) (*Tree, error) {
	words.Emotions = slices.Clone(words.Emotions)
	words.Senses = slices.Clone(words.Senses)
	words.Actions = slices.Clone(words.Actions)
	if err := words.check(); err != nil {
		return nil, err
	}
	file, err := document.Parse(name, data)
	if err != nil {
		return nil, err
	}
	root, unused, err := read(file, words)
	if err != nil {
		return nil, err
	}
	tree := &Tree{words: words, root: root, nodes: numberNodes(root)}
	tree.program = compile(tree.nodes, words)
	tree.warnings, tree.reads = inspect(root, words)
	tree.warnings = append(tree.warnings, unused...)
	return tree, nil
}

// Warnings lists, each with its place, the branches that can never run, the
// conditions that change nothing and the subtrees that nothing uses.
func (t *Tree) Warnings() []string { return slices.Clone(t.warnings) }

// Emotions lists the emotions read by a condition that can run.
func (t *Tree) Emotions() []string { return slices.Clone(t.reads) }

// inputs lists the senses and then the emotions: the order of a mind's first registers.
func (v Vocabulary) inputs() []string {
	names := make([]string, 0, len(v.Senses)+len(v.Emotions))
	for _, sense := range v.Senses {
		names = append(names, sense.Name)
	}
	return append(names, v.Emotions...)
}

func (v Vocabulary) check() error {
	names := v.inputs()
	for i, name := range names {
		if slices.Contains(formula.Keywords, input.Fold(name)) {
			return fmt.Errorf("%q cannot name an emotion or a sense, because conditions use that word", name)
		}
		if input.Index(names, name) != i {
			return fmt.Errorf("%q is the name of two senses or emotions", name)
		}
	}
	return nil
}
