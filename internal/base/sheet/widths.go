package sheet

import (
	"regexp"
	"slices"
)

var (
	beforeComma = regexp.MustCompile(`^[-+−]?\d+$`)
	afterComma  = map[Kind]*regexp.Regexp{Number: regexp.MustCompile(`^\d+$|^\d{3}\.\d+$`), Count: regexp.MustCompile(`^\d{3}$`)}
	noteName    = regexp.MustCompile(`(?i)^$|note|comment|remark|about|description`)
)

// checkWidths refuses rows whose cells have slipped out of their columns.
func (t *table) checkWidths() error {
	for c, column := range t.columns {
		if t.separator == ',' && column.Kind != Text {
			if err := t.checkSplitNumbers(column, t.positions[c]); err != nil {
				return err
			}
		}
	}
	for _, r := range t.body {
		if cells := len(r.filled()); cells > len(t.header.cells) {
			return r.place.Errorf("this row has %d cells, but the header has %d; put quotes around any cell that holds %q", cells, len(t.header.cells), string(t.separator))
		}
	}
	return nil
}

// checkSplitNumbers finds an unquoted 0,5 whose second half would pass for a note.
func (t *table) checkSplitNumbers(column Column, position int) error {
	if slices.Contains(t.positions, position+1) || t.holdsNumbers(position+1) {
		return nil
	}
	for _, r := range t.body {
		left, right := r.at(position), r.at(position+1)
		if !left.quoted && !right.quoted && beforeComma.MatchString(left.text) && afterComma[column.Kind].MatchString(right.text) {
			return r.place.Errorf("%[1]s,%[2]s may be one number that its comma has split; write %[3]s with a decimal point and no thousands separator or, if it is %[1]s, as %[1]s.0", left.text, right.text, column.Name)
		}
	}
	return nil
}

// holdsNumbers reports whether a column that we ignore has numbers of its own.
func (t *table) holdsNumbers(position int) bool {
	return !noteName.MatchString(t.header.at(position).text) && !slices.ContainsFunc(t.body, func(r record) bool {
		return len(r.cells) != len(t.body[0].cells) || !numeral.MatchString(r.at(position).text)
	})
}
