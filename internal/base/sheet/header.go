package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// maxTitleLines bounds the search for the header.
const maxTitleLines = 100

// Excel obeys this first line, and pads it like any other row when it saves.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([,;|\t])"?[,;\t ]*\n`)

// findTable takes as the header the first line that names every column. It finds the
// separator by trying each on that line, since counting separators would be misled by
// decimal commas.
func findTable(name, text string, columns []Column) (*table, error) {
	separators := ",;\t"
	if declared := separatorLine.FindStringSubmatch(text); declared != nil {
		separators = declared[1] + separators
	}
	nearest := &table{columns: columns, header: record{place: input.Place{File: name}}}
	rest := text
	for line := 1; line <= maxTitleLines+1 && rest != ""; line++ {
		for _, separator := range []byte(separators) {
			s := scanner{rest: rest, place: input.Place{File: name, Line: line}, separator: separator}
			header, err := s.record()
			if err != nil {
				continue // a title need not be well-formed
			}
			t := &table{separator: separator, header: header, columns: columns}
			for _, column := range columns {
				t.positions = append(t.positions, input.Index(t.names(), column.Name))
			}
			if t.found() == len(columns) {
				return t, t.read(text[:len(text)-len(rest)], &s)
			}
			if t.found() > nearest.found() {
				nearest = t
			}
		}
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return nil, nearest.missingColumn()
}

func (t *table) names() []string {
	names := make([]string, len(t.header.cells))
	for i, c := range t.header.cells {
		names[i] = c.text
	}
	return names
}

func (t *table) found() (count int) {
	for _, position := range t.positions {
		if position >= 0 {
			count++
		}
	}
	return count
}

func (t *table) missingColumn() error {
	var wanted []string
	for _, column := range t.columns {
		wanted = append(wanted, column.Name)
	}
	list := strings.Join(wanted, ", ")
	if t.found() == 0 {
		return t.header.place.Errorf("found no header: a row that names the columns %s, separated by commas, semicolons or tabs", list)
	}
	missing := wanted[slices.Index(t.positions, -1)]
	if typed, isNear := input.Nearest(missing, t.names()); isNear {
		return t.header.place.Errorf("the column %q is missing; is %s meant to be it?", missing, input.Quote(typed))
	}
	return t.header.place.Errorf("the column %q is missing; the header must name %s", missing, list)
}

func (t *table) read(titles string, s *scanner) error {
	for c, column := range t.columns {
		if input.Index(t.names()[t.positions[c]+1:], column.Name) >= 0 {
			return t.header.place.Errorf("the column %q is repeated; rename or remove one", column.Name)
		}
	}
	if err := t.checkTitles(titles); err != nil {
		return err
	}
	for s.rest != "" {
		r, err := s.record()
		if err != nil {
			return err
		}
		if !t.isBlank(r) {
			t.body = append(t.body, r)
		}
	}
	return nil
}

// checkTitles catches a sheet that was sorted together with its header, whose
// first rows would be lost as titles.
func (t *table) checkTitles(titles string) error {
	lines := strings.Split(titles, "\n")
	if len(lines) < 2 {
		return nil
	}
	s := scanner{rest: lines[len(lines)-2], place: t.header.place, separator: t.separator}
	s.place.Line--
	above, _ := s.record() // whatever cells it has are enough
	if len(above.filled()) == 0 {
		return nil
	}
	for c, column := range t.columns {
		if column.Kind != Text && !numeral.MatchString(above.at(t.positions[c]).text) {
			return nil
		}
	}
	return above.place.Errorf("this looks like a row of the table, but the header is below it; move the header up or, if this is a title, leave a blank row under it")
}
