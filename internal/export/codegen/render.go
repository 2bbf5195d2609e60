package codegen

import (
	"bytes"
	"io/fs"
	"maps"
	"math"
	"strconv"
	"strings"
	"text/template"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

// Notice is the first comment of a generated file.
const Notice = "Written by genie export. Export again instead of editing."

// Render returns a back end's files, by their paths below the top folder of its sources.
// It executes each .tmpl file on the data, and copies any other.
func (v *View) Render(sources fs.FS, data any, own template.FuncMap) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || v.Moods == nil && strings.HasPrefix(strings.ToLower(entry.Name()), "mood") {
			return err
		}
		source, err := fs.ReadFile(sources, path)
		name, isTemplate := strings.CutSuffix(path, ".tmpl")
		if err == nil && isTemplate {
			source, err = v.execute(template.New(path), string(source), data, own)
		}
		_, name, _ = strings.Cut(name, "/")
		files[name] = source
		return err
	})
}

func (v *View) execute(t *template.Template, source string, data any, own template.FuncMap) ([]byte, error) {
	functions := template.FuncMap{
		"string": v.syntax.String, "comment": v.syntax.Comment, "double": v.syntax.Number, "doubles": listOf(v.syntax.Number),
		"number": document.FormatNumber, "limit": limitOf, "sign": signOf, "tree": v.treeSource, "reads": v.sensesRead, "felt": v.moodEvents,
		"wholes": listOf(strconv.Itoa), "notice": func() string { return Notice },
	}
	maps.Copy(functions, own)
	if _, err := t.Funcs(functions).Parse(source); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := t.Execute(&out, data)
	return out.Bytes(), err
}

// listOf returns a function that writes values as literals, with commas between them.
func listOf[T any](literal func(T) string) func([]T) string {
	return func(values []T) string {
		literals := make([]string, len(values))
		for i, value := range values {
			literals[i] = literal(value)
		}
		return strings.Join(literals, ", ")
	}
}

func limitOf(band export.Band) float64 {
	if band.Limit == nil {
		return math.Inf(1)
	}
	return *band.Limit
}

// signOf is 0 for a push by an event, 1 for one by a sense that rises, and -1 for one by a sense that falls.
func signOf(push moods.Push) int { return map[moods.Kind]int{moods.Rise: 1, moods.Fall: -1}[push.On] }
