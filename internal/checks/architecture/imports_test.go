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

// mayImport is the table in docs/architecture.md. A row may import its own packages,
// the leaves, the rows that it lists, and all that those may import.
var mayImport = map[string][]string{
	"leaves":      nil,
	"genome":      nil,
	"dtree":       nil,
	"arenas":      nil,
	"fitness":     {"arenas"},
	"kits":        {"genome", "dtree", "fitness"},
	"experiments": {"kits"},
	"pages":       {"kits"},
	"story":       {"experiments", "pages"},
	"reports":     {"story"},
	"features":    {"story"},
	"export":      {"features"},
	"workbench":   {"export", "reports"},
	"cmd":         {"workbench"},
	"examples":    {"reports"},
}

// internalRows places the folders under internal. Any other is a leaf.
var internalRows = map[string][]string{
	"kits":      {"backstage", "behaviour", "minds", "outside"},
	"pages":     {"page", "levelview", "timetable", "treeview"},
	"story":     {"story"},
	"features":  {"adapt", "calibrate", "conform", "gate", "probe", "replay", "schema", "sweep", "tune", "village"},
	"export":    {"export"},
	"workbench": {"workbench"},
}

// rowOf takes a path such as ./internal/minds/social, and also gives its folder, minds.
func rowOf(path string) (row, folder string) {
	parts := strings.Split(path, "/")
	if parts[1] != "internal" {
		return parts[1], parts[1]
	}
	for row, folders := range internalRows {
		if slices.Contains(folders, parts[2]) {
			return row, parts[2]
		}
	}
	return "leaves", parts[2]
}

func reaches(from, to string) bool {
	return to == from || to == "leaves" || slices.ContainsFunc(mayImport[from], func(next string) bool { return reaches(next, to) })
}

func TestImportsPointOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		row, folder := rowOf(paths[0])
		if _, known := mayImport[row]; !known {
			t.Errorf("%s is in no known folder", paths[0])
		}
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, "./") {
				continue
			}
			switch itsRow, itsFolder := rowOf(imported); {
			case !reaches(row, itsRow):
				t.Errorf("%s (%s) may not import %s (%s)", paths[0], row, imported, itsRow)
			case row == "features" && itsRow == row && itsFolder != folder:
				t.Errorf("%s may not import %s: one feature does not use another", paths[0], imported)
			case row == "examples" && strings.HasPrefix(imported, "./internal/"):
				t.Errorf("%s may not import %s, since a user's program could not", paths[0], imported)
			}
		}
	}
}

func TestAGameLinksNoLab(t *testing.T) {
	linked := goList(t, "-deps", module+"genome", module+"dtree", module+"fitness")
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
