//go:build integration

package treeview

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func pipeThrough(t *testing.T, text, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = strings.NewReader(text), &stderr
	out, err := command.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return string(out)
}

func TestGraphvizAndXmllintReadALargeTreeWithItsNames(t *testing.T) {
	tree := generateTree(t, 100, 0.5)
	byGraphviz := pipeThrough(t, DOT(tree), "dot", "-Tsvg")
	if nodes := strings.Count(byGraphviz, `class="node"`); nodes != len(tree.Nodes) {
		t.Errorf("Graphviz drew %d of %d nodes", nodes, len(tree.Nodes))
	}
	for name, svg := range map[string]string{"our SVG": SVG(tree, "n"), "Graphviz's": byGraphviz} {
		for _, which := range []string{"1", "2"} { // the class, and the subtree
			text := pipeThrough(t, svg, "xmllint", "--nonet", "--xpath", `string((//*[local-name()="text"][starts-with(., "<script>")])[`+which+`])`, "-")
			if !slices.Contains(strings.Split(text, "\n"), hostile) {
				t.Errorf("in %s the name is %q", name, text)
			}
		}
	}
}
