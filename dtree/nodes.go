package dtree

import "slices"

// A Node is one step of a tree: a condition with two branches, or an action.
type Node struct {
	Subtree   string `json:"subtree,omitempty"`   // its name, if a named subtree starts here
	Condition string `json:"condition,omitempty"` // as written; empty at an action
	// Then and Else are the positions of a condition's branches, which both follow its own.
	Then   int    `json:"then,omitempty"`
	Else   int    `json:"else,omitempty"`
	Action string `json:"action,omitempty"`
	Line   int    `json:"line"`
}

// Nodes lists the tree from its root. A list appears as the binary nodes that it
// stands for, and a named subtree appears once, however many branches lead to it.
func (t *Tree) Nodes() []Node {
	nodes := make([]Node, len(t.nodes))
	for i, n := range t.nodes {
		nodes[i] = Node{Subtree: n.subtree, Line: n.place.Line}
		if n.condition == nil {
			nodes[i].Action = t.words.Actions[n.action]
		} else {
			nodes[i].Condition = n.condition.Text
			nodes[i].Then, nodes[i].Else = n.then.position, n.otherwise.position
		}
	}
	return nodes
}

// Retrace visits each condition on the path of the last decision, by its
// position in [Tree.Nodes], without allocating.
func (m *Mind) Retrace(visit func(node int, holds bool)) {
	for at := m.tree.root; m.decisions > 0 && at.condition != nil; {
		holds := m.held(at)
		visit(at.position, holds)
		at = at.branch(holds)
	}
}

// held answers a condition on the last decision's path from the registers, which still hold its arithmetic.
func (m *Mind) held(n *node) bool {
	if n.then == n.otherwise { // the program does not tell them apart
		return m.holds(n.condition, nil)
	}
	t := n.entry
	for t != n.then.entry && t != n.otherwise.entry {
		t = t.next[bit(t.isLess(m.registers))]
	}
	return t == n.then.entry
}

// numberNodes gives each node its position: after all that lead to it, and otherwise in the order of reading.
func numberNodes(root *node) []*node {
	order := parentsFirst(root, func(n *node) (first, second *node) { return n.then, n.otherwise })
	for position, n := range order {
		n.position = position
	}
	return order
}

// parentsFirst sorts the nodes topologically, as the reverse postorder of a
// depth-first search. The function branches says which branch to list first.
func parentsFirst(root *node, branches func(*node) (first, second *node)) []*node {
	var order []*node
	seen := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		if n != nil && !seen[n] {
			seen[n] = true
			first, second := branches(n)
			visit(second)
			visit(first)
			order = append(order, n)
		}
	}
	visit(root)
	slices.Reverse(order)
	return order
}
