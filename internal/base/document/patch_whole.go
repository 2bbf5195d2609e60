package document

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// maxFlowWidth is the longest line on which a new or changed map is written in braces.
const maxFlowWidth = 150

// PatchWhole returns a file's text changed to hold the wanted map. Every comment stays, and so do
// the lines of the values that do not differ, even under a key that has been renamed or moved.
func PatchWhole(name, text string, want *Node) (string, error) {
	root, err := Parse(name, []byte(text))
	if err != nil || Same(root, want) {
		return text, err
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	switch {
	case strings.EqualFold(filepath.Ext(name), ".json"):
		lines = []string{want.JSON()}
	case isBlock(root, lines):
		first, end := root.Children[0].KeyPlace.Line-1, endOf(root.Children[len(root.Children)-1], lines)
		lines = slices.Concat(lines[:first], changedBlock(lines, first, root, want), lines[end:])
	default:
		lines = commentsIn(lines)
		for _, entry := range want.Children {
			lines = append(lines, entryLines("", entry, maxFlowWidth)...)
		}
	}
	patched := strings.Join(lines, "\n") + "\n"
	if got, err := Parse(name, []byte(patched)); err != nil || !Same(got, want) {
		return "", input.Place{File: name}.Errorf("it is written in a way that cannot be changed safely, perhaps with an anchor; undo this, and change it as text")
	}
	return patched, nil
}

// changedBlock rewrites the entries of a block, whose lines begin at first.
func changedBlock(lines []string, first int, block, want *Node) (written []string) {
	successors := pairEntries(block, want)
	above, predecessors := map[*Node][]string{}, map[*Node]*Node{}
	var leftover []string // the comments of entries that go
	for _, entry := range block.Children {
		start, end := entry.KeyPlace.Line-1, endOf(entry, lines)
		first = min(first, start)
		if successor := successors[entry]; successor != nil {
			predecessors[successor], above[successor] = entry, slices.Concat(leftover, lines[first:start])
			leftover = nil
		} else {
			leftover = append(leftover, commentsIn(lines[first:end])...)
		}
		first = end
	}
	indent := strings.Repeat(" ", block.Children[0].KeyPlace.Column-1)
	for _, entry := range want.Children {
		if old := predecessors[entry]; old != nil {
			written = append(append(written, above[entry]...), changedEntry(lines, indent, old, entry)...)
		} else {
			written = append(written, entryLines(indent, entry, maxFlowWidth)...)
		}
	}
	return append(written, leftover...)
}

// pairEntries maps each old entry to its new version. It matches by key first. An entry
// whose key has gone counts as renamed to a new key with the same value or, failing that, in
// the same position.
func pairEntries(block, want *Node) map[*Node]*Node {
	successors, free := map[*Node]*Node{}, slices.Clone(want.Children)
	for _, matches := range []func(position int, old, entry *Node) bool{
		func(_ int, old, entry *Node) bool { return old.Key == entry.Key },
		func(_ int, old, entry *Node) bool { return Same(old, entry) },
		func(position int, _, entry *Node) bool {
			return position < len(want.Children) && want.Children[position] == entry
		},
	} {
		for position, old := range block.Children {
			if successors[old] != nil {
				continue
			}
			if i := slices.IndexFunc(free, func(entry *Node) bool { return matches(position, old, entry) }); i >= 0 {
				successors[old] = free[i]
				free = slices.Delete(free, i, i+1)
			}
		}
	}
	return successors
}

// changedEntry rewrites one entry, reusing as many of its old lines as it can.
func changedEntry(lines []string, indent string, old, want *Node) []string {
	first, end := old.KeyPlace.Line-1, endOf(old, lines)
	head, body := lines[first], lines[first+1:end]
	keepsHead := old.Key == want.Key
	if rest, isPlain := strings.CutPrefix(head, indent+old.Key+":"); isPlain && !keepsHead {
		head, keepsHead = indent+Quote(want.Key)+":"+rest, true
	}
	starts, hasParts := itemStarts(body), keepsHead && want.Kind == old.Kind && len(want.Children) > 0
	switch {
	case keepsHead && Same(old, want):
		return append([]string{head}, body...)
	case hasParts && isBlock(old, lines):
		return append([]string{head}, changedBlock(lines, first+1, old, want)...)
	case hasParts && old.Kind == List && len(starts) > 0 && len(starts) == len(old.Children):
		return append([]string{head}, patchItems(body, starts, old.Children, want.Children)...)
	}
	written := entryLines(indent, want, maxFlowWidth)
	_, comment := SplitComment(head)
	written[0] += comment
	return append(commentsIn(body), written...)
}
