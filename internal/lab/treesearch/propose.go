package treesearch

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// A proposer draws random edits to one tree of one candidate. It edits only nodes that play reaches,
// and takes new thresholds from the situations that reach them.
type proposer struct {
	rng      *random.Stream
	tree     int
	outline  *outline.Outline
	words    dtree.Vocabulary
	names    []string // of the inputs
	targets  []string
	arrivals map[int]situations

	rules, actions, places []*outline.Node // a place is where a rule may be added
}

func (s *search) newProposer(c *Candidate, tree int) *proposer {
	p := &proposer{rng: &s.rng, tree: tree, outline: c.Outlines[tree], words: s.Trees[tree].Words, names: behaviour.InputNames(s.Trees[tree].Words)}
	p.targets = s.targetsOf(tree)
	p.arrivals = s.samples[tree].arrivals(p.outline, c.trees[tree], p.words)
	p.outline.Walk(func(place **outline.Node) {
		n := *place
		if n.IsCondition() {
			p.rules = append(p.rules, n) // even one that nothing reaches can be moved
		}
		if len(p.arrivals[n.ID]) == 0 {
			return
		}
		if !n.IsCondition() {
			p.actions = append(p.actions, n)
		}
		p.places = append(p.places, n)
	})
	return p
}

// next draws an edit. It reports false if the kind that it drew has nothing to change.
func (p *proposer) next() (Edit, bool) {
	kind := random.Pick(p.rng, []EditKind{SetThreshold, SetThreshold, SetCondition, SetCondition, SetAction, SetAction, AddRule, AddRule, AddRule, AddRule, AddRule, RemoveRule, MoveRule})
	e := Edit{Kind: kind, Tree: p.tree}
	switch {
	case len(p.places) == 0:
		return e, false
	case kind == SetAction:
		e.Node, e.Action = random.Pick(p.rng, p.actions).ID, random.Pick(p.rng, p.targets)
		return e, true
	case kind == AddRule:
		return p.newRule()
	case len(p.rules) == 0:
		return e, false
	}
	rule := random.Pick(p.rng, p.rules)
	e.Node = rule.ID
	switch kind {
	case SetThreshold:
		e.Condition = withOtherNumber(p.rng, rule.Text)
	case SetCondition:
		e.Condition = p.otherCondition(rule)
	case MoveRule:
		e.Before = random.Pick(p.rng, p.listOf(rule)).ID
	}
	return e, !e.setsText() || e.Condition != ""
}

// targetsOf lists what a leaf may become: an action, or a subtree. The tree's reader refuses one that would contain itself.
// An outside game does not say which of its actions each class has, so there a tree keeps to those that it already names.
func (s *search) targetsOf(tree int) (targets []string) {
	isShared := s.Evaluator.IsOutside() && !s.editsPlayer() && len(s.Opponents[0].Arena.Spec.Classes) > 1
	nodes := s.start.trees[tree].Nodes()
	for _, action := range s.Trees[tree].Words.Actions {
		if !isShared || slices.ContainsFunc(nodes, func(n dtree.Node) bool { return n.Action == action }) {
			targets = append(targets, action)
		}
	}
	for _, subtree := range s.start.Outlines[tree].Subtrees {
		targets = append(targets, subtree.Name)
	}
	return targets
}

func (p *proposer) newRule() (Edit, bool) {
	const chanceOfTwoClauses, mostRules = 0.15, 1 << 29
	// Half of the new rules split a leaf, as when a tree is grown from data.
	place := random.Pick(p.rng, random.Pick(p.rng, [][]*outline.Node{p.places, p.actions}))
	e := Edit{Kind: AddRule, Tree: p.tree, Node: -1 - 2*p.rng.Intn(mostRules), Before: place.ID, Action: random.Pick(p.rng, p.targets)}
	e.Condition = p.newClause(p.arrivals[place.ID])
	if e.Condition != "" && p.rng.Chance(chanceOfTwoClauses) {
		if second := p.newClause(p.arrivals[place.ID]); second != "" {
			e.Condition += " and " + second
		}
	}
	return e, e.Condition != ""
}

// otherCondition adds, drops, replaces or turns round one clause. It returns "" if it cannot.
func (p *proposer) otherCondition(rule *outline.Node) string {
	const mostClauses = 3
	c := clausesOf(rule.Text, p.names)
	i := p.rng.Intn(len(c.parts))
	var among situations
	var change func(clause string) string
	switch way := p.rng.Intn(6); {
	case way == 0:
		return c.replacing(i)
	case way == 1:
		return c.replacing(i, opposite(c.parts[i]))
	case way == 2:
		among, change = p.arrivals[rule.ID], func(clause string) string { return c.replacing(i, clause) }
	case len(c.parts) >= mostClauses:
		return ""
	case way == 3 && c.word != "and" || c.word == "or": // one that mixes "and" with "or" is hard to read
		among, change = p.arrivals[rule.Else.ID], func(clause string) string { return c.joinedTo("or", clause) }
	default:
		among, change = p.arrivals[rule.Then.ID], func(clause string) string { return c.joinedTo("and", clause) }
	}
	if clause := p.newClause(among); clause != "" {
		return change(clause)
	}
	return ""
}

// newClause tests one input in a way that divides some situations. It returns "" if it finds none.
func (p *proposer) newClause(among situations) string {
	const tries = 8
	for try := 0; try < tries && len(among) > 0; try++ {
		input := p.rng.Intn(len(p.names))
		name, value := p.names[input], random.Pick(p.rng, among)[input]
		var others situations
		for _, inputs := range among {
			if inputs[input] != value {
				others = append(others, inputs)
			}
		}
		if len(others) == 0 {
			continue
		}
		// The threshold lies at one of two values that differ, so that one which is rare still gets its turn.
		other := random.Pick(p.rng, others)[input]
		low, high := min(value, other), max(value, other)
		isFlag := low == 0 && high == 1 && !slices.ContainsFunc(among, func(inputs []float64) bool { return inputs[input] != 0 && inputs[input] != 1 })
		isAbove := p.rng.Chance(0.5)
		switch {
		case isFlag && isAbove:
			return name
		case isFlag:
			return "not " + name
		}
		threshold, sign := roundNumber(high), " < "
		if isAbove {
			threshold, sign = roundNumber(low), " > "
		}
		if p.divides(among, input, threshold, isAbove) {
			return name + sign + threshold
		}
	}
	return ""
}

// divides reports whether a rounded threshold still has some situations on each side.
// An emotion needs many, or the rule would only seem to depend on it.
func (p *proposer) divides(among situations, input int, threshold string, isAbove bool) bool {
	least := 0.02
	if input >= len(p.words.Senses) {
		least = 0.15
	}
	limit, _ := strconv.ParseFloat(threshold, 64) // roundNumber wrote it
	holding := 0
	for _, inputs := range among {
		if isAbove && inputs[input] > limit || !isAbove && inputs[input] < limit {
			holding++
		}
	}
	return float64(min(holding, len(among)-holding)) >= least*float64(len(among))
}

// listOf returns the rules of the list that holds one, and then the list's "else".
func (p *proposer) listOf(rule *outline.Node) (list []*outline.Node) {
	head := rule
	for _, earlier := range slices.Backward(p.rules) {
		if earlier.Else == head {
			head = earlier
		}
	}
	for ; head.IsCondition(); head = head.Else {
		list = append(list, head)
	}
	return append(list, head)
}
