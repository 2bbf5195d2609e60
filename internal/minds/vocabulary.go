package minds

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Vocabulary is what a mind's file may mention.
type Vocabulary struct {
	Genes                   []string
	Senses, Actions, Places []arenas.Entry
	Events                  []arenas.Entry
	FeelingSenses           int    // how many of the senses, the last, are feelings and not the arena's
	Clock                   string // the sense that gives the hour, if any
	Hint                    string // follows an error about an unknown name
}

// Find returns the position among names of one that a file gives.
func (v Vocabulary) Find(at input.Place, kind, name string, names []string) (int, error) {
	if index := input.Index(names, name); index >= 0 {
		return index, nil
	}
	return 0, at.Errorf("%s", formula.Unknown(kind, name, names, v.Hint))
}

// Decision reads the name of an action, and of a place for it unless that is nil.
func (v Vocabulary) Decision(action, place *document.Node) (d arenas.Decision, err error) {
	if d.Action, err = v.Find(action.Place, "action", action.Text, arenas.Names(v.Actions)); err != nil || place == nil {
		return d, err
	}
	index, err := v.Find(place.Place, "place", place.Text, arenas.Names(v.Places))
	if own := v.Actions[d.Action]; err == nil && own.Place != "" && own.Place != v.Places[index].Name {
		err = place.Place.Errorf("%s can be done only at the place %s", own.Name, own.Place)
	}
	d.Place = index + 1
	return d, err
}

// ForTree returns what a tree may mention.
func (v Vocabulary) ForTree() dtree.Vocabulary {
	tree := dtree.Vocabulary{Emotions: v.Genes, Actions: arenas.Names(v.Actions), Hint: v.Hint}
	for _, entry := range v.Senses {
		sense := dtree.Sense{Name: entry.Name}
		if entry.Range != nil {
			sense.Min, sense.Max = entry.Range.Min, entry.Range.Max
		}
		tree.Senses = append(tree.Senses, sense)
	}
	return tree
}

// IsConstant reports whether a condition has one answer over the whole ranges of the senses and genes.
func (v Vocabulary) IsConstant(condition string) bool {
	words := v.ForTree()
	words.Actions = []string{"a", "b"}
	tree, err := dtree.Parse("fact.json", []byte(`{"if": `+document.QuoteJSON(condition)+`, "then": "a", "else": "b"}`), words)
	return err == nil && len(tree.Warnings()) > 0
}
