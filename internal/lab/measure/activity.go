package measure

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// An Activity adds up each class's actions, events and branches, as ratio estimates with the episode as the unit.
type Activity struct {
	experiment *config.Experiment
	classes    []classActivity
}

type classActivity struct {
	slots                   []int
	nodes                   []dtree.Node
	actions, events, leaves []stats.Ratio // leaves are by node
}

// NewActivity returns an empty one.
func NewActivity(e *config.Experiment) *Activity {
	a, spec := &Activity{experiment: e}, &e.Arena.Spec
	for class, slots := range e.Slots() {
		c := classActivity{slots: slots, actions: make([]stats.Ratio, len(spec.Actions)), events: make([]stats.Ratio, len(spec.Events))}
		if tree := e.Classes[class].Tree; tree != nil {
			c.nodes = tree.Nodes()
		}
		c.leaves = make([]stats.Ratio, len(c.nodes))
		a.classes = append(a.classes, c)
	}
	return a
}

// Add adds one episode. Its branches count only if its trial collected them.
func (a *Activity) Add(t *eval.Trial, r *eval.Result) {
	for class := range a.classes {
		c := &a.classes[class]
		decisions := c.addActions(r)
		c.addEvents(r)
		if t.Collect&eval.Branches != 0 {
			c.addLeaves(r.Branches[class], decisions)
		}
	}
}

func (c *classActivity) addActions(r *eval.Result) (decisions int) {
	for _, slot := range c.slots {
		for _, count := range r.NPCs[slot].Actions {
			decisions += count
		}
	}
	for action := range c.actions {
		count := 0
		for _, slot := range c.slots {
			count += r.NPCs[slot].Actions[action]
		}
		c.actions[action].Add(float64(count), decisions)
	}
	return decisions
}

func (c *classActivity) addEvents(r *eval.Result) {
	for event := range c.events {
		amount, lives := 0.0, 0
		for _, slot := range c.slots {
			if r.Lives[slot].Reached {
				amount += r.Lives[slot].Events[event]
				lives++
			}
		}
		c.events[event].Add(amount, lives)
	}
}

func (c *classActivity) addLeaves(taken [][2]int, decisions int) {
	arrivals := make([]int, len(c.nodes))
	for i, node := range c.nodes {
		if node.Condition != "" {
			arrivals[node.Then] += taken[i][0]
			arrivals[node.Else] += taken[i][1]
		} else if i > 0 { // a tree of one action has no branch
			c.leaves[i].Add(float64(arrivals[i]), decisions)
		}
	}
}

// Rates lists all that could be measured.
func (a *Activity) Rates() (rates []behaviour.Rate) {
	spec := &a.experiment.Arena.Spec
	for i, c := range a.classes {
		class := a.experiment.Classes[i]
		add := func(kind behaviour.RateKind, name string, ratio stats.Ratio) {
			mean, _ := ratio.Mean()
			if bounds, exists := ratio.Interval(); exists {
				rates = append(rates, behaviour.Rate{Class: class.Name, Kind: kind, Name: name, Mean: mean, Error: (bounds[1] - mean) / stats.Z95})
			}
		}
		for action, ratio := range c.actions {
			add(behaviour.ActionRate, spec.Actions[action].Name, ratio)
		}
		for node, ratio := range c.leaves {
			add(behaviour.BranchRate, fmt.Sprintf("%s:%d (%s)", class.TreeName(), c.nodes[node].Line, c.nodes[node].Action), ratio)
		}
		for event, ratio := range c.events {
			add(behaviour.EventRate, spec.Events[event].Name, ratio)
		}
	}
	return rates
}
