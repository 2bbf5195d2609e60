package architecture

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/npc-emotion-lab/genie/"

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(out), module, "./")), "\n")
}

// rows is the table in docs/architecture.md, lowest first. A package belongs to the
// row with the longest prefix of its path, so a new package needs no entry here.
var rows = [][]string{
	{"internal/base/"},
	{"arenas", "genome", "dtree", "fitness", "experiments/result"},
	{"internal/level/", "internal/minds"},
	{games},
	{"internal/lab/"},
	{"internal/render/"},
	{"reports", "internal/feature/", "internal/export"},
	{"internal/ui/"},
	{"experiments"},
	{"cmd/", "examples/", "internal/checks/"},
}

const games = "arenas/"

// rowOf returns -1 for a package outside every row.
func rowOf(path string) (row int, prefix string) {
	row = -1
	for i, prefixes := range rows {
		for _, candidate := range prefixes {
			if strings.HasPrefix(path, candidate) && len(candidate) > len(prefix) {
				row, prefix = i, candidate
			}
		}
	}
	return row, prefix
}

// whyNot says why one package may not import another, or nothing if it may.
func whyNot(from, to string) string {
	fromRow, fromPrefix := rowOf(from)
	toRow, toPrefix := rowOf(to)
	folder := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/feature/"), "/")
		return name
	}
	switch {
	case toRow > fromRow:
		return "it is in a higher row"
	case toPrefix == games && fromPrefix != games && from != "experiments":
		return "only experiments lists the games"
	case toPrefix == "internal/feature/" && fromRow == toRow && folder(from) != folder(to):
		return "a feature serves only the commands and the workbench"
	case fromPrefix == "examples/" && strings.Contains(to, "internal/"):
		return "a user's program could not"
	case toPrefix == "internal/checks/" && fromPrefix != toPrefix:
		return "that is for tests"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], "./")
		if row, _ := rowOf(from); row < 0 {
			t.Errorf("%s is in no row", from)
		}
		for _, imported := range paths[1:] {
			if to, isOurs := strings.CutPrefix(imported, "./"); isOurs && whyNot(from, to) != "" {
				t.Errorf("%s may not import %s: %s", from, to, whyNot(from, to))
			}
		}
	}
}

func TestWhichImportsAreRefused(t *testing.T) {
	for pair, refused := range map[[2]string]bool{
		{"internal/feature/new", "internal/lab/eval"}:             false,
		{"internal/feature/tune/report", "internal/feature/tune"}: false,
		{"reports", "experiments/result"}:                         false,
		{"internal/feature/new", "internal/feature/tune"}:         true,
		{"internal/export/new", "internal/feature/tune"}:          true,
		{"internal/lab/eval", "internal/render/figure"}:           true,
		{"internal/lab/config", "arenas/fps"}:                     true,
		{"internal/ui/replay", "experiments"}:                     true,
		{"internal/base/input", "arenas"}:                         true,
		{"examples/pool", "internal/base/input"}:                  true,
		{"cmd/cli", "internal/checks/labtest"}:                    true,
	} {
		if why := whyNot(pair[0], pair[1]); (why != "") != refused {
			t.Errorf("%s importing %s gives %q", pair[0], pair[1], why)
		}
	}
}

func TestDrawingPlaysNothingAndPlayDrawsNothing(t *testing.T) {
	if slices.Contains(goList(t, "-deps", module+"internal/render/..."), "./internal/lab/config") {
		t.Error("internal/render links the experiments that it should only draw")
	}
	if slices.Contains(goList(t, "-deps", module+"experiments"), "gonum.org/v1/plot") {
		t.Error("the lab links the plotting library")
	}
}

func TestAGameLinksNoLab(t *testing.T) {
	linked := goList(t, "-deps", module+"genome", module+"dtree", module+"fitness", module+"experiments/result")
	for _, path := range linked {
		for _, unwanted := range []string{"gonum.org", "urfave", "net/http", "./internal/level/grid", "./arenas/"} {
			if strings.Contains(path, unwanted) {
				t.Errorf("a game would link %s", path)
			}
		}
	}
	if !slices.Contains(linked, "github.com/MaxHalford/eaopt") {
		t.Error("breeding does not link eaopt")
	}
}
