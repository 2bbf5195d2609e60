package treeview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const hostile = `<script>"\N"&lt;'Ж影\`

// generateTree returns a tree of that many conditions, with the given share of each node's under its "then".
func generateTree(t *testing.T, conditions int, share float64) behaviour.Tree {
	t.Helper()
	made := 0
	var grow func(size int) string
	grow = func(size int) string {
		made++
		if size == 0 {
			return []string{`"rest"`, `"a_very_long_name_for_one_small_action"`, `"shared"`}[made%3]
		}
		condition, left := strings.Repeat("bold > 0.5 or ", made%7)+"bold < 0.1", int(float64(size-1)*share)
		return fmt.Sprintf(`{"if": %q, "then": %s, "else": %s}`, condition, grow(left), grow(size-1-left))
	}
	text := fmt.Sprintf(`{"first": [%s], "subtrees": {"shared": %q, %[2]q: {"if": "bold == 1", "then": "rest", "else": "rest"}}}`, grow(conditions), hostile)
	tree, err := dtree.Parse("t.json", []byte(text), dtree.Vocabulary{Emotions: []string{"bold"}, Actions: []string{"rest", "a_very_long_name_for_one_small_action"}})
	if err != nil {
		t.Fatal(err)
	}
	drawn := behaviour.Tree{Class: hostile, Nodes: tree.Nodes()}
	for node := range drawn.Nodes {
		drawn.Taken = append(drawn.Taken, [2]int{node % 3, 50})
	}
	return drawn
}

func TestLargeTreesOfAnyShapeKeepTheirBoxesApartAndTheirTextWhole(t *testing.T) {
	for _, c := range []struct {
		conditions int
		share      float64
	}{{100, 0}, {100, 0.5}, {100, 0.85}, {25, 1}} {
		tree, drawn := generateTree(t, c.conditions, c.share), map[string]int{}
		for _, p := range layOut(tree) {
			for i, b := range p.boxes {
				if b.kind == conditionBox {
					drawn[strings.Join(b.lines, " ")]++
				}
				for _, line := range b.lines {
					if float64(textWidth(line))*cellWidth > float64(b.width-2*boxPadding) || b.x+b.width > panelWidth || b.y+b.height > p.height {
						t.Errorf("%+v: %+v is cut", c, b)
					}
				}
				for _, other := range p.boxes[:i] {
					if b.x < other.x+other.width && other.x < b.x+b.width && b.y < other.y+other.height && other.y < b.y+b.height {
						t.Errorf("%+v: %+v overlaps %+v", c, b, other)
					}
				}
			}
		}
		for _, n := range tree.Nodes {
			drawn[n.Condition]--
		}
		for condition, excess := range drawn {
			if condition != "" && excess != 0 {
				t.Errorf("%+v: %q is drawn %+d times too often", c, condition, excess)
			}
		}
	}
}

func TestRareAndCommonBranchesAreNotRoundedToNeverOrAlways(t *testing.T) {
	for count, want := range map[int]string{0: "yes: never", 1: "yes <0.1%", 520: "yes 5.2%", 5000: "yes 50%", 9960: "yes 99.6%", 9999: "yes >99.9%", 10000: "yes 100%"} {
		if got := branchOf(behaviour.Tree{Taken: [][2]int{{count, 10000 - count}}}, 0, yes).label; got != want {
			t.Errorf("%d in 10,000 is %q, want %q", count, got, want)
		}
	}
}

func TestATreeOfOneActionIsDrawn(t *testing.T) {
	tree := behaviour.Tree{Class: "statue", Nodes: []dtree.Node{{Action: "idle"}}, Taken: [][2]int{{}}}
	if svg, dot := SVG(tree, "n"), DOT(tree); !strings.Contains(svg, ">idle<") || !strings.Contains(dot, `"idle"`) || Caption(tree) != "" {
		t.Error(svg, dot)
	}
}
