package experiments

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Tree returns the tree of one of the plan's classes, or nil for any other name
// and for a class that has another kind of mind, or none.
func (e *Experiment) Tree(class string) *dtree.Tree {
	if i := slices.Index(e.classNames(), class); i >= 0 {
		return e.classes[i].tree
	}
	return nil
}

func (r *referee) Branches(ctx context.Context, matches []backstage.Match) ([][][2]int, error) {
	if slices.ContainsFunc(matches, func(m backstage.Match) bool { return m.Watch }) {
		return nil, input.Errorf("branches cannot be counted in a match that is watched")
	}
	return r.crew.countBranches(len(matches), func() error { return r.Play(ctx, matches) })
}

// countBranches gives each worker counts of its own. Their sum is the same whoever played what.
func (c *crew) countBranches(episodes int, play func() error) ([][][2]int, error) {
	var byWorker [][][][2]int
	for index := range min(len(c.workers), episodes) {
		w, err := c.worker(index)
		if err != nil {
			return nil, err
		}
		defer w.unwatch()
		own := c.noBranchesTaken()
		byWorker = append(byWorker, own)
		w.checkpoint = func() func() {
			kept := cloneRows(own)
			return func() {
				for class := range own {
					copy(own[class], kept[class])
				}
			}
		}
		for place, class := range c.stage.Roster {
			mind, taken := w.minds[place], own[class]
			if mind.tree == nil {
				continue
			}
			count := func(node int, holds bool) {
				if holds {
					taken[node][0]++
				} else {
					taken[node][1]++
				}
			}
			mind.observe = func(*arenas.Situation, int) { mind.tree.Retrace(count) }
		}
	}
	if err := play(); err != nil {
		return nil, err
	}
	total := c.noBranchesTaken()
	for _, own := range byWorker {
		for class, taken := range own {
			for node, counts := range taken {
				total[class][node][0] += counts[0]
				total[class][node][1] += counts[1]
			}
		}
	}
	return total, nil
}

func (e *Experiment) noBranchesTaken() [][][2]int {
	taken := make([][][2]int, len(e.classes))
	for i, c := range e.classes {
		if c.tree != nil {
			taken[i] = make([][2]int, len(c.tree.Nodes()))
		}
	}
	return taken
}
