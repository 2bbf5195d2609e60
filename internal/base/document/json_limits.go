package document

import (
	"bufio"
	"bytes"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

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

// Check counts commas and brackets in one pass, without copying the text, so that it can run
// before the parser does. It leaves all other errors to the parser.
func (l JSONLimits) Check(name string, data []byte) error {
	at := input.Place{File: name, Line: 1}
	var values, groups, depth int
	var inString, escaped bool
	text := bufio.NewReader(input.Decode(bytes.NewReader(data)))
	for char, err := text.ReadByte(); err == nil; char, err = text.ReadByte() {
		at.Column++
		switch {
		case char == '\n': // no string holds one, so an open quote ends here
			at.Line, at.Column = at.Line+1, 0
			inString = false
		case inString:
			inString, escaped = escaped || char != '"', !escaped && char == '\\'
		case char == '"':
			inString = true
		case char == ',':
			values++
			if values >= l.Values {
				return at.Errorf("more values than the limit of %d", l.Values)
			}
		case char == '[' || char == '{':
			depth++
			if depth > MaxDepth {
				return tooDeep(at)
			}
			groups++
			if groups > l.Groups {
				return at.Errorf("more lists and objects than the limit of %d", l.Groups)
			}
		case char == ']' || char == '}':
			depth--
		}
	}
	return nil
}
