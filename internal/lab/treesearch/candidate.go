package treesearch

import (
	"slices"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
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
	// Variety is for the caller to fill in, when it checks the candidate.
	Variety float64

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
	t.Outcomes.Add(trial, r)
	t.Fitness.Add(pointsOf(r))
}

// WinRate is the player's.
func (t Tally) WinRate() float64 { return float64(t.Wins()) / float64(max(1, t.Episodes())) }

func pointsOf(r *eval.Result) (points float64, lives int) {
	for slot, life := range r.Lives {
		if life.Reached {
			points += r.NPCs[slot].Score.Points
			lives++
		}
	}
	return points, lives
}

// Touches reports whether any of the candidate's edits is to a tree.
func (c *Candidate) Touches(tree int) bool {
	return slices.ContainsFunc(c.Edits, func(e Edit) bool { return e.Tree == tree })
}

// Size counts the nodes of the player's tree, and the clauses of its conditions.
func (c *Candidate) Size() (nodes, clauses int) { return c.nodes, c.clauses }

func (c *Candidate) addSize(o *outline.Outline, words dtree.Vocabulary) {
	names := inputNames(words)
	o.Walk(func(place **outline.Node) {
		c.nodes++
		if n := *place; n.IsCondition() {
			c.clauses += len(clausesOf(n.Text, names).parts)
		}
	})
}

// build makes the candidate of some edits. It returns nil if they do not fit together, or give no valid tree.
func (s *search) build(edits []Edit) *Candidate {
	c := &Candidate{Edits: edits, Outlines: slices.Clone(s.originals)}
	change := config.Change{Trees: map[string]string{}}
	for tree, file := range s.Trees {
		if !c.Touches(tree) && !s.editsPlayer() {
			continue
		}
		c.Outlines[tree] = s.originals[tree].Clone()
		for _, e := range edits {
			if e.Tree == tree && !e.apply(c.Outlines[tree]) {
				return nil
			}
		}
		if s.editsPlayer() {
			c.addSize(c.Outlines[tree], file.Words)
			change.PlayerTree = c.Outlines[tree].Text(config.PlayerTreeFile)
		} else {
			change.Trees[s.Opponents[0].Classes[file.Classes[0]].Name] = c.Outlines[tree].Text(file.Name)
		}
	}
	for _, opponent := range s.Opponents {
		variant, err := opponent.With(change)
		if err != nil {
			return nil
		}
		c.Variants = append(c.Variants, variant)
	}
	return c
}

func (s *search) compiled(c *Candidate, tree int) *dtree.Tree {
	if s.editsPlayer() {
		return c.Variants[0].PlayerTree
	}
	return c.Variants[0].Classes[s.Trees[tree].Classes[0]].Tree
}

// addsWarning reports whether the edits leave a dead branch or an unused subtree, of which genie check would then warn.
func (s *search) addsWarning(c *Candidate) bool {
	for tree := range s.Trees {
		if len(s.compiled(c, tree).Warnings()) > len(s.compiled(s.start, tree).Warnings()) {
			return true
		}
	}
	return false
}
