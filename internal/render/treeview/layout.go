package treeview

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// A tree is laid out like the list that it is read as: conditions run down the
// left, "no" leads down, and "yes" leads to an outcome on the right or to an
// indented list. So its width is fixed, and its text never shrinks. Lengths are in pixels.
const (
	panelWidth   = 568
	padding      = 12
	conditionEnd = 330 // the right edge of every condition
	outcomeStart = 412
	indent       = 22
	maxDepth     = 5  // a list indented further goes on a panel of its own
	stem         = 10 // from a box's left edge to the line that leaves it
	rowGap       = 22
	lineHeight   = 16
	boxPadding   = 6
	cellWidth    = 7.3 // of a 12 px monospaced letter, rounded up
)

type boxKind string

const (
	conditionBox boxKind = "condition"
	actionBox    boxKind = "action"
	linkBox      boxKind = "link" // to another panel
)

type box struct {
	kind                boxKind
	x, y, width, height int
	lines               []string
	reachedBy           branch
	target              int // the node that a link leads to
}

type point struct{ x, y int }

type arrow struct {
	branch
	points []point
	label  point
}

// A panel holds the main tree, a named subtree, or a part that was nested too deeply.
type panel struct {
	root   int
	name   string
	title  []string
	boxes  []box
	arrows []arrow
	height int
	corner point // on the page
}

type layout struct {
	behaviour.Tree
	panels []*panel
	parts  int
}

func layOut(tree behaviour.Tree) []*panel {
	l := &layout{Tree: tree}
	l.panelAt(0)
	for i := 0; i < len(l.panels); i++ { // filling one may add others
		p := l.panels[i]
		p.title = wrap(p.name, lettersIn(panelWidth-2*padding))
		p.height = padding + lineHeight*len(p.title) + padding
		if tree.Nodes[p.root].Condition == "" {
			p.add(newBox(actionBox, tree.Nodes[p.root].Action, padding, p.height, conditionEnd))
		} else {
			l.placeList(p, p.root, 0, branch{untaken: tree.Decisions() > 0 && tree.Taken[p.root] == [2]int{}})
		}
		p.height += padding
	}
	return l.panels
}

func (l *layout) panelAt(root int) *panel {
	if i := slices.IndexFunc(l.panels, func(p *panel) bool { return p.root == root }); i >= 0 {
		return l.panels[i]
	}
	p := &panel{root: root, name: l.Nodes[root].Subtree}
	switch {
	case p.name != "":
	case root == 0:
		p.name = "start"
	default:
		l.parts++
		p.name = "(part " + strconv.Itoa(l.parts+1) + ")"
	}
	l.panels = append(l.panels, p)
	return p
}

func lettersIn(width int) int { return int(float64(width-2*boxPadding-4) / cellWidth) }

func newBox(kind boxKind, text string, left, top, right int) box {
	lines := wrap(text, lettersIn(right-left))
	return box{kind: kind, x: left, y: top, width: right - left, height: lineHeight*len(lines) + 2*boxPadding, lines: lines}
}

func (p *panel) add(b box) {
	p.boxes = append(p.boxes, b)
	p.height = max(p.height, b.y+b.height)
}

// continues reports whether a node is a condition that belongs on its parent's panel.
func (l *layout) continues(node int) bool {
	return l.Nodes[node].Condition != "" && l.Nodes[node].Subtree == ""
}

// placeList places a condition at the bottom of the panel, and then all that its "no" leads to.
func (l *layout) placeList(p *panel, node, depth int, reachedBy branch) {
	const firstLine = boxPadding + lineHeight/2
	left := padding + depth*indent
	for {
		n := l.Nodes[node]
		ifYes, ifNo := branchOf(l.Tree, node, yes), branchOf(l.Tree, node, no)
		b := newBox(conditionBox, n.Condition, left, p.height, conditionEnd)
		b.reachedBy = reachedBy
		p.add(b)
		bottom := point{left + stem, b.y + b.height}
		if l.continues(n.Then) && depth < maxDepth {
			p.arrowDown(ifYes, point{bottom.x + indent, bottom.y})
			l.placeList(p, n.Then, depth+1, ifYes)
		} else {
			l.placeOutcome(p, n.Then, b.y, ifYes, point{conditionEnd, b.y + firstLine})
		}
		if !l.continues(n.Else) {
			top := p.height + boxPadding + 2
			l.placeOutcome(p, n.Else, top, ifNo, bottom, point{bottom.x, top + firstLine})
			return
		}
		p.arrowDown(ifNo, bottom)
		node, reachedBy = n.Else, ifNo
	}
}

// arrowDown draws an arrow to a new row.
func (p *panel) arrowDown(b branch, from point) {
	p.height += rowGap
	p.arrows = append(p.arrows, arrow{b, []point{from, {from.x, p.height}}, point{from.x + 9, p.height - 7}})
}

// placeOutcome places an action or a link in the right-hand column, at the end of a path.
func (l *layout) placeOutcome(p *panel, node, top int, reachedBy branch, path ...point) {
	kind, text := actionBox, l.Nodes[node].Action
	if text == "" || l.Nodes[node].Subtree != "" {
		kind, text = linkBox, "→ "+l.panelAt(node).name
	}
	b := newBox(kind, text, outcomeStart, top, panelWidth-padding)
	b.reachedBy, b.target = reachedBy, node
	p.add(b)
	level := path[len(path)-1].y
	p.arrows = append(p.arrows, arrow{reachedBy, append(path, point{outcomeStart, level}), point{conditionEnd + 7, level - 7}})
}
