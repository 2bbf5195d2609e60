// Package treeview draws a decision tree, as SVG and as Graphviz DOT. The SVG uses an
// indented-list layout, with a panel for each subtree, packed greedily into two columns.
package treeview

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// The sides of a condition, in the order of [behaviour.Tree.Taken].
const (
	yes = iota
	no
)

// A branch is one way out of a condition.
type branch struct {
	label   string
	share   float64 // of all the tree's decisions
	untaken bool
}

func branchOf(tree behaviour.Tree, node, side int) branch {
	b := branch{label: [...]string{yes: "yes", no: "no"}[side]}
	if tree.Decisions() == 0 {
		return b
	}
	count := tree.Taken[node][side]
	b.share, b.untaken = float64(count)/float64(tree.Decisions()), count == 0
	switch {
	case b.untaken:
		b.label += ": never"
	case b.share < 0.001:
		b.label += " <0.1%"
	case b.share > 0.999 && b.share < 1:
		b.label += " >99.9%"
	case b.share < 0.0995 || b.share > 0.99 && b.share < 1:
		b.label += " " + output.Percent(b.share, 1)
	default:
		b.label += " " + output.Percent(b.share, 0)
	}
	return b
}

func (b branch) thickness() float64 { return 1.2 + float64(5*b.share) }

// Caption says what the figures on a tree's branches are, if it has any.
func Caption(tree behaviour.Tree) string {
	untaken, branches := tree.Untaken()
	switch {
	case branches == 0:
		return ""
	case tree.Decisions() == 0:
		return "It made no decision in these episodes."
	case untaken == 0:
		return fmt.Sprintf("Shares of %s decisions. Every branch was taken.", withCommas(tree.Decisions()))
	}
	return fmt.Sprintf("Shares of %s decisions. Never taken: %d of %d branches.", withCommas(tree.Decisions()), untaken, branches)
}

func withCommas(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}

// textWidth is a text's width in letters of a monospaced font. A script that such fonts
// lack is drawn in a fallback font, so each of its letters counts as two.
func textWidth(text string) (width int) {
	const firstWide = 0x530 // after Latin, Greek and Cyrillic
	for _, letter := range text {
		width++
		if letter >= firstWide {
			width++
		}
	}
	return width
}

// wrap breaks a text into lines greedily: at spaces, and within a word that is longer than a line.
func wrap(text string, width int) []string {
	lines := []string{""}
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff }) {
		if last := &lines[len(lines)-1]; *last != "" && (textWidth(*last)+1+textWidth(word) <= width || textWidth(word) > width && textWidth(*last) < width/2) {
			*last += " "
		} else if *last != "" {
			lines = append(lines, "")
		}
		for _, letter := range word {
			if textWidth(lines[len(lines)-1]+string(letter)) > width {
				lines = append(lines, "")
			}
			lines[len(lines)-1] += string(letter)
		}
	}
	return lines
}
