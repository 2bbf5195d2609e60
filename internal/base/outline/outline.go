// Package outline holds a decision tree as a concrete syntax tree, for editing: as it was
// written, with its comments, and whether or not its names and conditions make sense.
package outline

import "slices"

// An Outline is a tree file.
type Outline struct {
	Header    []string  `json:"header,omitempty"` // comments and blank lines
	HasFormat bool      `json:"has_format,omitempty"`
	Format    Notes     `json:"format"`
	Root      *Node     `json:"root"`
	Section   Notes     `json:"section"` // of the key "subtrees"
	Subtrees  []Subtree `json:"subtrees"`
	Footer    []string  `json:"footer,omitempty"`
}

// A Subtree is a node with a name.
type Subtree struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	Root *Node  `json:"root"`
}

// A Node is a condition with two branches or, without them, the name of an action or a subtree.
type Node struct {
	Text   string `json:"text"`
	Then   *Node  `json:"then,omitempty"`
	Else   *Node  `json:"else,omitempty"`
	Listed bool   `json:"listed,omitempty"` // it was an item of a list
	Line   int    `json:"line"`
	// ID numbers the nodes that were read, from 1, and follows a node through edits. A node that an edit adds has none above 0.
	ID int `json:"-"`
	// Key holds the comments on the key that leads here, and Own those on the condition.
	Key Notes `json:"key"`
	Own Notes `json:"own"`
}

// Notes are the comments that go with a line.
type Notes struct {
	Above  []string `json:"above,omitempty"` // "" is a blank line
	Beside string   `json:"beside,omitempty"`
}

// IsCondition reports whether the node has branches.
func (n *Node) IsCondition() bool { return n.Then != nil && n.Else != nil }

// Walk visits every place that holds a node: the root's first and then each subtree's, in the order of reading.
func (o *Outline) Walk(visit func(place **Node)) {
	var walk func(**Node)
	walk = func(place **Node) {
		visit(place)
		if n := *place; n.IsCondition() {
			walk(&n.Then)
			walk(&n.Else)
		}
	}
	walk(&o.Root)
	for i := range o.Subtrees {
		walk(&o.Subtrees[i].Root)
	}
}

// Clone returns a copy whose nodes can be changed. It shares the lists of comments.
func (o *Outline) Clone() *Outline {
	clone := *o
	clone.Subtrees = slices.Clone(o.Subtrees)
	clone.Walk(func(place **Node) { *place = new(**place) })
	return &clone
}
