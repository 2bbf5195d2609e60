// Package behaviour describes what a cast does in play: its archetypes, found by
// clustering, the branch coverage of its trees, and its daily schedule. It plays nothing itself.
package behaviour

import (
	"path/filepath"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const format = 1

// A Record is the measured behaviour of one cast. It is stored as behaviour.json.
type Record struct {
	Format   int      `json:"format"`
	Emotions []string `json:"emotions"`
	Signed   Signed   `json:"signed,omitempty"`
	// Senses are the traits that are the mean of a sense or an event. The others are shares of decisions.
	Senses []string `json:"sense_traits,omitempty"`
	// TraitEpisodes is how many fresh episodes gave the archetypes, or 0 if a search's own episodes did.
	TraitEpisodes  int     `json:"trait_episodes"`
	BranchEpisodes int     `json:"branch_episodes"`
	Classes        []Class `json:"classes"`
	// Episodes are those of the archetypes' examples.
	Episodes []Episode `json:"episodes,omitempty"`
	// IsOutside is set by [Read] if replaying them would start an outside game.
	IsOutside bool `json:"-"`
}

// A Class is one class's part of a record.
type Class struct {
	Tree
	Archetypes []Archetype `json:"archetypes,omitempty"` // none if it never decided
}

// A Tree is a class's tree and, if it was played, how often each branch was taken.
type Tree struct {
	Class string       `json:"class"`
	Nodes []dtree.Node `json:"nodes"` // none if an outside game decides for itself
	// Taken counts, for each node, the decisions that went to its "then" and to its "else".
	Taken [][2]int `json:"taken,omitempty"`
}

// NewTree takes a nil tree for a class that has none.
func NewTree(class string, tree *dtree.Tree, taken [][2]int) Tree {
	if tree == nil {
		return Tree{Class: class, Nodes: []dtree.Node{}}
	}
	return Tree{Class: class, Nodes: tree.Nodes(), Taken: taken}
}

// NewRecord returns a record with no classes yet.
func NewRecord(emotions []string, traits []arenas.Trait) *Record {
	r := &Record{Format: format, Emotions: emotions}
	for _, trait := range traits {
		if len(trait.Actions) == 0 {
			r.Senses = append(r.Senses, trait.Name)
		}
	}
	return r
}

// Read reads the record in a folder.
func Read(dir string) (*Record, error) {
	r, at := &Record{}, input.Place{File: filepath.Join(dir, store.BehaviourFile)}
	if err := document.DecodeFile(at.File, format, r); err != nil {
		return nil, err
	}
	for _, class := range r.Classes {
		if !class.isValid() {
			return nil, at.Errorf("the tree of %s is damaged", input.Quote(class.Class))
		}
	}
	for _, a := range r.Archetypes() {
		if e := a.Example; e != nil && (e.Episode < 0 || e.Episode >= len(r.Episodes) || e.NPC < 0 || e.NPC >= len(r.Episodes[e.Episode].Genomes)) {
			return nil, at.Errorf("the example of the archetype %s is damaged", input.Quote(a.ID))
		}
	}
	r.IsOutside = store.IsOfOutsideGame(dir)
	for i, episode := range r.Episodes {
		r.Episodes[i].HasPage = store.Holds(dir, episode.Page())
	}
	return r, nil
}

// isValid reports whether every walk of the tree ends, and only named nodes are shared.
func (t Tree) isValid() bool {
	reached := make([]bool, len(t.Nodes))
	for position, n := range t.Nodes {
		if n.Condition == "" {
			continue
		}
		for _, next := range []int{n.Then, n.Else} {
			if next <= position || next >= len(t.Nodes) || reached[next] && t.Nodes[next].Subtree == "" {
				return false
			}
			reached[next] = true
		}
	}
	return t.Taken == nil || len(t.Taken) == len(t.Nodes)
}

// Decisions returns how many decisions were counted, which is 0 for a tree with no condition.
func (t Tree) Decisions() int {
	if len(t.Taken) == 0 {
		return 0
	}
	return t.Taken[0][0] + t.Taken[0][1]
}

// Untaken returns the number of branches that no decision took, and the number of all branches.
func (t Tree) Untaken() (untaken, branches int) {
	for position, counts := range t.Taken {
		for _, count := range counts {
			if t.Nodes[position].Condition == "" {
				continue
			}
			branches++
			if count == 0 {
				untaken++
			}
		}
	}
	return untaken, branches
}
