package behaviour

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A TreeBranch is a branch, with the places in a tree at which it is counted.
type TreeBranch struct {
	result.Branch
	Action string // empty if it leads to further conditions
	Exits  []Exit
	lines  []int
}

// An Exit is one side of a condition, which is given by its position among a tree's nodes.
type Exit struct {
	Node int
	Side int // 0 for "then", and 1 for "else"
}

// BranchesOf lists a tree's branches. Each is known by its own condition and action alone, and not by the path
// to it, so that it keeps its ID when another rule is edited, or when its subtree is moved, named or copied.
func BranchesOf(file string, tree *dtree.Tree, words dtree.Vocabulary) []TreeBranch {
	inputs := InputNames(words)
	var branches []TreeBranch
	positions, nodes := map[string]int{}, tree.Nodes()
	for i, node := range nodes {
		if node.Condition == "" {
			continue
		}
		meanings := meaningsOf(node.Condition, inputs)
		for side, target := range []dtree.Node{nodes[node.Then], nodes[node.Else]} {
			b, line := TreeBranch{Action: target.Action}, target.Line
			switch {
			case target.Action != "":
				b.ID, b.Name = meanings[side]+"."+target.Action, target.Action
			case side == 0:
				b.ID, b.Opposite, b.Name, line = meanings[0], meanings[1], cmp.Or(target.Subtree, "then"), node.Line
			default: // it only passes on to the next rule
				continue
			}
			if _, isKnown := positions[b.ID]; !isKnown {
				positions[b.ID] = len(branches)
				branches = append(branches, b)
			}
			known := &branches[positions[b.ID]]
			known.Exits, known.lines = append(known.Exits, Exit{i, side}), append(known.lines, line)
		}
	}
	for i, b := range branches {
		var lines []string
		for _, line := range slices.Compact(slices.Sorted(slices.Values(b.lines))) {
			lines = append(lines, strconv.Itoa(line))
		}
		branches[i].Name = fmt.Sprintf("%s:%s (%s)", file, strings.Join(lines, ","), b.Name)
	}
	return branches
}

// meaningsOf hashes a condition and its negation.
func meaningsOf(condition string, inputs []string) (hashes [2]string) {
	meanings := [2]string{condition, "not " + condition}
	// It parsed as a part of its tree. Should it not do so here, its text still tells it from the others.
	if parsed, err := formula.Parse(condition, input.Place{}, inputs, ""); err == nil {
		meanings = [2]string{parsed.Meaning(true), parsed.Meaning(false)}
	}
	for side, meaning := range meanings {
		sum := sha256.Sum256([]byte(meaning))
		hashes[side] = fmt.Sprintf("%x", sum[:4])
	}
	return hashes
}

// actionOf returns the action in the ID of a branch, or "" if it leads to further conditions.
func actionOf(id string) string {
	_, action, _ := strings.Cut(id, ".")
	return action
}

// A BranchEdit says what was done to a branch. Files hold these words.
type BranchEdit string

// The edits.
const (
	Added   BranchEdit = "added"
	Removed BranchEdit = "removed"
	Edited  BranchEdit = "edited" // its condition
)

// A ratePair is one thing, as two sets of episodes measured it.
type ratePair struct {
	before, after Rate
	edit          BranchEdit
}

// pairRates matches rates by their IDs. Of the branches that are left, those of one class and action
// are matched in order, as edits of a condition. The rest were removed or added.
func pairRates(before, after []Rate) (pairs []ratePair) {
	before, after = withoutNegated(before, after), withoutNegated(after, before)
	match := func(isMatch func(old, now Rate) bool, found func(old, now Rate)) {
		var left []Rate
		for _, old := range before {
			i := slices.IndexFunc(after, func(now Rate) bool { return now.Class == old.Class && now.Kind == old.Kind && isMatch(old, now) })
			if i < 0 {
				left = append(left, old)
				continue
			}
			found(old, after[i])
			after = slices.Delete(after, i, i+1)
		}
		before = left
	}
	match(func(old, now Rate) bool { return old.ID == now.ID }, func(old, now Rate) {
		if old.Kind != BranchRate || actionOf(old.ID) != "" { // the branches below it tell the rest
			pairs = append(pairs, ratePair{before: old, after: now})
		}
	})
	match(func(old, now Rate) bool { return old.Kind == BranchRate && actionOf(old.ID) == actionOf(now.ID) }, func(old, now Rate) {
		pairs = append(pairs, ratePair{old, now, Edited})
	})
	for _, old := range before {
		if old.Kind == BranchRate {
			pairs = append(pairs, ratePair{old, old.never(), Removed})
		}
	}
	for _, now := range after {
		if now.Kind == BranchRate {
			pairs = append(pairs, ratePair{now.never(), now, Added})
		}
	}
	return pairs
}

// withoutNegated leaves out each branch to further conditions that the other tree has as an "else",
// because its condition is negated there and its sides are swapped. That is no edit.
func withoutNegated(rates, others []Rate) []Rate {
	return slices.DeleteFunc(slices.Clone(rates), func(r Rate) bool {
		has := func(isIt func(Rate) bool) bool {
			return slices.ContainsFunc(others, func(other Rate) bool { return other.Class == r.Class && isIt(other) })
		}
		if r.Opposite == "" || has(func(other Rate) bool { return other.ID == r.ID }) {
			return false
		}
		// If the other has an action on this side, the branch was indeed replaced.
		return has(func(other Rate) bool { return strings.HasPrefix(other.ID, r.Opposite) }) &&
			!has(func(other Rate) bool { return strings.HasPrefix(other.ID, r.ID) })
	})
}

// InputNames lists what a tree's conditions may read: its senses, and then its emotions.
func InputNames(words dtree.Vocabulary) (names []string) {
	for _, sense := range words.Senses {
		names = append(names, sense.Name)
	}
	return append(names, words.Emotions...)
}
