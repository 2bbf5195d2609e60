package motion

import (
	"slices"

	"github.com/npc-emotion-lab/genie/dtree"
)

// A Cause is what a mind was doing during a fault: flipping between two actions, or else mostly one.
type Cause struct {
	Action Leaf
	// Other is empty unless it flipped. Action is then the one to which the Condition leads when it holds.
	Other     Leaf
	Condition dtree.Node
}

// A Leaf is an action, at a line of a tree. A mind that is no tree has the line 0.
type Leaf struct {
	Name string
	Line int
}

// Flips reports whether the mind went back and forth between two actions.
func (c Cause) Flips() bool { return c.Other != Leaf{} }

// choices are the decisions of one life, kept only where they change.
type choices struct {
	nodes   []dtree.Node // of its tree, if it has one
	changes []choice
}

type choice struct {
	time  float64
	leaf  Leaf
	steps []bool // whether each condition on the path held
}

func (c *choices) add(time float64, action string, why dtree.Explanation) {
	if len(c.changes) > 0 {
		last := c.changes[len(c.changes)-1]
		if last.leaf.Name == action && slices.EqualFunc(last.steps, why.Steps, func(held bool, s dtree.Step) bool { return held == s.Holds }) {
			return
		}
	}
	next := choice{time: time, leaf: Leaf{Name: action}}
	for _, step := range why.Steps {
		next.steps = append(next.steps, step.Holds)
	}
	next.leaf.Line = c.nodeAfter(next.steps).Line
	c.changes = append(c.changes, next)
}

// nodeAfter follows a path from the root.
func (c *choices) nodeAfter(steps []bool) (node dtree.Node) {
	if c.nodes == nil {
		return node
	}
	node = c.nodes[0]
	for _, holds := range steps {
		if holds {
			node = c.nodes[node.Then]
		} else {
			node = c.nodes[node.Else]
		}
	}
	return node
}

// cause returns the commonest change of action between two times, if that is a flip, and otherwise
// the action that took the most time.
func (c *choices) cause(from, to float64) Cause {
	// A flip changes at least there, back and there again, and about as often as hops must come.
	needed := max(jitterReturns, (to-from)/(2*jitterPause))
	var flips, actions tally
	for i, now := range c.changes {
		until := to
		if i+1 < len(c.changes) {
			until = min(to, c.changes[i+1].time)
		}
		if until <= from || now.time > to {
			continue
		}
		actions.add(Cause{Action: now.leaf}, until-max(from, now.time))
		if i > 0 && now.leaf.Name != c.changes[i-1].leaf.Name {
			flips.add(c.flip(c.changes[i-1], now), 1)
		}
	}
	if flips.most >= needed {
		return flips.commonest
	}
	return actions.commonest
}

// flip finds the condition at which two paths part. Their order makes no difference.
func (c *choices) flip(a, b choice) Cause {
	shared := 0
	for shared < min(len(a.steps), len(b.steps)) && a.steps[shared] == b.steps[shared] {
		shared++
	}
	isFirst := a.leaf.Name < b.leaf.Name
	if shared < len(a.steps) {
		isFirst = a.steps[shared]
	}
	if !isFirst {
		a, b = b, a
	}
	return Cause{Action: a.leaf, Other: b.leaf, Condition: c.nodeAfter(a.steps[:shared])}
}

// A tally finds the cause with the greatest sum. Of equals, it keeps the first to get there.
type tally struct {
	sums      map[Cause]float64
	commonest Cause
	most      float64
}

func (t *tally) add(cause Cause, amount float64) {
	if t.sums == nil {
		t.sums = map[Cause]float64{}
	}
	t.sums[cause] += amount
	if t.sums[cause] > t.most {
		t.commonest, t.most = cause, t.sums[cause]
	}
}
