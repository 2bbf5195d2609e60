package architecture

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite docs/api.txt")

const listingPath = "../../docs/api.txt"

// exported returns a line for each exported declaration of a file.
func exported(t *testing.T, path string) (lines []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.FileExports(file)
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			function.Body = nil
			if function.Recv != nil && !ast.IsExported(strings.TrimPrefix(text(t, function.Recv.List[0].Type), "*")) {
				continue
			}
		}
		if line := text(t, declaration); !strings.HasPrefix(line, "import") {
			lines = append(lines, line)
		}
	}
	return lines
}

func text(t *testing.T, node ast.Node) string {
	var printed strings.Builder
	if err := printer.Fprint(&printed, token.NewFileSet(), node); err != nil {
		t.Fatal(err)
	}
	tidy := strings.NewReplacer("// contains filtered or unexported fields", "", "{\n", "{ ", "(\n", "( ", "\n", "; ")
	return strings.Join(strings.Fields(tidy.Replace(printed.String())), " ")
}

func TestExportedAPIIsTheListedOne(t *testing.T) {
	var api []string
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .GoFiles " "}}`, module+"...") {
		fields := strings.Fields(line)
		if strings.Contains(fields[0], "internal") || strings.Contains(fields[0], "cmd") {
			continue
		}
		for _, file := range fields[1:] {
			for _, declaration := range exported(t, "../../"+fields[0]+"/"+file) {
				api = append(api, fields[0][2:]+": "+declaration)
			}
		}
	}
	slices.Sort(api)
	if *update {
		if err := os.WriteFile(listingPath, []byte(strings.Join(api, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	listed := strings.Split(strings.TrimSpace(string(testenv.Read(t, listingPath))), "\n")
	for _, line := range slices.Concat(api, listed) {
		if !slices.Contains(api, line) {
			t.Errorf("gone or changed: %s", line)
		} else if !slices.Contains(listed, line) {
			t.Errorf("not listed (-update lists it): %s", line)
		}
	}
}
