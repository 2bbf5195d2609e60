package export_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/csharp"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func exportOf(version string, names ...string) *export.Export {
	e := &export.Export{Language: csharp.Language, Files: map[string][]byte{}, AdapterFile: adapterFile, Adapter: []byte("to fill in\n")}
	for _, name := range names {
		e.Files[name] = []byte(name + "\n" + version + "\n")
	}
	return e
}

func TestExportingAgainKeepsWhatIsTheUsers(t *testing.T) {
	dir := t.TempDir()
	testenv.Must(exportOf("old", "A.cs", "Internal/B.cs", "Stale.cs").Write(dir, false, languages))
	labtest.WriteFile(t, dir, adapterFile, "filled in")
	labtest.WriteFile(t, dir, "A.cs.meta", "Unity's")
	labtest.WriteFile(t, dir, "A.cs", "\ufeffA.cs\r\nold\r\n")         // as checked out on Windows
	labtest.WriteFile(t, dir, "Internal/B.cs", "Internal/B.cs\nnew\n") // as left by an export that was cut short
	written := testenv.Must(exportOf("new", "A.cs", "Internal/B.cs").Write(dir, true, languages))
	for name, want := range map[string]string{adapterFile: "filled in", "A.cs.meta": "Unity's", "A.cs": "A.cs\nnew\n"} {
		if got := string(testenv.Read(t, dir, name)); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	if !written.AdapterKept || store.Holds(dir, "Stale.cs") {
		t.Errorf("wrote %+v; the stale file is there: %v", written, store.Holds(dir, "Stale.cs"))
	}
	check(os.Rename(filepath.Join(dir, adapterFile), filepath.Join(dir, "Guard.cs")))
	testenv.Must(exportOf("newer", "A.cs").Write(dir, true, languages))
	if store.Holds(dir, adapterFile) {
		t.Error("a renamed adapter got a twin")
	}
}

func TestARefusedExportWritesNothing(t *testing.T) {
	for want, damage := range map[string]func(dir string){
		"A.cs was edited":                    func(dir string) { labtest.WriteFile(t, dir, "A.cs", "mine") },
		"Stale.cs was edited":                func(dir string) { labtest.WriteFile(t, dir, "Stale.cs", "mine") },
		"Z.cs is not from an earlier":        func(dir string) { labtest.WriteFile(t, dir, "Z.cs", "mine") },
		"damaged, so restore it":             func(dir string) { labtest.WriteFile(t, dir, manifestFile, "<<<<<<< HEAD") },
		"or csharp; the manifest is damaged": func(dir string) { labtest.WriteFile(t, dir, manifestFile, "{}") },
		"holds an export to json":            func(dir string) { labtest.WriteFile(t, dir, manifestFile, `{"format": 1, "to": "json"}`) },
		"has the namespace Other": func(dir string) {
			labtest.WriteFile(t, dir, manifestFile, `{"format": 1, "to": "csharp", "namespace": "Other"}`)
		},
		`"../x" is not a file of this`: func(dir string) {
			labtest.WriteFile(t, dir, manifestFile, `{"format": 1, "to": "csharp", "files": {"../x": ""}}`)
		},
		manifestFile + ":1:12: format 2 is": func(dir string) { labtest.WriteFile(t, dir, manifestFile, `{"format": 2}`) },
	} {
		dir := t.TempDir()
		testenv.Must(exportOf("old", "A.cs", "Stale.cs").Write(dir, false, languages))
		damage(dir)
		_, err := exportOf("new", "0.cs", "A.cs", "Z.cs").Write(dir, true, languages)
		if !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) || store.Holds(dir, "0.cs") {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}
