package document

import "strings"

// SplitComment cuts a line of YAML before the spaces that lead to its comment, if it has one.
func SplitComment(line string) (code, comment string) {
	var quote byte
	for i := 0; i < len(line); i++ {
		afterGap := i == 0 || strings.IndexByte(" \t", line[i-1]) >= 0
		switch c := line[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(line[i:], "''"):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (afterGap || strings.IndexByte("[{,:", line[i-1]) >= 0):
			quote = c
		case c == '#' && afterGap:
			code = strings.TrimRight(line[:i], " \t")
			return code, line[len(code):]
		}
	}
	return line, ""
}
