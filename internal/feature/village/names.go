package village

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/sheet"
)

// maxNameLength keeps a full name within the 120 characters that GEDCOM allows.
const maxNameLength = 40

func (r *ratesReader) name(node *document.Node) string {
	text, err := node.Name()
	name := norm.NFC.String(strings.Join(strings.Fields(text), " ")) // or one name could be spelt two ways
	switch {
	case !r.OK(err):
	case strings.ContainsFunc(name, unicode.IsControl) || !strings.ContainsFunc(name, unicode.IsGraphic):
		r.OK(node.Place.Errorf("the name %s holds a character that cannot be shown", input.Quote(name)))
	case utf8.RuneCountInString(name) > maxNameLength:
		r.OK(node.Place.Errorf("the name %s is longer than %d characters", input.Quote(name), maxNameLength))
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
		file = r.section(node, "file", "column").Get("file")
		if file == nil {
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

const cellSeparators = ",;\t|"

var (
	forenameTitles = []string{"forename", "forenames", "first name", "first names", "firstname", "given name"}
	// listTitles head the column of one list, the likeliest first.
	listTitles = map[string][]string{
		Female:     append([]string{Female, "women", "girls"}, forenameTitles...),
		Male:       append([]string{Male, "men", "boys"}, forenameTitles...),
		"surnames": {"surname", "surnames", "last name", "last names", "lastname", "family name"},
		"towns":    {"town", "towns"},
	}
	anyListTitles = []string{"name", "names"}

	sexTitles = []string{"sex", "gender"}
	sexLabels = map[string][]string{Female: {"f", Female, "g", "girl", "w", "woman"}, Male: {"m", Male, "b", "boy", "man"}}
	eitherSex = []string{"", "any", "both", "u", "unisex"}

	// notAName matches a count, a bulleted or numbered item, or the start of a JSON list.
	notAName = regexp.MustCompile(`^[\d\s.,]+$|^([-*•]|\d+[.)])\s|^[\[{]`)
)

// parseNames reads a table's column or, where there is no header, a plain list.
func parseNames(path string, data []byte, given, key string) ([]*document.Node, error) {
	text, err := input.Text(path, data)
	if err != nil {
		_, err = sheet.Parse(path, data, sheet.Column{Name: "name"}) // whose error recognises a workbook
		return nil, err
	}
	lines := strings.Split(text, "\n")
	if strings.HasPrefix(strings.ToLower(strings.TrimPrefix(lines[0], `"`)), "sep=") { // Excel's hint could pass for a name
		lines[0] = ""
	}
	header, column := findHeader(lines, given, key)
	var items []*document.Node
	if column == "" {
		items, err = plainNames(path, lines)
	} else {
		items, err = columnNames(path, lines, header, column, key)
	}
	for _, item := range items {
		if err == nil && notAName.MatchString(item.Text) {
			err = item.Place.Errorf("%s is not a name; write one name on each line, with no number, bullet or bracket", input.Quote(item.Text))
		}
	}
	return items, err
}

// findHeader returns the header's cells and the title of the list's column, which may be
// given. Another list's title is accepted only in a file of one column; otherwise forenames
// could be read as surnames.
func findHeader(lines []string, given, key string) (header []string, column string) {
	const titleLines = 10
	for _, line := range lines[:min(len(lines), titleLines)] {
		header, titles := cells(line), slices.Concat(listTitles[key], anyListTitles)
		switch {
		case given != "":
			titles = []string{given}
		case len(header) == 1:
			titles = slices.Concat(titles, forenameTitles, listTitles["surnames"], listTitles["towns"])
		}
		for _, title := range titles {
			if input.Index(header, title) >= 0 {
				return header, title
			}
		}
	}
	return nil, given
}

// columnNames keeps to the list's own sex where a table gives one, as registers of births do.
func columnNames(path string, lines, header []string, column, key string) (items []*document.Node, err error) {
	columns := []sheet.Column{{Name: column}}
	if i := slices.IndexFunc(sexTitles, func(title string) bool { return input.Index(header, title) >= 0 }); i >= 0 && sexLabels[key] != nil {
		columns = append(columns, sheet.Column{Name: sexTitles[i]})
	}
	rows, err := sheet.Parse(path, []byte(strings.Join(lines, "\n")), columns...)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		cell := row.Get(column)
		if cell.Kind == document.Empty || input.Fold(cell.Text) == "total" {
			continue
		}
		if len(columns) > 1 {
			sex := row.Get(columns[1].Name).Text
			if input.Index(slices.Concat(sexLabels[Female], sexLabels[Male], eitherSex), sex) < 0 {
				return nil, row.Place.Errorf("the %s of %s is %s; write F, M or any", columns[1].Name, input.Quote(cell.Text), input.Quote(sex))
			}
			if input.Index(slices.Concat(sexLabels[key], eitherSex), sex) < 0 {
				continue
			}
		}
		items = append(items, cell)
	}
	return items, nil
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
		filled++
		if filled > 1 && len(items) > filled {
			return nil, at.Errorf(`there are several columns, and none is headed "name"; add that header, or give {file: FILE, column: TITLE}`)
		}
	}
	return items, nil
}
