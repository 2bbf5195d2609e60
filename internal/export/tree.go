package export

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Tree is a decision tree with its conditions parsed.
type Tree struct {
	Draws int    `json:"draws"` // the number of chance() calls in it
	Nodes []Node `json:"nodes"` // the root is first

	compiled *dtree.Tree
}

// A Node is a condition with two branches, or an action.
type Node struct {
	Subtree string `json:"subtree,omitempty"`
	Text    string `json:"text"` // the condition as written, or the action's name
	Action  *int   `json:"action,omitempty"`
	Then    int    `json:"then,omitempty"`
	Else    int    `json:"else,omitempty"`
	If      *Expr  `json:"if,omitempty"`

	condition *formula.Expr
}

// An Expr is a node in the syntax tree of a condition.
type Expr struct {
	Op    string   `json:"op"`
	Value *float64 `json:"value,omitempty"` // of a number
	Index *int     `json:"index,omitempty"` // of a sense or an emotion
	Draw  *int     `json:"draw,omitempty"`  // of a chance
	Of    *Expr    `json:"of,omitempty"`    // of a chance or a not
	Left  *Expr    `json:"left,omitempty"`
	Right *Expr    `json:"right,omitempty"`
}

var signs = map[formula.Operator]string{
	formula.Add: "+", formula.Subtract: "-", formula.Multiply: "*", formula.Divide: "/", formula.And: "and", formula.Or: "or",
}

// treeOf parses a compiled tree's conditions again, since dtree keeps only their text.
// Inputs are numbered as in the lab: the senses, the genes, then the emotions that do not evolve.
func (b *Bundle) treeOf(compiled *dtree.Tree) (Tree, error) {
	tree := Tree{compiled: compiled}
	inputs := slices.Concat(arenas.Names(b.Senses), arenas.Names(b.Emotions), b.experiment.Absent)
	var conditions []*formula.Expr
	for _, from := range compiled.Nodes() {
		node := Node{Subtree: from.Subtree, Text: from.Condition, Then: from.Then, Else: from.Else}
		if from.Condition == "" {
			node.Text, node.Action = from.Action, new(input.Index(arenas.Names(b.Actions), from.Action))
		} else {
			var err error
			if node.condition, err = formula.Parse(from.Condition, input.Place{}, inputs, ""); err != nil {
				return Tree{}, fmt.Errorf("the condition on line %d of a tree: %w", from.Line, err)
			}
		}
		tree.Nodes, conditions = append(tree.Nodes, node), append(conditions, node.condition)
	}
	tree.Draws = formula.NumberDraws(conditions)
	for i, condition := range conditions {
		tree.Nodes[i].If = b.exprOf(condition)
	}
	return tree, nil
}

func (b *Bundle) exprOf(e *formula.Expr) *Expr {
	if e == nil {
		return nil
	}
	switch e.Op {
	case formula.Number:
		return &Expr{Op: "number", Value: &e.Number}
	case formula.Input:
		return b.inputOf(e.Input)
	case formula.Chance:
		return &Expr{Op: "chance", Draw: &e.Draw, Of: b.exprOf(e.Left)}
	case formula.Not:
		return &Expr{Op: "not", Of: b.exprOf(e.Left)}
	case formula.Compare:
		return &Expr{Op: e.Accepts.Sign(), Left: b.exprOf(e.Left), Right: b.exprOf(e.Right)}
	default:
		return &Expr{Op: signs[e.Op], Left: b.exprOf(e.Left), Right: b.exprOf(e.Right)}
	}
}

func (b *Bundle) inputOf(position int) *Expr {
	switch emotion := position - len(b.Senses); {
	case position < b.arenaSenses:
		return &Expr{Op: "sense", Index: &position}
	case emotion >= 0 && emotion < len(b.Emotions):
		return &Expr{Op: "emotion", Index: &emotion}
	}
	return &Expr{Op: "number", Value: new(0.0)} // an emotion that does not evolve, or a feeling that is turned off
}

// inputsBelow lists the inputs that a tree's conditions read, with repeats, up to a position.
func (t Tree) inputsBelow(limit int) (inputs []int) {
	for _, node := range t.Nodes {
		inputs = append(inputs, inputsIn(node.condition, limit)...)
	}
	return inputs
}

// inputsIn lists the inputs in e whose position is below a limit.
func inputsIn(e *formula.Expr, limit int) (inputs []int) {
	e.Walk(func(part *formula.Expr) {
		if part.Op == formula.Input && part.Input < limit {
			inputs = append(inputs, part.Input)
		}
	})
	return inputs
}
