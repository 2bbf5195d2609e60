package document

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// refuseTabs gives a clear error for indenting with tabs, which the library reports
// obscurely. JSON, which is also YAML, may indent with tabs.
func refuseTabs(name, text string) error {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil
	}
	for i, line := range strings.Split(text, "\n") {
		rest := strings.TrimLeft(line, " \t")
		if rest != "" && rest[0] != '#' && strings.Contains(line[:len(line)-len(rest)], "\t") {
			return input.Place{File: name, Line: i + 1}.Errorf("this line is indented with a tab; YAML needs spaces")
		}
	}
	return nil
}

var (
	doubleQuoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	goodEscape   = regexp.MustCompile(`\\(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[^xuU])`)
)

// refuseBadEscapes catches "C:\Users\...", since the library takes any letters after \U for hexadecimal digits.
func refuseBadEscapes(name, text string, tokens token.Tokens) error {
	hasQuotes := map[int]bool{} // by line
	for _, t := range tokens {
		if t.Type == token.DoubleQuoteType {
			hasQuotes[t.Position.Line] = true
		}
	}
	for i, line := range strings.Split(text, "\n") {
		if !hasQuotes[i+1] {
			continue
		}
		code, _ := SplitComment(line)
		for _, quoted := range doubleQuoted.FindAllString(code, -1) {
			if strings.Contains(goodEscape.ReplaceAllString(quoted, ""), `\`) {
				return input.Place{File: name, Line: i + 1}.Errorf("this is not valid YAML: %s", input.BackslashAdvice)
			}
		}
	}
	return nil
}

// lineAt returns a line, counted from 1, or "" if there is none.
func lineAt(text string, number int) string {
	for line := range strings.SplitSeq(text, "\n") {
		number--
		if number == 0 {
			return line
		}
	}
	return ""
}

// yamlSlip names the likely cause of the library's complaint about a line.
func yamlSlip(complaint, line string) string {
	code, _ := SplitComment(line)
	switch slip := input.Slip(code); {
	case strings.Contains(code, `\`) && (strings.Contains(complaint, "escape") || strings.Contains(complaint, "double-quoted")):
		return " (" + input.BackslashAdvice + ")"
	case slip != "":
		return slip
	case strings.Contains(complaint, "not allowed in this context"):
		return "; keys that belong together, such as if, then and else, must start in the same column"
	case strings.Contains(complaint, "tab character"):
		return " (type a space in place of the tab)"
	case strings.Contains(complaint, "non-map value"):
		return " (write key: value, with a colon and a space)"
	}
	return ""
}

var commaInNumber = regexp.MustCompile(`:\s*(-?\d+,\d+)`)

// jsonSlip is yamlSlip for JSON.
func jsonSlip(complaint error, line string) string {
	switch cause, split := complaint.Error(), commaInNumber.FindStringSubmatch(line); {
	case strings.Contains(cause, "escape"):
		return " (a backslash starts an escape; write a path with /)"
	case strings.Contains(cause, "character '/'"), strings.Contains(cause, "character '#'"):
		return " (JSON has no comments)"
	case strings.Contains(cause, "'}' looking for beginning of object"), strings.Contains(cause, "']' looking for beginning of value"):
		return " (remove the comma after the last item)"
	case split != nil:
		return " (" + splitByComma(split[1]) + ")"
	case strings.ContainsAny(line, "“”`"):
		return input.Slip(line)
	}
	return ""
}

var numberWithComma = regexp.MustCompile(`^[-+]?[\d.]+,\d[\d.]*$`)

// splitBetween returns "0,7" for the two entries that YAML finds in {skill: 0,7}, and "" for any others.
func splitBetween(first, second *ast.MappingValueNode) string {
	if second.Value.Type() != ast.NullType {
		return ""
	}
	return numberWithComma.FindString(first.Value.GetToken().Value + "," + strings.TrimRight(second.Key.GetToken().Origin, " \n"))
}

// spacingOf writes the scalars of a list in brackets, with a space after each comma that has one.
func spacingOf(list *ast.SequenceNode) string {
	var items []string
	for _, value := range list.Values {
		if _, isScalar := value.(ast.ScalarNode); isScalar && list.IsFlowStyle {
			items = append(items, value.GetToken().Origin)
		}
	}
	return strings.Join(items, ",")
}
