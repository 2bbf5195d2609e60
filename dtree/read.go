package dtree

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const (
	format        = 1
	maxConditions = 2000
	maxSubtrees   = 500
)

// A reader turns a document into nodes.
type reader struct {
	words    Vocabulary
	subtrees []*document.Node
	names    []string // of the subtrees
	built    []*node  // by subtree, once read
	open     []string // the subtrees being read, outermost first
}

// read returns the root, and a warning for each subtree that it does not reach.
func read(file *document.Node, words Vocabulary) (root *node, unused []string, err error) {
	if err := file.CheckFormat(format); err != nil {
		return nil, nil, err
	}
	if _, excess := countConditions(file, 0); excess != nil {
		return nil, nil, excess.Place.Errorf("more conditions than the limit of %d", maxConditions)
	}
	r := reader{words: words}
	if err := r.declare(file.Get("subtrees")); err != nil {
		return nil, nil, err
	}
	if root, err = r.node(file, "subtrees", "format"); err != nil {
		return nil, nil, err
	}
	for i, reached := range slices.Clone(r.built) {
		if reached == nil {
			at := r.subtrees[i].KeyPlace
			unused = append(unused, at.Sprintf("the tree never uses the subtree %q", r.names[i]))
			if _, err := r.subtree(i, at); err != nil {
				return nil, nil, err
			}
		}
	}
	return root, unused, nil
}

// countConditions stops at the first one past the limit, so that none of a refused tree is parsed.
func countConditions(source *document.Node, before int) (count int, excess *document.Node) {
	count = before
	if condition := source.Get("if"); condition != nil {
		count++
		if count > maxConditions {
			return count, condition
		}
	}
	for _, child := range source.Children {
		count, excess = countConditions(child, count)
		if excess != nil {
			break
		}
	}
	return count, excess
}

// declare notes the names of the subtrees, so that a branch may use one that is defined later.
func (r *reader) declare(subtrees *document.Node) (err error) {
	if r.subtrees, err = subtrees.Entries(); err != nil {
		return err
	}
	if len(r.subtrees) > maxSubtrees {
		return subtrees.KeyPlace.Errorf("more subtrees than the limit of %d", maxSubtrees)
	}
	for _, subtree := range r.subtrees {
		if input.Index(r.words.Actions, subtree.Key) >= 0 {
			return subtree.KeyPlace.Errorf("the subtree %q has the name of an action; rename it", subtree.Key)
		}
		r.names = append(r.names, subtree.Key)
	}
	r.built = make([]*node, len(r.subtrees))
	return nil
}

func (r *reader) node(source *document.Node, otherKeys ...string) (*node, error) {
	switch source.Kind {
	case document.Scalar:
		return r.named(source)
	case document.List:
		return r.firstMatch(source)
	case document.Empty:
		return nil, source.Expected("an action, a subtree or if / then / else")
	}
	if err := source.Only(append([]string{"if", "then", "else", "first"}, otherKeys...)...); err != nil {
		return nil, err
	}
	if list := source.Get("first"); list != nil {
		if source.Get("if") != nil || source.Get("then") != nil || source.Get("else") != nil {
			return nil, list.KeyPlace.Errorf(`"first" cannot stand beside if / then / else; make them items of its list`)
		}
		if list.Kind != document.List {
			return nil, list.Expected("a list of if / then pairs")
		}
		return r.firstMatch(list)
	}
	branch, err := r.ifThen(source)
	if err != nil {
		return nil, err
	}
	if source.Get("else") == nil {
		return nil, source.Get("if").KeyPlace.Errorf(`this "if" has no "else"; every decision needs both branches`)
	}
	branch.otherwise, err = r.node(source.Get("else"))
	return branch, err
}

// ifThen reads a condition and its first branch.
func (r *reader) ifThen(source *document.Node) (*node, error) {
	condition, then := source.Get("if"), source.Get("then")
	switch {
	case condition == nil:
		return nil, source.Place.Errorf(`a decision needs an "if", or a "first" list`)
	case then == nil:
		return nil, condition.KeyPlace.Errorf(`this "if" has no "then"`)
	case condition.Kind != document.Scalar:
		return nil, condition.Expected("a condition, such as health < afraid")
	}
	parsed, err := formula.Parse(condition.Text, condition.Place, r.words.inputs(), r.words.Hint)
	if err != nil {
		return nil, err
	}
	branch := &node{condition: parsed, place: condition.Place}
	branch.then, err = r.node(then)
	return branch, err
}

// firstMatch chains a list so that each item is the "else" of the one before.
func (r *reader) firstMatch(list *document.Node) (*node, error) {
	var root *node
	next := &root
	for i, item := range list.Children {
		if err := item.Only("if", "then", "else"); err != nil && item.Kind == document.Map {
			return nil, err
		}
		if item.Get("if") != nil && item.Get("else") == nil {
			branch, err := r.ifThen(item)
			if err != nil {
				return nil, err
			}
			*next, next = branch, &branch.otherwise
			continue
		}
		if len(item.Children) == 1 && item.Get("else") != nil {
			item = item.Get("else")
		}
		last, err := r.node(item)
		if err == nil && i+1 < len(list.Children) {
			err = list.Children[i+1].Place.Errorf("this item can never run: the one before it always decides")
		}
		*next = last
		return root, err
	}
	return nil, list.Place.Errorf(`this list has no "else"; end it with "- else: ACTION" for when nothing matches`)
}

// named reads the name of an action or of a subtree.
func (r *reader) named(source *document.Node) (*node, error) {
	if action := input.Index(r.words.Actions, source.Text); action >= 0 {
		return &node{action: action, place: source.Place}, nil
	}
	if subtree := input.Index(r.names, source.Text); subtree >= 0 {
		return r.subtree(subtree, source.Place)
	}
	return nil, source.Place.Errorf("%s", formula.Unknown("action", source.Text, slices.Concat(r.words.Actions, r.names), r.words.Hint))
}

// subtree reads a named subtree once, and refuses one that contains itself.
func (r *reader) subtree(index int, usedAt input.Place) (_ *node, err error) {
	name := r.names[index]
	if start := slices.Index(r.open, name); start >= 0 {
		return nil, usedAt.Errorf("the subtree %q contains itself: %s > %s", name, strings.Join(r.open[start:], " > "), name)
	}
	if r.built[index] == nil {
		r.open = append(r.open, name)
		r.built[index], err = r.node(r.subtrees[index])
		r.open = r.open[:len(r.open)-1]
		if err == nil && r.built[index].subtree == "" { // a second name for a subtree does not rename it
			r.built[index].subtree = name
		}
	}
	return r.built[index], err
}
