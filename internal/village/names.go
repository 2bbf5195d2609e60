package village

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/sheet"
)

// longestName keeps a full name within the 120 characters that GEDCOM allows.
const longestName = 40

const cellSeparators = ",;\t|"

// nameHeaders are the titles by which a table's column of names is found.
var nameHeaders = []string{"name", "names", "forename", "forenames", "first name", "firstname", "given name", "surname", "surnames", "last name", "lastname", "family name", "town", "towns"}

func (r *ratesReader) name(node *document.Node) string {
	text, err := node.Name()
	name := norm.NFC.String(strings.Join(strings.Fields(text), " ")) // or one name could be spelt two ways
	switch {
	case !r.OK(err):
	case strings.ContainsFunc(name, unicode.IsControl) || !strings.ContainsFunc(name, unicode.IsGraphic):
		r.OK(node.Place.Errorf("the name %s holds a character that cannot be shown", input.Quote(name)))
	case utf8.RuneCountInString(name) > longestName:
		r.OK(node.Place.Errorf("the name %s is longer than %d characters", input.Quote(name), longestName))
	}
	return name
}

// names reads a list, or the file that stands for it.
func (r *ratesReader) names(node *document.Node) (names []string) {
	if r.Err != nil {
		return nil
	}
	items := node.Children
	if node.Kind == document.Scalar || node.Kind == document.Map {
		items = r.namesInFile(node)
	}
	for _, item := range items {
		names = append(names, r.name(item))
	}
	if len(names) == 0 {
		r.OK(node.Place.Errorf("%s holds no names", node.Key))
	}
	return names
}

func (r *ratesReader) namesInFile(node *document.Node) []*document.Node {
	file, column := node, ""
	if node.Kind == document.Map {
		if file = r.section(node, "file", "column").Get("file"); file == nil {
			r.OK(node.Expected("a list of names, or a file"))
			return nil
		}
		if title := node.Get("column"); title != nil {
			column = r.name(title)
		}
	}
	path, err := file.Name()
	if !r.OK(err) {
		return nil
	}
	if file.Place.File == r.path && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.path), path)
	}
	data, err := input.ReadFile(path, sheet.MaxBytes)
	if err != nil {
		r.OK(file.Place.Errorf("%v (names are a [list] or a file)", err))
		return nil
	}
	items, err := parseNames(path, data, column, node.Key)
	if r.OK(err) && len(items) == 0 {
		r.OK(input.Place{File: path}.Errorf("this file holds no names"))
	}
	return items
}

// parseNames reads a table's column or, where there is no header, a plain list.
func parseNames(path string, data []byte, column, key string) ([]*document.Node, error) {
	text, err := input.Text(path, data)
	if err != nil {
		_, err = sheet.Parse(path, data, sheet.Column{Name: "name"}) // which can tell a workbook
		return nil, err
	}
	lines := strings.Split(text, "\n")
	if strings.HasPrefix(strings.ToLower(strings.TrimPrefix(lines[0], `"`)), "sep=") { // Excel's hint could pass for a name
		lines[0] = ""
	}
	if column == "" {
		column = findHeader(lines, key)
	}
	if column == "" {
		return plainNames(path, lines)
	}
	rows, err := sheet.Parse(path, []byte(strings.Join(lines, "\n")), sheet.Column{Name: column})
	var items []*document.Node
	for _, row := range rows {
		if cell := row.Get(column); cell.Kind != document.Empty && input.Fold(cell.Text) != "total" {
			items = append(items, cell)
		}
	}
	return items, err
}

// findHeader prefers the list's own title, so that one table can hold several lists.
func findHeader(lines []string, key string) string {
	const titleLines = 10
	titles := []string{key, strings.TrimSuffix(key, "s")}
	for _, line := range lines[:min(len(lines), titleLines)] {
		if strings.HasPrefix(line, "#") && len(cells(line)) == 1 {
			continue
		}
		for _, title := range slices.Concat(titles, nameHeaders) {
			if input.Index(cells(line), title) >= 0 {
				return title
			}
		}
	}
	return ""
}

// cells splits a line at the separators outside quotes, and drops empty cells.
func cells(line string) (all []string) {
	var cell strings.Builder
	quoted := false
	for i, c := range line + "\n" {
		switch {
		case c == '"' && (quoted || strings.HasSuffix(line[:i], `"`) || strings.TrimSpace(cell.String()) == ""):
			if !quoted && cell.Len() > 0 && line[i-1] == '"' {
				cell.WriteRune(c)
			}
			quoted = !quoted
		case c == '\n' || !quoted && strings.ContainsRune(cellSeparators, c):
			if text := strings.TrimSpace(cell.String()); text != "" {
				all = append(all, text)
			}
			cell.Reset()
		default:
			cell.WriteRune(c)
		}
	}
	return all
}

// plainNames takes a name from each line, or all from a single line.
func plainNames(path string, lines []string) (items []*document.Node, err error) {
	filled := 0
	for i, line := range lines {
		line = strings.TrimSpace(strings.Trim(line, "\x1a"))
		names := cells(line)
		if len(names) == 0 || line[0] == '#' {
			continue
		}
		at := input.Place{File: path, Line: i + 1}
		for _, name := range names {
			items = append(items, &document.Node{Kind: document.Scalar, Text: name, Place: at})
		}
		if filled++; filled > 1 && len(items) > filled {
			return nil, at.Errorf(`there are several columns, and none is headed "name"; add that header, or give {file: FILE, column: TITLE}`)
		}
	}
	return items, nil
}
