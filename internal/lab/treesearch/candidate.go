package treesearch

import (
	"slices"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// A Candidate is the search's trees after some edits.
type Candidate struct {
	Edits    []Edit
	Outlines []*outline.Outline   // one for each tree
	Variants []*config.Experiment // one for each opponent
	// Tallies hold the episodes of its latest race, against each opponent.
	Tallies []Tally

	trees  []*dtree.Tree // the outlines, compiled
	parent *Candidate
	latest Edit // the one that made it from its parent
	score  float64

	nodes, clauses int
}

// A Tally adds up some episodes.
type Tally struct {
	measure.Outcomes
	Fitness stats.Ratio // if scores are collected
}

func (t *Tally) add(trial *eval.Trial, r *eval.Result) {
	t.Add(trial, r)
	t.Fitness.Add(measure.TotalPoints(r))
}

// WinRate is the player's.
func (t Tally) WinRate() float64 { return float64(t.Wins()) / float64(max(1, t.Episodes())) }

// Touches reports whether any of the candidate's edits is to a tree.
func (c *Candidate) Touches(tree int) bool {
	return slices.ContainsFunc(c.Edits, func(e Edit) bool { return e.Tree == tree })
}

// Size counts the nodes of the player's tree, and the clauses of its conditions.
func (c *Candidate) Size() (nodes, clauses int) { return c.nodes, c.clauses }

func (c *Candidate) addSize(o *outline.Outline, words dtree.Vocabulary) {
	names := behaviour.InputNames(words)
	o.Walk(func(place **outline.Node) {
		c.nodes++
		if n := *place; n.IsCondition() {
			c.clauses += len(clausesOf(n.Text, names).parts)
		}
	})
}

// build makes the candidate of some edits, as yet without its variants. It returns nil if they do not fit together,
// give no valid tree, or leave a dead branch or an unused subtree, of which genie check would then warn.
func (s *search) build(edits []Edit) *Candidate {
	c := &Candidate{Edits: edits, Outlines: slices.Clone(s.start.Outlines), trees: slices.Clone(s.start.trees)}
	for tree, file := range s.Trees {
		if !c.Touches(tree) {
			continue
		}
		c.Outlines[tree] = c.Outlines[tree].Clone()
		for _, e := range edits {
			if e.Tree == tree && !e.apply(c.Outlines[tree]) {
				return nil
			}
		}
		var err error
		if c.trees[tree], err = compile(c.Outlines[tree], file.Words); err != nil || len(c.trees[tree].Warnings()) > len(s.start.trees[tree].Warnings()) {
			return nil
		}
	}
	return c
}

// compile goes by way of JSON, which is far quicker to read than YAML.
func compile(o *outline.Outline, words dtree.Vocabulary) (*dtree.Tree, error) {
	const name = "tree.json"
	return dtree.Parse(name, []byte(o.Text(name)), words)
}

// admit gives a candidate its variants, and reports whether the problem allows it.
func (s *search) admit(c *Candidate) bool { return s.addVariants(c) == nil && s.Allows(c, s.start) }

func (s *search) addVariants(c *Candidate) error {
	change := config.Change{Trees: map[string]string{}}
	for tree, file := range s.Trees {
		if s.editsPlayer() {
			c.addSize(c.Outlines[tree], file.Words)
			change.PlayerTree = c.Outlines[tree].Text(config.PlayerTreeFile)
		} else if c.Touches(tree) {
			change.Trees[s.Opponents[0].Classes[file.Classes[0]].Name] = c.Outlines[tree].Text(file.Name)
		}
	}
	for _, opponent := range s.Opponents {
		variant, err := opponent.With(change)
		if err != nil {
			return err
		}
		c.Variants = append(c.Variants, variant)
	}
	return nil
}

// readStart makes the candidate with no edits.
func (s *search) readStart() error {
	s.start = &Candidate{}
	for _, file := range s.Trees {
		text, err := input.Text(file.Name, file.Data)
		if err != nil {
			return err
		}
		original, err := outline.Read(file.Name, text)
		if err != nil {
			return err
		}
		tree, err := compile(original, file.Words)
		if err != nil {
			return err
		}
		s.start.Outlines, s.start.trees = append(s.start.Outlines, original), append(s.start.trees, tree)
	}
	return s.addVariants(s.start)
}
