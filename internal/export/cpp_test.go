//go:build integration

package export_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export/cpp"
)

// testCpp lets the compiler fuse multiplications with additions wherever this CPU can.
func testCpp(t *testing.T, cases []portCase) {
	dir, names := writeProject(t, cases, cpp.Generate)
	var includes, probes string
	for _, name := range names {
		includes += fmt.Sprintf("#include \"%s/npcs.h\"\n", name)
		probes += fmt.Sprintf("PROBE(%s)\n", name)
	}
	labtest.WriteFile(t, dir, "includes.inc", includes)
	labtest.WriteFile(t, dir, "probes.inc", probes)
	labtest.WriteFile(t, dir, "probe.cpp", string(testenv.Read(t, "testdata/harness/probe.cpp")))
	// The docs use the default namespace.
	testenv.Must(testenv.Must(cpp.Generate(cases[0].bundle, cpp.DefaultNamespace)).Write(filepath.Join(dir, "docs", "npcs"), false, languages))
	docs := writeDocs(t, filepath.Join(dir, "docs"), "cpp", ".cpp")
	for i := range docs {
		docs[i] = filepath.Join("docs", docs[i])
	}
	flags := strings.Fields(`-std=c++17 -pedantic -Wall -Wextra -Wshadow -Wconversion -Wsign-conversion -Wundef -Werror -fno-exceptions -fno-rtti
		-O2 -march=native -ffp-contract=fast -freciprocal-math -D_GLIBCXX_ASSERTIONS -o probe probe.cpp`)
	runTool(t, dir, "g++", slices.Concat(flags, docs)...)
	checkAnswers(t, cases, runTool(t, dir, "./probe"))
}
