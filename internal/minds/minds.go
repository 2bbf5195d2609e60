// Package minds is what the lab needs of a decision maker besides a plain tree.
// Each kind is a subfolder that reads its own file into a [Design].
package minds

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/formula"
	"github.com/npc-emotion-lab/genie/internal/input"
)

// A Design is a mind's file, checked and compiled. It is safe to share.
type Design interface {
	NewMind() Mind
	// Genes lists those that it reads.
	Genes() []string
	Warnings() []string
}

// A Mind is one NPC's use of a design.
type Mind interface {
	arenas.Mind
	// Become gives it genes, in the vocabulary's order, for the lives that Reset then starts.
	Become(genes []float64)
	// Collapse drops what it is doing and all that it can work out again, as an
	// arena asks for a distant NPC. The next decision expands it.
	Collapse()
	// Feelings appends the emotions that move during a life, as they are now.
	Feelings(to []Feeling) []Feeling
}

// A Feeling is the level of an emotion that moves: from 0 to 1, or in a social mind from -1.
type Feeling struct {
	Name  string
	Level float64
}

// A Vocabulary is what a mind's file may mention.
type Vocabulary struct {
	Genes                   []string
	Senses, Actions, Places []arenas.Entry
	Events                  []arenas.Entry
	Felt                    int    // how many of the senses, the last, are feelings and not the arena's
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

// IsSettled reports whether a condition has one answer over the whole ranges of the senses and genes.
func (v Vocabulary) IsSettled(condition string) bool {
	words := v.ForTree()
	words.Actions = []string{"a", "b"}
	tree, err := dtree.Parse("fact.json", []byte(`{"if": `+document.QuoteJSON(condition)+`, "then": "a", "else": "b"}`), words)
	return err == nil && len(tree.Warnings()) > 0
}

// Signed turns a stored gene, from 0 to 1, into a trait from -1 to 1.
func Signed(gene float64) float64 { return float64(2*gene) - 1 }

// A Tree is a decision tree as a [Mind], for others to wrap.
type Tree struct {
	Walker *dtree.Mind
	genes  []float64
}

// Become keeps the slice.
func (t *Tree) Become(genes []float64) { t.genes = genes }

// Reset starts a life.
func (t *Tree) Reset(seed uint64) { t.Walker.Reset(t.genes, seed) }

// Notice does nothing: a tree has no memory.
func (t *Tree) Notice(arenas.Notice) {}

// Collapse has nothing to drop.
func (t *Tree) Collapse() {}

// Feelings adds none.
func (t *Tree) Feelings(to []Feeling) []Feeling { return to }

// Decide walks the tree.
func (t *Tree) Decide(situation *arenas.Situation) arenas.Decision {
	return arenas.Decision{Action: t.Walker.Decide(situation.Senses)}
}

// Explain gives the path.
func (t *Tree) Explain() (reasons []arenas.Reason) {
	for _, step := range t.Walker.Explain().Steps {
		reasons = append(reasons, arenas.Reason{Text: step.String(), Line: step.Line})
	}
	return reasons
}
