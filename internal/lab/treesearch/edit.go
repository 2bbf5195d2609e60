package treesearch

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/outline"
)

// An EditKind is one of the ways to change a tree.
type EditKind int

// The kinds of edit. A rule is a condition with its "then".
const (
	SetThreshold EditKind = iota // one number of a condition
	SetCondition
	SetAction
	AddRule
	RemoveRule
	MoveRule // within its list
)

// An Edit is one small change to a tree. It names nodes by their [outline.Node.ID], so it can be tried on other candidates too.
type Edit struct {
	Kind EditKind
	Tree int // a position among the search's trees
	// Node is the one that changes. For a new rule it is a new, negative ID, and that of its action is one less.
	Node      int
	Before    int // the node that a new or moved rule comes to stand before
	Condition string
	Action    string
}

func (e Edit) setsText() bool { return e.Kind <= SetAction }

// IsNear reports whether two edits change the same node, or add the same action at the same place.
func (e Edit) IsNear(other Edit) bool {
	isAlike := e.Kind == AddRule && other.Kind == AddRule && e.Before == other.Before && e.Action == other.Action
	return e.Tree == other.Tree && (e.Node == other.Node || isAlike)
}

// find returns the place of a node, or nil.
func find(o *outline.Outline, id int) (found **outline.Node) {
	o.Walk(func(place **outline.Node) {
		if (*place).ID == id {
			found = place
		}
	})
	return found
}

// apply reports false if an earlier edit has taken away a node that this one needs.
func (e Edit) apply(o *outline.Outline) bool {
	if e.Kind == AddRule {
		return insert(o, &outline.Node{ID: e.Node, Text: e.Condition, Then: &outline.Node{ID: e.Node - 1, Text: e.Action}}, e.Before)
	}
	place := find(o, e.Node)
	if place == nil {
		return false
	}
	node := *place
	switch e.Kind {
	case SetThreshold, SetCondition:
		node.Text = e.Condition
	case SetAction:
		node.Text = e.Action
	case RemoveRule:
		*place = node.Else
	case MoveRule:
		*place = node.Else
		return insert(o, node, e.Before)
	}
	return true
}

func insert(o *outline.Outline, rule *outline.Node, before int) bool {
	place := find(o, before)
	if place != nil {
		rule.Listed, rule.Else = true, *place
		*place = rule
	}
	return place != nil
}

// withEdit adds an edit to a list. One that touches what an earlier edit wrote amends that edit, so that each stays one change to the original.
func withEdit(edits []Edit, next Edit) []Edit {
	edits = slices.Clone(edits)
	i := slices.IndexFunc(edits, func(e Edit) bool {
		isOwnAction := e.Kind == AddRule && e.Node-1 == next.Node
		return e.Tree == next.Tree && (isOwnAction || e.Node == next.Node && (e.Kind == AddRule || e.setsText() == next.setsText()))
	})
	if i < 0 {
		if next.Kind == RemoveRule {
			edits = slices.DeleteFunc(edits, func(e Edit) bool { return e.Tree == next.Tree && e.Node == next.Node })
		}
		return append(edits, next)
	}
	earlier := edits[i]
	switch {
	case earlier.Kind != AddRule:
		if earlier.Kind == SetCondition {
			next.Kind = SetCondition
		}
		edits[i] = next
	case next.Kind == SetAction:
		edits[i].Action = next.Action
	case next.setsText():
		edits[i].Condition = next.Condition
	case next.Kind == MoveRule:
		earlier.Before = next.Before
		return append(withoutEdit(edits, i), earlier)
	case next.Kind == RemoveRule:
		return withoutEdit(edits, i)
	}
	return edits
}

// withoutEdit drops an edit. A rule that stood before the one it added now stands before what follows that.
func withoutEdit(edits []Edit, i int) []Edit {
	dropped := edits[i]
	edits = slices.Delete(slices.Clone(edits), i, i+1)
	for j, e := range edits {
		if dropped.Kind == AddRule && e.Before == dropped.Node {
			edits[j].Before = dropped.Before
		}
	}
	return edits
}
