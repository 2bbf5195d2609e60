// Package outline holds a decision tree as a concrete syntax tree, for an editor: as it was
// written, with its comments, and whether or not its names and conditions make sense.
package outline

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
	// Key holds the comments on the key that leads here, and Own those on the condition.
	Key Notes `json:"key"`
	Own Notes `json:"own"`
}

// Notes are the comments that go with a line.
type Notes struct {
	Above  []string `json:"above,omitempty"` // "" is a blank line
	Beside string   `json:"beside,omitempty"`
}

func (n *Node) isCondition() bool { return n.Then != nil && n.Else != nil }
