package document

import (
	"encoding/json"
	"strings"
)

// JSON writes the value on one line, which is YAML too. A scalar without quotes
// is a number or a flag if it looks like one, but "no" and "010" stay text.
func (n *Node) JSON() string {
	value, isNumber := n.number()
	switch lower := strings.ToLower(n.Text); {
	case n.Kind == Map, n.Kind == List:
		return n.bracketed(QuoteJSON, (*Node).JSON)
	case n.Kind == Empty:
		return "null"
	case n.Quoted:
	case lower == "true" || lower == "false":
		return lower
	case isNumber && json.Valid([]byte(n.Text)):
		return n.Text // exact, even beyond 53 bits
	case isNumber && !strings.Contains(lower, "x") && (strings.Contains(lower, ".") || lower[0] == '+'):
		return FormatNumber(value)
	}
	return QuoteJSON(n.Text)
}
