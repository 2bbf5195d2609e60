package architecture

import (
	"flag"
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var update = flag.Bool("update", false, "add new names and fields to docs/api.txt")

const listingPath = "../../../docs/api.txt"

// publicPackages gives the folder of each package that a user's program can import.
func publicPackages(t *testing.T) []string {
	folders := goList(t, "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, module+"...")
	folders = slices.DeleteFunc(folders, func(folder string) bool { return strings.Contains(folder, "/internal/") })
	for i := range folders {
		folders[i] = strings.TrimPrefix(folders[i], "./")
	}
	return folders
}

func sourcesOf(t *testing.T, folder string) (files []*ast.File) {
	paths, _ := filepath.Glob("../../../" + folder + "/*.go") // the pattern is sound
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			files = append(files, parse(t, string(testenv.Read(t, path))))
		}
	}
	return files
}

func TestTheAPIOnlyGrows(t *testing.T) {
	now := listingHeader
	for _, folder := range publicPackages(t) {
		now += listingOf(t, folder, sourcesOf(t, folder)...)
	}
	listed := string(testenv.Read(t, listingPath))
	for _, promise := range broken(t, listed, now) {
		t.Errorf("removed or changed, which would break users' programs: %s", promise)
	}
	switch {
	case t.Failed() || listed == now:
	case *update:
		if err := os.WriteFile(listingPath, []byte(now), 0o666); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("docs/api.txt is behind; -update accepts these for good: %q", broken(t, now, listed))
	}
}

func TestWhatCountsAsABreak(t *testing.T) {
	const source = `package p
		const ( A Kind = iota; B )
		type S struct { X, Y int; hidden bool }
		type I interface { Do() }
		func (s S) Sum(more int) int { return 0 }`
	for _, c := range []struct {
		old, next string
		breaks    bool
	}{
		{"X, Y int", "X, Y, Z int", false},
		{"hidden bool", "", false},
		{"more int", "extra int", false},
		{"; B )", "; B; C )", false},
		{"type I", "func New() {}; type I", false},
		{"X, Y int", "X int", true},
		{"X, Y int", "X, Y float64", true},
		{"X, Y int", "X, Y int `json:\"-\"`", true},
		{"; B )", "; C; B )", true},
		{"Do()", "Do(); Undo()", true},
		{"more int", "more ...int", true},
		{"s S", "s *S", true},
		{"Sum", "sum", true},
	} {
		before, after := listingOf(t, "p", parse(t, source)), listingOf(t, "p", parse(t, strings.Replace(source, c.old, c.next, 1)))
		if lost := broken(t, before, after); (len(lost) > 0) != c.breaks {
			t.Errorf("%q for %q breaks %q", c.next, c.old, lost)
		}
	}
}

func TestATypeMayMoveBehindAnAlias(t *testing.T) {
	const plan = "type Plan struct { Size int }; func (p *Plan) Cost() int { return 0 }"
	before := listingOf(t, "p", parse(t, "package p;"+plan)) + listingOf(t, "user", parse(t, "package user; func Show(p.Plan) {}"))
	for moved, lost := range map[string]int{plan: 0, strings.Replace(plan, "Size", "Count", 1): 1, "type Plan struct { Size int }": 1} {
		after := listingOf(t, "p", parse(t, "package p; type Plan = q.Plan")) + listingOf(t, "p/q", parse(t, "package q;"+moved)) +
			listingOf(t, "user", parse(t, "package user; func Show(q.Plan) {}"))
		if got := broken(t, before, after); len(got) != lost {
			t.Errorf("moving to %q breaks %q", moved, got)
		}
	}
}

func TestPublicPackagesStandOnTheirOwn(t *testing.T) {
	folders, known := publicPackages(t), []string{"context", "fs", "io", "time"}
	for _, folder := range folders {
		known = append(known, filepath.Base(folder))
	}
	for _, folder := range folders {
		testenv.Read(t, "../../..", folder, "doc.go")
		if !strings.Contains(string(testenv.Read(t, "../../..", folder, "example_test.go")), "// Output:") {
			t.Errorf("%s has no runnable example", folder)
		}
		ast.Inspect(parse(t, listingOf(t, folder, sourcesOf(t, folder)...)), func(node ast.Node) bool {
			if name, ok := node.(*ast.SelectorExpr); ok && !slices.Contains(known, text(name.X)) {
				t.Errorf("%s exposes %s, which is neither public nor standard", folder, text(name))
			}
			return true
		})
	}
}
