//go:build integration

package export_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export/typescript"
)

// testTypeScript compiles with the types of neither Node nor a browser, so the module can rely on neither.
func testTypeScript(t *testing.T, cases []portCase) {
	dir, names := writeProject(t, cases, typescript.Generate)
	files := writeDocs(t, dir, "typescript", ".ts")
	for _, name := range names {
		files = append(files, name+"/npcs.ts")
	}
	labtest.WriteFile(t, dir, "package.json", `{"type": "module"}`)
	flags := strings.Fields(`--strict --erasableSyntaxOnly --verbatimModuleSyntax --noUnusedLocals --noUnusedParameters --noImplicitReturns
		--noUncheckedIndexedAccess --exactOptionalPropertyTypes --allowUnreachableCode false --rewriteRelativeImportExtensions
		--skipLibCheck --target es2020 --lib es2020 --module nodenext`)
	runTool(t, dir, testenv.Must(filepath.Abs("../../node_modules/.bin/tsc")), slices.Concat(flags, files)...)
	checkAnswers(t, cases, runTool(t, dir, "node", append([]string{testenv.Must(filepath.Abs("testdata/harness/probe.mjs"))}, names...)...))
}
