package treeview

import (
	"strings"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// DOT writes a tree for Graphviz, with each named subtree once, in a frame.
func DOT(tree behaviour.Tree) string {
	const titleWidth, conditionWidth = 80, 28
	c := &canvas{}
	title := wrap(tree.Class, titleWidth)
	if caption := Caption(tree); caption != "" {
		title = append(title, caption)
	}
	c.printf("digraph tree {\n  graph [label=%s, labelloc=t, fontname=Helvetica, fontsize=16, nodesep=0.3, ranksep=0.35];\n", quoted(title))
	c.printf("  node [shape=box, style=filled, fillcolor=%q, color=%q, fontname=Helvetica, fontsize=12];\n", lightSunken, lightMuted)
	c.printf("  edge [color=%q, fontname=Helvetica, fontsize=11];\n", lightAccent)
	for root, members := range nodesBySubtree(tree) {
		name, margin := tree.Nodes[root].Subtree, "  "
		if name != "" {
			c.printf("  subgraph cluster_%d {\n    graph [label=%s, labeljust=l, labelloc=b, fontsize=13, style=rounded, color=%q];\n", root, quoted(wrap(name, titleWidth)), lightMuted)
			margin = "    "
		}
		for _, node := range members {
			if n := tree.Nodes[node]; n.Condition != "" {
				c.printf("%sn%d [label=%s];\n", margin, node, quoted(wrap(n.Condition, conditionWidth)))
			} else {
				c.printf("%sn%d [label=%s, style=\"filled,rounded\", fillcolor=%q, color=%q];\n", margin, node, quoted(wrap(n.Action, conditionWidth)), lightWash, lightAccent)
			}
		}
		if name != "" {
			c.printf("  }\n")
		}
	}
	for node, n := range tree.Nodes {
		if n.Condition == "" {
			continue
		}
		for side, next := range []int{yes: n.Then, no: n.Else} {
			b, style := branchOf(tree, node, side), ""
			if b.untaken {
				style = `, style=dashed, color="` + lightMuted + `"`
			}
			c.printf("  n%d -> n%d [label=%s, penwidth=%.1f%s];\n", node, next, quoted([]string{" " + b.label}), b.thickness(), style)
		}
	}
	return c.String() + "}\n"
}

// nodesBySubtree lists the nodes of the main tree and of each named subtree, at the position of its root.
func nodesBySubtree(tree behaviour.Tree) [][]int {
	members, owners := make([][]int, len(tree.Nodes)), make([]int, len(tree.Nodes))
	for node, n := range tree.Nodes {
		if n.Subtree != "" {
			owners[node] = node
		}
		members[owners[node]] = append(members[owners[node]], node)
		if n.Condition != "" {
			owners[n.Then], owners[n.Else] = owners[node], owners[node]
		}
	}
	return members
}

// Graphviz reads entities, such as &lt;, even in a plain label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func quoted(lines []string) string { return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"` }
