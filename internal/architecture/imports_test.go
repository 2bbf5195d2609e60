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

func TestImportsPointOneWay(t *testing.T) {
	// Each top folder may import itself, the leaves under internal, and these.
	allowed := map[string][]string{
		"internal":    nil,
		"genome":      nil,
		"dtree":       nil,
		"arenas":      nil,
		"fitness":     {"arenas"},
		"experiments": {"genome", "dtree", "arenas", "fitness"},
		"reports":     {"genome", "dtree", "arenas", "fitness", "experiments"},
		"examples":    {"genome", "arenas", "fitness", "experiments", "reports"},
		"cmd":         {"genome", "dtree", "arenas", "fitness", "experiments", "reports"},
	}
	// Kits are shared like leaves, but know of trees and traits.
	kits := []string{"internal/behaviour", "internal/treeview", "internal/timetable", "internal/page"}
	for _, kit := range kits {
		allowed[kit] = append([]string{"genome", "dtree", "arenas"}, kits...)
		allowed["reports"], allowed["cmd"] = append(allowed["reports"], kit), append(allowed["cmd"], kit)
	}
	allowed["experiments"] = append(allowed["experiments"], "internal/behaviour", "internal/outside")
	allowed["internal/outside"], allowed["cmd"] = []string{"genome", "dtree", "arenas"}, append(allowed["cmd"], "internal/outside")
	allowed["internal/minds"], allowed["experiments"] = []string{"dtree", "arenas"}, append(allowed["experiments"], "internal/minds")
	allowed["internal/backstage"] = []string{"genome", "dtree", "arenas", "fitness", "internal/minds"}
	allowed["experiments"] = append(allowed["experiments"], "internal/backstage")
	// Features live under internal too, but sit above the experiments.
	features := []string{"internal/probe", "internal/conform", "internal/sweep", "internal/gate", "internal/tune", "internal/adapt", "internal/calibrate", "internal/replay", "internal/schema", "internal/export", "internal/village", "internal/workbench"}
	for _, feature := range features {
		allowed[feature], allowed["cmd"] = slices.Concat(allowed["reports"], []string{"internal/backstage"}), append(allowed["cmd"], feature)
	}
	allowed["internal/export"] = slices.Concat(allowed["reports"], []string{"internal/backstage", "internal/tune", "internal/adapt", "internal/sweep"})
	for _, folder := range []string{"internal/export", "internal/schema"} {
		allowed[folder] = slices.Concat(allowed[folder], []string{"internal/minds"})
	}
	allowed["cmd"] = append(allowed["cmd"], "internal/backstage")
	// The workbench is a front end, like cmd.
	allowed["internal/workbench"] = allowed["cmd"]
	top := func(path string) string {
		for folder := range allowed {
			if strings.HasPrefix(folder, "internal/") && strings.HasPrefix(path[2:]+"/", folder+"/") {
				return folder
			}
		}
		return strings.Split(path, "/")[1]
	}
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		may, known := allowed[top(paths[0])]
		if !known {
			t.Errorf("%s is in no known folder", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "./") && !slices.Contains(slices.Concat(may, []string{"internal", top(paths[0])}), top(imported)) {
				t.Errorf("%s may not import %s", paths[0], imported)
			}
		}
	}
}

func TestAGameLinksNoLab(t *testing.T) {
	linked := goList(t, "-deps", module+"genome", module+"dtree", module+"fitness")
	for _, path := range linked {
		for _, unwanted := range []string{"gonum.org", "urfave", "net/http", "./internal/grid", "./arenas/"} {
			if strings.Contains(path, unwanted) {
				t.Errorf("a game would link %s", path)
			}
		}
	}
	if !slices.Contains(linked, "github.com/MaxHalford/eaopt") {
		t.Error("breeding does not link eaopt")
	}
}
