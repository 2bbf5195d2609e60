//go:build integration

package treeview

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func through(t *testing.T, text, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = strings.NewReader(text), &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return string(out)
}

func TestGraphvizAndXmllintReadALargeTreeWithItsNames(t *testing.T) {
	tree := grown(t, 100, 0.5)
	byGraphviz := through(t, DOT(tree), "dot", "-Tsvg")
	if nodes := strings.Count(byGraphviz, `class="node"`); nodes != len(tree.Nodes) {
		t.Errorf("Graphviz drew %d of %d nodes", nodes, len(tree.Nodes))
	}
	for name, svg := range map[string]string{"our SVG": SVG(tree, "n"), "Graphviz's": byGraphviz} {
		for _, which := range []string{"1", "2"} { // the class, and the subtree
			text := through(t, svg, "xmllint", "--nonet", "--xpath", `string((//*[local-name()="text"][starts-with(., "<script>")])[`+which+`])`, "-")
			if !slices.Contains(strings.Split(text, "\n"), hostile) {
				t.Errorf("in %s the name is %q", name, text)
			}
		}
	}
}
