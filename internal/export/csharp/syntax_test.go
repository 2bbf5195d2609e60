package csharp

import (
	"fmt"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

func TestIdentifiersAreValidAndDistinct(t *testing.T) {
	names := []string{"take_cover", "Take Cover", "takeCover", "class", "2nd wave", "größe", "兵士", "😀", "?", "नम", `a"); b("`, "TakeCover_2"}
	want := []string{"TakeCover", "TakeCover_2", "TakeCover_3", "Class", "_2ndWave", "Größe", "兵士", "Unnamed", "Unnamed_2", "U0928U092E", "AB", "TakeCover2"}
	if got := codegen.Identifiers(names, pascalCase); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTextCannotLeaveItsStringOrComment(t *testing.T) {
	for _, c := range [][2]string{
		{syntax.String("a\"\\\n\u2028é😀"), `"a\"\\\u000a\u2028\u00e9\ud83d\ude00"`},
		{docText("é</summary>&\r\u0085\u2029\u202e"), `é&lt;/summary&gt;&amp;\u000d\u0085\u2029\u202e`},
		{fmt.Sprintln(doubleLiteral(1), doubleLiteral(0.1), doubleLiteral(1e-7), doubleLiteral(1e21)), "1.0 0.1 1e-07 1e+21\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestNamespaces(t *testing.T) {
	for name, isFine := range map[string]bool{
		"Genie": true, "My_Game.Npcs2": true, "com.studio": true, "my.class": false, "A..B": false, "A.": false, "A {} namespace B": false, "A\n": false, "Game.System": false,
	} {
		if err := namespaces.Check(name); (err == nil) != isFine {
			t.Errorf("%q: %v", name, err)
		}
	}
}
