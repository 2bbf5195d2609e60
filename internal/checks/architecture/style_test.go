package architecture

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"
)

// faultsIn lists what a source file does that docs/contributing.md forbids.
func faultsIn(files *token.FileSet, file *ast.File, isTest bool) (faults []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		fault := ""
		switch node := node.(type) {
		case *ast.IfStmt:
			fault = hiddenEffect(node.Init)
		case *ast.SwitchStmt:
			fault = hiddenEffect(node.Init)
		case *ast.BinaryExpr:
			if isTest && node.Op == token.GTR && strings.HasPrefix(text(node.X), "math.Abs(") {
				fault = "this comparison lets NaN pass; use testenv.Near"
			}
		}
		if fault != "" {
			faults = append(faults, fmt.Sprint(files.Position(node.Pos()), ": ", fault))
		}
		return true
	})
	return faults
}

// hiddenEffect allows a condition to open only with a declaration, or with a call whose error it tests.
func hiddenEffect(opening ast.Stmt) string {
	if assign, ok := opening.(*ast.AssignStmt); ok {
		last := text(assign.Lhs[len(assign.Lhs)-1])
		if assign.Tok == token.DEFINE || len(assign.Rhs) == 1 && (last == "err" || last == "ok") {
			return ""
		}
	}
	if opening == nil {
		return ""
	}
	return "this condition opens with a side effect; give that a line of its own"
}

func TestTheCodeKeepsTheStyleRules(t *testing.T) {
	for _, folder := range goList(t, "-f", "{{.ImportPath}}", module+"...") {
		paths, _ := filepath.Glob(filepath.Join("../../..", folder, "*.go")) // the pattern is sound
		files, commented := token.NewFileSet(), false
		for _, path := range paths {
			file, err := parser.ParseFile(files, path, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			commented = commented || file.Doc != nil
			for _, fault := range faultsIn(files, file, strings.HasSuffix(path, "_test.go")) {
				t.Error(fault)
			}
		}
		if !commented {
			t.Errorf("%s has no package comment", folder)
		}
	}
}

func TestWhatBreaksTheStyleRules(t *testing.T) {
	for statement, want := range map[string]int{
		"if n := f(); n > 0 {}":            0,
		"if n, err = f(); err != nil {}":   0,
		"if !(math.Abs(a-b) <= 1) {}":      0,
		"if group.Wait(); n > 0 {}":        1,
		"if a {} else if n++; n > 0 {}":    1,
		"switch n = f(); {}":               1,
		"if a || math.Abs(a-b) > 0.001 {}": 1,
	} {
		if got := faultsIn(token.NewFileSet(), parse(t, "package p; func f() { "+statement+" }"), true); len(got) != want {
			t.Errorf("%s gives %q", statement, got)
		}
	}
}
