package sheet

import (
	"regexp"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

var (
	numeral = regexp.MustCompile(`^[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$`)
	// 1,250 is 1.25 in Berlin and 1250 in London.
	ambiguous = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)
	grouped   = regexp.MustCompile(`^[-+−]?\d{1,3}([.,'’ \x{202f}\x{2009}]\d{2,3})+([.,]\d+)?$`)
)

// decimalMarks returns the marks that the sheet's unambiguous numbers use. If
// they use none, commas between cells imply a point.
func (t *table) decimalMarks() (marks string) {
	for _, r := range t.body {
		for c, column := range t.columns {
			text := r.at(t.positions[c]).text
			if column.Kind == Number && numeral.MatchString(text) && !ambiguous.MatchString(text) && !strings.Contains(marks, markIn(text)) {
				marks += markIn(text)
			}
		}
	}
	if marks == "" && t.separator == ',' {
		return "."
	}
	return marks
}

func markIn(number string) string {
	if i := strings.IndexAny(number, ".,"); i >= 0 {
		return number[i : i+1]
	}
	return ""
}

// respell gives a cell's number a plain minus and a decimal point.
func respell(cell *document.Node, kind Kind, decimalMarks string) error {
	text, mark := cell.Text, markIn(cell.Text)
	switch {
	case ambiguous.MatchString(text) && kind == Number && mark != decimalMarks:
		return cell.Place.Errorf("%s %s could have a thousands separator or three decimals; write %s or %s0", cell.Key, input.Quote(text), strings.Replace(text, mark, "", 1), text)
	case ambiguous.MatchString(text) && kind == Count, !numeral.MatchString(text) && grouped.MatchString(text):
		return cell.Place.Errorf("%s %s has a thousands separator; write the number without it", cell.Key, input.Quote(text))
	case strings.HasSuffix(text, "%"):
		return cell.Place.Errorf("%s must be a plain number, not the percentage %s", cell.Key, input.Quote(text))
	case !numeral.MatchString(text):
		return cell.Expected("a number")
	}
	cell.Text = strings.Replace(strings.Replace(text, ",", ".", 1), "−", "-", 1)
	return nil
}
