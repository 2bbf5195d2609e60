package planning

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

func (r *reader) readFacts(file *document.Node) {
	for _, entry := range r.Entries(file.Get("facts")) {
		r.declare(label{entry.Key, entry.KeyPlace}, r.condition(entry))
		if r.words.IsConstant(entry.Text) {
			r.warnings = append(r.warnings, entry.Place.Sprintf("no sense within its range changes the fact %s, so what waits for it to change never goes ahead", entry.Key))
		}
	}
	for _, item := range file.Get("deeds").Items() {
		if r.isName(item) {
			r.deeds |= r.declare(label{item.Text, item.Place}, nil)
		}
	}
}

func (r *reader) declare(name label, test *formula.Expr) (bit uint64) {
	switch folded := input.Fold(name.name); {
	case !input.IsWord(folded) || strings.Contains(name.name, " ") || slices.Contains(formula.Keywords, folded):
		r.OK(name.at.Errorf("%s cannot name a fact; use one word of letters, digits and _", input.Quote(name.name)))
	case input.Index(arenas.Names(r.words.Senses), folded) >= 0:
		r.OK(name.at.Errorf("%s is a sense, which already stands as a fact; choose another name", name.name))
	case input.Index(r.factNames(), folded) >= 0:
		r.OK(name.at.Errorf("the fact %s is defined twice", name.name))
	}
	return r.add(fact{name, test})
}

func (r *reader) add(f fact) (bit uint64) {
	if len(r.facts) == MaxFacts {
		r.OK(f.at.Errorf("more facts than the limit of %d, which counts deeds and the senses that stand as facts", MaxFacts))
		return 0
	}
	r.facts = append(r.facts, f)
	return 1 << (len(r.facts) - 1)
}

func (r *reader) factNames() (names []string) {
	for _, f := range r.facts {
		names = append(names, f.name)
	}
	return names
}

// factSet reads one fact or a list of them, each of which may follow "not".
func (r *reader) factSet(node *document.Node) (c factSet) {
	for _, item := range node.Items() {
		if !r.isName(item) {
			break
		}
		switch words := strings.Fields(item.Text); {
		case len(words) == 1:
			c.yes |= r.find(words[0], item.Place)
		case len(words) == 2 && input.Fold(words[0]) == "not":
			c.no |= r.find(words[1], item.Place)
		default:
			r.OK(item.Place.Errorf("%s is not a fact; define a condition under facts, and list several as [a, not b]", input.Quote(item.Text)))
		}
		if !c.isPossible() {
			r.OK(item.Place.Errorf("%s contradicts an earlier item of this list", input.Quote(item.Text)))
		}
	}
	return c
}

// find makes a fact of a sense when it is first mentioned: that it is not 0.
func (r *reader) find(name string, at input.Place) (bit uint64) {
	names := slices.Concat(r.factNames(), arenas.Names(r.words.Senses))
	index, err := r.words.Find(at, "fact", name, names)
	switch {
	case !r.OK(err):
		return 0
	case index < len(r.facts):
		return 1 << index
	}
	isSet := &formula.Expr{
		Op: formula.Compare, Accepts: formula.Less | formula.Greater,
		Left: &formula.Expr{Op: formula.Input, Input: index - len(r.facts)}, Right: &formula.Expr{},
	}
	return r.add(fact{label{names[index], at}, isSet})
}
