package csharp

import (
	"fmt"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/export"
)

// A treeWriter writes one tree as C# methods that read like its file: a list of
// ifs for each subtree, with "no" falling through to the next.
type treeWriter struct {
	*view
	tree    export.Tree
	name    string
	uses    []int // how many branches lead to each node
	queue   []int // the nodes that start a method
	methods map[int]string
	out     strings.Builder
	written int // conditions in this method
}

// A larger or deeper part gets a method of its own, so that no compiler meets a huge one.
const conditionsPerMethod, maxNesting = 32, 4

func (v *view) treeSource(number int) string {
	w := &treeWriter{view: v, tree: v.Trees[number], name: fmt.Sprint("Tree", number), methods: map[int]string{}}
	w.uses = make([]int, len(w.tree.Nodes))
	for _, node := range w.tree.Nodes {
		w.uses[node.Then]++
		w.uses[node.Else]++
	}
	w.method(0)
	for i := 0; i < len(w.queue); i++ {
		w.written = 0
		w.out.WriteString("\n")
		w.line(0, "static NpcAction %s(NpcSenses senses, NpcGenome genome, Luck luck)", w.methods[w.queue[i]])
		w.block(0, w.queue[i])
	}
	return w.out.String()
}

func (w *treeWriter) line(depth int, format string, args ...any) {
	fmt.Fprintf(&w.out, strings.Repeat("    ", depth+2)+format+"\n", args...)
}

// method returns the name of the method that starts at a node, and queues it to be written.
func (w *treeWriter) method(node int) string {
	if w.methods[node] == "" {
		name := w.name
		if subtree := w.tree.Nodes[node].Subtree; node > 0 && subtree != "" {
			name += fmt.Sprintf("_%d_%s", node, pascalCase(subtree))
		} else if node > 0 {
			name += fmt.Sprint("_", node)
		}
		w.methods[node] = name
		w.queue = append(w.queue, node)
	}
	return w.methods[node]
}

// block writes the conditions from a node on, down its "no" branches.
func (w *treeWriter) block(depth, at int) {
	w.line(depth, "{")
	for isInline := w.tree.Nodes[at].If != nil; isInline; isInline = w.canInline(at, depth) {
		node := w.tree.Nodes[at]
		w.written++
		w.line(depth+1, "// %s", commentText(node.Text))
		if w.canInline(node.Then, depth+1) {
			w.line(depth+1, "if (%s)", w.expr(node.If, lowestPrecedence))
			w.block(depth+1, node.Then)
		} else {
			w.line(depth+1, "if (%s) return %s;", w.expr(node.If, lowestPrecedence), w.result(node.Then))
		}
		at = node.Else
	}
	w.line(depth+1, "return %s;", w.result(at))
	w.line(depth, "}")
}

func (w *treeWriter) canInline(at, depth int) bool {
	node := w.tree.Nodes[at]
	return node.If != nil && node.Subtree == "" && w.uses[at] == 1 && depth < maxNesting && w.written < conditionsPerMethod
}

// result is what a branch returns: an action, or a call of the method that continues the tree.
func (w *treeWriter) result(at int) string {
	if action := w.tree.Nodes[at].Action; action != nil {
		return "NpcAction." + w.Actions[*action].ID
	}
	return w.method(at) + "(senses, genome, luck)"
}

// The bounds of the precedences in infix, which follow C#'s.
const lowestPrecedence, highestPrecedence = 0, 6

var (
	infix = map[string]struct {
		sign       string
		precedence int
	}{"or": {"||", 1}, "and": {"&&", 2}, "<": {"<", 3}, ">": {">", 3}, "+": {"+", 4}, "-": {"-", 4}, "/": {"/", 5}}
	// runtime/Internal/Exact.cs says why these are calls.
	calls = map[string]string{"*": "Times", "<=": "AtMost", ">=": "AtLeast", "==": "Same", "!=": "Differ"}
)

// expr writes e, in brackets if its precedence is below the one needed. It reorders nothing,
// so that C# rounds as Go does.
func (w *treeWriter) expr(e *export.Expr, needed int) string {
	switch e.Op {
	case "number":
		return doubleLiteral(*e.Value)
	case "sense":
		return "senses[NpcSense." + w.Senses[*e.Index].ID + "]"
	case "emotion":
		return "genome[NpcEmotion." + w.Emotions[*e.Index].ID + "]"
	case "chance":
		return fmt.Sprintf("luck.Chance(%d, %d, %s)", *e.Draw, w.tree.Draws, w.expr(e.Of, lowestPrecedence))
	case "not":
		return "!" + w.expr(e.Of, highestPrecedence)
	}
	if name, isCall := calls[e.Op]; isCall {
		return fmt.Sprintf("%s(%s, %s)", name, w.expr(e.Left, lowestPrecedence), w.expr(e.Right, lowestPrecedence))
	}
	op := infix[e.Op]
	text := w.expr(e.Left, op.precedence) + " " + op.sign + " " + w.expr(e.Right, op.precedence+1)
	if op.precedence < needed {
		return "(" + text + ")"
	}
	return text
}
