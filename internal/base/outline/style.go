package outline

import (
	"cmp"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A style is how one condition is written, for a new one to copy.
type style struct {
	flow                  bool
	margin                string
	ifKey, thenKey, colon string
	opening, closing      string // the braces, with the space within them
	between               string // two entries
	testQuote, nameQuote  byte
}

// styleOf reads the style of a condition's map.
func (s *source) styleOf(m *span) (style, bool) {
	if m == nil || m.entry("if") == nil || m.entry("then") == nil {
		return style{}, false
	}
	test, then := m.entry("if"), m.entry("then")
	found := style{
		flow: m.flow, margin: s.margin(m),
		ifKey: s.text[test.lead:test.keyEnd], thenKey: s.text[then.lead:then.keyEnd], colon: s.text[test.keyEnd:test.start],
		opening:   s.punctuation(m.start, m.children[0].lead),
		closing:   s.punctuation(m.children[len(m.children)-1].end, m.end),
		between:   s.punctuation(m.children[0].end, m.children[1].lead),
		testQuote: s.text[test.start], nameQuote: s.text[test.start],
	}
	if strings.ContainsAny(found.colon, "\n&") {
		found.colon = ": "
	}
	if then.Kind == document.Scalar {
		found.nameQuote = s.text[then.start]
	}
	return found, true
}

// styleNear returns the style of the nearest condition that fits, or else a plain one.
func (s *source) styleNear(at int, flow bool, fits func(*span) bool) style {
	nearest := style{ifKey: "if", thenKey: "then", colon: ": ", between: "\n"}
	if flow {
		nearest.flow, nearest.opening, nearest.between, nearest.closing = true, "{", ", ", "}"
	}
	if isJSON(s.name) {
		nearest.ifKey, nearest.thenKey = `"if"`, `"then"`
	}
	least := len(s.text)
	s.outline.Walk(func(place **Node) {
		m := s.spanOf(*place)
		if found, ok := s.styleOf(m); ok && fits(m) && max(m.start-at, at-m.start) < least {
			nearest, least = found, max(m.start-at, at-m.start)
		}
	})
	return nearest
}

// key spells a key with the quotes and the letter case of "then".
func (st style) key(word string) string {
	model := strings.Trim(st.thenKey, `"'`)
	switch model {
	case "THEN":
		word = strings.ToUpper(word)
	case "Then":
		word = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Replace(st.thenKey, model, word, 1)
}

// quoted writes a scalar like one that starts with the given character.
func (s *source) quoted(text string, first byte) string {
	switch {
	case first == '"' || isJSON(s.name):
		return document.QuoteJSON(text)
	case first == '\'' && !strings.Contains(text, "\n"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return scalar(text)
}

// step returns the file's indentation of one level, by the nearest map that shows it.
func (s *source) step(at int) string {
	var nearest *span
	distance := func(v *span) int { return max(v.start-at, at-v.start) }
	for _, v := range s.spans {
		if !v.hasKey() || len(v.children) == 0 || !s.startsLine(v.lead) || len(s.indent(v.children[0].lead)) <= s.column(v.lead) {
			continue
		}
		// Lists come second, since some people indent them differently.
		if nearest == nil || cmp.Or(cmp.Compare(nearest.Kind, v.Kind), distance(v)-distance(nearest), v.start-nearest.start) < 0 {
			nearest = v
		}
	}
	if nearest == nil {
		return cmp.Or(s.oldStep, "  ")
	}
	return s.indent(nearest.children[0].lead)[s.column(nearest.lead):]
}
