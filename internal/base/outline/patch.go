package outline

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Patch returns a tree file changed to read as edited, which is an outline of that file with texts
// changed and rules added, removed or moved. Nodes are matched by ID. Every comment stays, and so do
// the lines that no edit touches, but for their indentation where a condition is nested deeper or less deep.
func Patch(name string, original []byte, edited *Outline) ([]byte, error) {
	text, err := input.Text(name, original)
	if err != nil {
		return nil, err
	}
	file, err := parseSource(name, strings.TrimSuffix(text, "\n")+"\n")
	if err != nil {
		return nil, err
	}
	if Same(file.outline, edited) {
		return original, nil
	}
	p := patcher{source: file, tree: file.outline.Clone()}
	if slices.EqualFunc(p.tree.Subtrees, edited.Subtrees, func(a, b Subtree) bool { return a.Name == b.Name }) {
		p.chain(path{subtree: -1}, edited.Root)
		for i, subtree := range edited.Subtrees {
			p.chain(path{subtree: i}, subtree.Root)
		}
	}
	if p.failed || !Same(p.outline, edited) {
		return nil, input.Place{File: name}.Errorf("this change cannot be written safely; make it in a text editor")
	}
	if !strings.HasSuffix(text, "\n") {
		p.text = strings.TrimSuffix(p.text, "\n")
	}
	return document.SavedLike(original, p.text), nil
}

// Same reports whether two outlines hold the same tree, however it is written.
func Same(a, b *Outline) bool {
	return sameNode(a.Root, b.Root) && slices.EqualFunc(a.Subtrees, b.Subtrees, func(x, y Subtree) bool {
		return x.Name == y.Name && sameNode(x.Root, y.Root)
	})
}

func sameText(a, b *Node) bool { return strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text) }

func sameNode(a, b *Node) bool {
	if !sameText(a, b) || a.IsCondition() != b.IsCondition() {
		return false
	}
	return !a.IsCondition() || sameNode(a.Then, b.Then) && sameNode(a.Else, b.Else)
}

// A path leads to the same place in any outline of a tree.
type path struct {
	subtree int    // -1 for the root
	turns   string // t for then, and e for else
}

func (at path) down(rules int) path { return path{at.subtree, at.turns + strings.Repeat("e", rules)} }
func (at path) then() path          { return path{at.subtree, at.turns + "t"} }

func (at path) in(o *Outline) **Node {
	place := &o.Root
	if at.subtree >= 0 {
		place = &o.Subtrees[at.subtree].Root
	}
	for _, turn := range at.turns {
		if turn == 't' {
			place = &(*place).Then
		} else {
			place = &(*place).Else
		}
	}
	return place
}

// chainOf returns a node's else-chain: its conditions, and the name that ends it.
func chainOf(n *Node) (rules []*Node, last *Node) {
	for ; n.IsCondition(); n = n.Else {
		rules = append(rules, n)
	}
	return rules, n
}

// commonRules pairs the rules of two chains that keep their order (a longest common subsequence).
// It returns, for each rule of a, its position in b or -1.
func commonRules(a, b []*Node, match func(x, y *Node) bool) []int {
	lengths := make([][]int, len(a)+1)
	lengths[len(a)] = make([]int, len(b)+1)
	for i := len(a) - 1; i >= 0; i-- {
		lengths[i] = make([]int, len(b)+1)
		for j := len(b) - 1; j >= 0; j-- {
			lengths[i][j] = max(lengths[i+1][j], lengths[i][j+1])
			if match(a[i], b[j]) {
				lengths[i][j] = 1 + lengths[i+1][j+1]
			}
		}
	}
	positions := slices.Repeat([]int{-1}, len(a))
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case match(a[i], b[j]):
			positions[i] = j
			i, j = i+1, j+1
		case lengths[i+1][j] >= lengths[i][j+1]:
			i++
		default:
			j++
		}
	}
	return positions
}

func sameID(a, b *Node) bool { return a.ID > 0 && a.ID == b.ID }

// chain edits the else-chain at a path, and all below it, until it reads as wanted.
func (p *patcher) chain(at path, wanted *Node) {
	old, _ := chainOf(*at.in(p.tree))
	rules, last := chainOf(wanted)
	positions := commonRules(old, rules, sameID)
	moved := map[int]rule{} // by new position
	for i, n := range slices.Backward(old) {
		if positions[i] >= 0 {
			continue
		}
		if j := slices.IndexFunc(rules, func(other *Node) bool { return sameID(n, other) }); j >= 0 {
			moved[j] = p.take(at.down(i))
		} else {
			p.drop(at.down(i))
		}
	}
	for i, n := range rules {
		if r, isMoved := moved[i]; isMoved {
			p.put(at.down(i), r)
		} else if !slices.Contains(positions, i) {
			_, name := chainOf(n.Then)
			p.put(at.down(i), rule{node: &Node{Text: n.Text, Then: &Node{Text: name.Text}}})
		}
		p.setText(at.down(i), n)
		p.chain(at.down(i).then(), n.Then)
	}
	p.setText(at.down(len(rules)), last)
}
