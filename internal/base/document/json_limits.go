package document

import "github.com/npc-emotion-lab/genie/internal/base/input"

// JSONLimits bound what a JSON text may hold, since a parsed value takes far more room than its text.
type JSONLimits struct {
	Values int
	Groups int // lists and objects
}

var (
	typedLimits = JSONLimits{Values: maxValues, Groups: maxValues}
	// StoredLimits are about twice what the largest village and the largest trace hold.
	StoredLimits = JSONLimits{Values: 25_000_000, Groups: 5_000_000}
)

// Check counts without allocating. It leaves all other faults to the parser.
func (l JSONLimits) Check(name string, data []byte) error {
	at := input.Place{File: name, Line: 1}
	var values, groups, depth int
	var inString, escaped bool
	for unit := range input.Units(data) {
		at.Column++
		switch {
		case unit == '\n': // no string holds one, so an open quote ends here
			at.Line, at.Column, inString = at.Line+1, 0, false
		case inString:
			inString, escaped = escaped || unit != '"', !escaped && unit == '\\'
		case unit == '"':
			inString = true
		case unit == ',':
			if values++; values >= l.Values {
				return at.Errorf("more values than the limit of %d", l.Values)
			}
		case unit == '[' || unit == '{':
			if depth++; depth > MaxDepth {
				return tooDeep(at)
			}
			if groups++; groups > l.Groups {
				return at.Errorf("more lists and objects than the limit of %d", l.Groups)
			}
		case unit == ']' || unit == '}':
			depth--
		}
	}
	return nil
}
