package document

import (
	"encoding/json"
	"strings"
)

// JSON writes the value on one line, which is YAML too. A scalar without quotes
// is a number or a flag if it looks like one, but "no" and "010" stay text.
func (n *Node) JSON() string {
	var parts []string
	for _, child := range n.Children {
		if n.Kind == Map {
			parts = append(parts, QuoteJSON(child.Key)+": "+child.JSON())
		} else {
			parts = append(parts, child.JSON())
		}
	}
	value, isNumber := n.number()
	switch lower := strings.ToLower(n.Text); {
	case n.Kind == Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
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
