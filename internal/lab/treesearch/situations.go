package treesearch

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// situations are a sample of the inputs that one tree met in play: its senses, and then its emotions.
// They say where a threshold would divide anything, and show without playing that an edit changes nothing.
type situations [][]float64

// sample plays a candidate against each opponent. It keeps situations for each tree, and the episodes that were failures.
func (s *search) sample(ctx context.Context, c *Candidate, episodes int, seeds eval.SeedSequence) error {
	const wanted = 3000 // for each tree
	samples := make([]situations, len(s.Trees))
	s.samples, s.failures = samples, nil
	treeOf := map[int]int{}
	for tree, file := range s.Trees {
		for _, class := range file.Classes {
			treeOf[class] = tree
		}
	}
	collect := eval.FeltSenses
	if s.editsPlayer() {
		collect = eval.PlayerSituations
	}
	for _, variant := range c.Variants {
		each := max(1, episodes/len(c.Variants))
		trials := eval.NewSampler(variant, s.Genomes, seeds).Take(each).Adjust(func(_ int, t *eval.Trial) {
			t.Variant, t.Collect, t.Situations = variant, collect, wanted*len(s.Trees)/episodes
		})
		s.played += each
		err := s.Evaluator.Play(ctx, trials, func(t *eval.Trial, r *eval.Result) {
			if s.IsFailure != nil && s.IsFailure(r) {
				failure := t.Clone()
				failure.Collect, failure.Situations = s.Collect, 0
				s.failures = append(s.failures, failure)
			}
			for _, situation := range r.Situations {
				if situation.Slot == eval.PlayerSlot {
					samples[0] = append(samples[0], situation.Senses)
				} else if tree, isEdited := treeOf[variant.Stage.Roster[situation.Slot]]; isEdited {
					absent := make([]float64, len(variant.Absent))
					samples[tree] = append(samples[tree], slices.Concat(situation.Senses, t.Genomes[situation.Slot], absent))
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// decide puts each situation to a tree. All trees get the same random numbers.
func (all situations) decide(tree *dtree.Tree, words dtree.Vocabulary, take func(situation, action int, mind *dtree.Mind)) {
	senses := len(words.Senses)
	mind := tree.NewMind(make([]float64, len(words.Emotions)), 0)
	for i, inputs := range all {
		mind.SetEmotions(inputs[senses:])
		take(i, mind.Decide(inputs[:senses]), mind)
	}
}

// choices returns a tree's action in each situation.
func (all situations) choices(tree *dtree.Tree, words dtree.Vocabulary) []int {
	choices := make([]int, len(all))
	all.decide(tree, words, func(i, action int, _ *dtree.Mind) { choices[i] = action })
	return choices
}

// arrivals lists, by the ID of each node of an outline, the situations that reach it.
func (all situations) arrivals(o *outline.Outline, tree *dtree.Tree, words dtree.Vocabulary) map[int]situations {
	arrivals := map[int]situations{}
	all.decide(tree, words, func(i, _ int, mind *dtree.Mind) {
		// The compiled tree has no node for the name of a subtree, so those are passed on the way.
		arrive := func(n *outline.Node) *outline.Node {
			for {
				arrivals[n.ID] = append(arrivals[n.ID], all[i])
				subtree := subtreeNamed(o, n)
				if subtree == nil {
					return n
				}
				n = subtree
			}
		}
		at := arrive(o.Root)
		mind.Retrace(func(_ int, holds bool) {
			if holds {
				at = arrive(at.Then)
			} else {
				at = arrive(at.Else)
			}
		})
	})
	return arrivals
}

// subtreeNamed returns the root of the subtree that a node names, or nil.
func subtreeNamed(o *outline.Outline, n *outline.Node) *outline.Node {
	if n.IsCondition() {
		return nil
	}
	for _, subtree := range o.Subtrees {
		if input.Fold(subtree.Name) == input.Fold(n.Text) {
			return subtree.Root
		}
	}
	return nil
}
