package architecture

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The listing is Go without bodies, so that people and the parser can both read it.
const (
	listingHeader = "// The exported API. Nothing here is ever removed or changed (see formats.md).\n"
	packageMark   = "\n// ======== "
)

func parse(t *testing.T, source string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func text(expr ast.Expr) string { return types.ExprString(expr) }

// A declaration is listed under its owner: a type gathers its constants and methods.
type declaration struct {
	owner, text string
	rank        int
}

func listingOf(t *testing.T, folder string, files ...*ast.File) string {
	var all []declaration
	for _, file := range files {
		ast.FileExports(file)
		for _, node := range file.Decls {
			all = append(all, declarationsOf(node)...)
		}
	}
	slices.SortFunc(all, func(a, b declaration) int {
		return cmp.Or(strings.Compare(a.owner, b.owner), a.rank-b.rank, strings.Compare(a.text, b.text))
	})
	source := "package " + path.Base(folder) + "\n"
	for i, d := range all {
		if i == 0 || d.owner != all[i-1].owner {
			source += "\n"
		}
		source += d.text + "\n"
	}
	tidy, err := format.Source([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return packageMark + folder + "\n\n" + string(tidy)
}

func declarationsOf(node ast.Decl) (all []declaration) {
	if f, ok := node.(*ast.FuncDecl); ok {
		d := declaration{text: f.Name.Name + strings.TrimPrefix(text(f.Type), "func"), rank: 2}
		if f.Recv != nil {
			receiver := text(f.Recv.List[0].Type)
			d.owner, d.text = strings.TrimPrefix(receiver, "*"), "("+receiver+") "+d.text
			if !ast.IsExported(d.owner) {
				return nil
			}
		}
		d.text = "func " + d.text
		return []declaration{d}
	}
	group := node.(*ast.GenDecl)
	var kind, value string // a constant without them repeats the one before
	for position, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			equals := map[bool]string{true: "= "}[spec.Assign.IsValid()]
			all = append(all, declaration{owner: spec.Name.Name, text: "type " + spec.Name.Name + " " + equals + typeText(spec.Type)})
		case *ast.ValueSpec:
			if spec.Type != nil {
				kind = text(spec.Type)
			} else if spec.Values != nil {
				kind = ""
			}
			for i, name := range spec.Names {
				if group.Tok == token.CONST && spec.Values != nil {
					value = " = " + text(spec.Values[i])
				} else if group.Tok == token.VAR && strings.HasPrefix(name.Name, "Err") {
					kind = "error"
				}
				line := fmt.Sprint(group.Tok, " ", name.Name, " ", kind, strings.ReplaceAll(value, "iota", fmt.Sprint(position)))
				all = append(all, declaration{owner: kind, text: line, rank: 1})
			}
		}
	}
	return all
}

func typeText(expr ast.Expr) string {
	var lines []string
	switch expr := expr.(type) {
	case *ast.StructType:
		lines = fieldLines(expr)
		if lines == nil {
			return "struct{ /* unexported fields */ }"
		}
		return "struct {\n" + strings.Join(lines, "\n") + "\n}"
	case *ast.InterfaceType:
		for _, method := range expr.Methods.List {
			lines = append(lines, strings.TrimPrefix(text(method.Type), "func"))
			if method.Names != nil {
				lines[len(lines)-1] = method.Names[0].Name + lines[len(lines)-1]
			}
		}
		return "interface {\n" + strings.Join(lines, "\n") + "\n}"
	}
	return text(expr)
}

func fieldLines(s *ast.StructType) (lines []string) {
	for _, field := range s.Fields.List {
		rest := text(field.Type)
		if field.Tag != nil {
			rest += " " + field.Tag.Value
		}
		if field.Names == nil {
			lines = append(lines, rest)
		}
		for _, name := range field.Names {
			lines = append(lines, name.Name+" "+rest)
		}
	}
	return lines
}

// promisesIn gives what a program may rely on. Each field of a struct is a promise of its own, so
// that more can follow, but an interface is one as a whole. The names of parameters are none.
func promisesIn(t *testing.T, listing string) (promises []string) {
	for _, section := range strings.Split(listing, packageMark)[1:] {
		folder, source, _ := strings.Cut(section, "\n")
		file := parse(t, source)
		ast.Inspect(file, func(node ast.Node) bool {
			if signature, ok := node.(*ast.FuncType); ok {
				dropNames(signature.Params)
				dropNames(signature.Results)
			}
			return true
		})
		for _, node := range file.Decls {
			whole := declarationsOf(node)[0].text
			if name, body, isStruct := strings.Cut(whole, " struct"); isStruct && strings.HasPrefix(name, "type ") {
				whole = name + " struct"
				for field := range strings.Lines(body) {
					field = strings.TrimSpace(field)
					if !strings.HasPrefix(field, "{") && field != "}" {
						promises = append(promises, folder+": "+whole+", field "+field)
					}
				}
			}
			promises = append(promises, folder+": "+whole)
		}
	}
	return promises
}

// throughAliases adds what follows from each alias "type T = other.T": the type's fields and
// methods are also the alias's, and a signature that names the type also names the alias.
func throughAliases(promises []string) []string {
	for _, promise := range slices.Clone(promises) {
		alias := regexp.MustCompile(`^(\S+): type (\w+) = (\w+)\.(\w+)$`).FindStringSubmatch(promise)
		if alias == nil || alias[2] != alias[4] {
			continue
		}
		folder, name, target := alias[1], alias[2], alias[3]
		declares := regexp.MustCompile(`^(?:\S+/)?` + target + `: ((?:type |func \(\*?)` + name + `\b.*)`)
		mentions := regexp.MustCompile(`\b` + target + `\.` + name + `\b`)
		for _, other := range slices.Clone(promises) {
			if found := declares.FindStringSubmatch(other); found != nil {
				promises = append(promises, folder+": "+found[1])
			} else if mentions.MatchString(other) {
				promises = append(promises, mentions.ReplaceAllString(other, path.Base(folder)+"."+name))
			}
		}
	}
	return promises
}

func dropNames(list *ast.FieldList) {
	if list == nil {
		return
	}
	var bare []*ast.Field
	for _, field := range list.List {
		bare = append(bare, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(1, len(field.Names)))...)
	}
	list.List = bare
}

// broken lists the promises of one listing that a later one does not keep.
func broken(t *testing.T, earlier, later string) []string {
	kept := throughAliases(promisesIn(t, later))
	return slices.DeleteFunc(promisesIn(t, earlier), func(promise string) bool { return slices.Contains(kept, promise) })
}
