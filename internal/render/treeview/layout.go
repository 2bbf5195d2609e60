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
	sheetWidth   = 568
	padding      = 12
	conditionEnd = 330 // the right edge of every condition
	outcomeStart = 412
	indent       = 22
	deepest      = 5  // a list indented further goes on a sheet of its own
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
	linkBox      boxKind = "link" // to another sheet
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

// A sheet holds the main tree, a named subtree, or a part that was nested too deeply.
type sheet struct {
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
	sheets []*sheet
	parts  int
}

func layOut(tree behaviour.Tree) []*sheet {
	l := &layout{Tree: tree}
	l.sheetAt(0)
	for i := 0; i < len(l.sheets); i++ { // filling one may add others
		s := l.sheets[i]
		s.title = wrap(s.name, lettersIn(sheetWidth-2*padding))
		s.height = padding + lineHeight*len(s.title) + padding
		if tree.Nodes[s.root].Condition == "" {
			s.add(newBox(actionBox, tree.Nodes[s.root].Action, padding, s.height, conditionEnd))
		} else {
			l.list(s, s.root, 0, branch{untaken: tree.Decisions() > 0 && tree.Taken[s.root] == [2]int{}})
		}
		s.height += padding
	}
	return l.sheets
}

func (l *layout) sheetAt(root int) *sheet {
	if i := slices.IndexFunc(l.sheets, func(s *sheet) bool { return s.root == root }); i >= 0 {
		return l.sheets[i]
	}
	s := &sheet{root: root, name: l.Nodes[root].Subtree}
	switch {
	case s.name != "":
	case root == 0:
		s.name = "start"
	default:
		l.parts++
		s.name = "(part " + strconv.Itoa(l.parts+1) + ")"
	}
	l.sheets = append(l.sheets, s)
	return s
}

func lettersIn(width int) int { return int(float64(width-2*boxPadding-4) / cellWidth) }

func newBox(kind boxKind, text string, left, top, right int) box {
	lines := wrap(text, lettersIn(right-left))
	return box{kind: kind, x: left, y: top, width: right - left, height: lineHeight*len(lines) + 2*boxPadding, lines: lines}
}

func (s *sheet) add(b box) {
	s.boxes, s.height = append(s.boxes, b), max(s.height, b.y+b.height)
}

// continues reports whether a node is a condition that belongs on its parent's sheet.
func (l *layout) continues(node int) bool {
	return l.Nodes[node].Condition != "" && l.Nodes[node].Subtree == ""
}

// list places a condition at the foot of the sheet, and then all that its "no" leads to.
func (l *layout) list(s *sheet, node, depth int, reachedBy branch) {
	const firstLine = boxPadding + lineHeight/2
	left := padding + depth*indent
	for {
		n, ifYes, ifNo := l.Nodes[node], branchOf(l.Tree, node, yes), branchOf(l.Tree, node, no)
		b := newBox(conditionBox, n.Condition, left, s.height, conditionEnd)
		b.reachedBy = reachedBy
		s.add(b)
		foot := point{left + stem, b.y + b.height}
		if l.continues(n.Then) && depth < deepest {
			s.down(ifYes, point{foot.x + indent, foot.y})
			l.list(s, n.Then, depth+1, ifYes)
		} else {
			l.outcome(s, n.Then, b.y, ifYes, point{conditionEnd, b.y + firstLine})
		}
		if !l.continues(n.Else) {
			top := s.height + boxPadding + 2
			l.outcome(s, n.Else, top, ifNo, foot, point{foot.x, top + firstLine})
			return
		}
		s.down(ifNo, foot)
		node, reachedBy = n.Else, ifNo
	}
}

// down leads to the next row.
func (s *sheet) down(b branch, from point) {
	s.height += rowGap
	s.arrows = append(s.arrows, arrow{b, []point{from, {from.x, s.height}}, point{from.x + 9, s.height - 7}})
}

// outcome places an action or a link in the right-hand column, at the end of a path.
func (l *layout) outcome(s *sheet, node, top int, reachedBy branch, path ...point) {
	kind, text := actionBox, l.Nodes[node].Action
	if text == "" || l.Nodes[node].Subtree != "" {
		kind, text = linkBox, "→ "+l.sheetAt(node).name
	}
	b := newBox(kind, text, outcomeStart, top, sheetWidth-padding)
	b.reachedBy, b.target = reachedBy, node
	s.add(b)
	level := path[len(path)-1].y
	s.arrows = append(s.arrows, arrow{reachedBy, append(path, point{outcomeStart, level}), point{conditionEnd + 7, level - 7}})
}
