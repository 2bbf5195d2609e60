package config

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// yamlText builds commented YAML.
type yamlText struct{ strings.Builder }

func (y *yamlText) line(comment, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if comment != "" {
		text = fmt.Sprintf("%-30s # %s", text, comment)
	}
	y.WriteString(text + "\n")
}

func (y *yamlText) keys(keys []Key) {
	for _, key := range keys {
		indent := strings.Repeat("  ", min(len(key.section), 1))
		comment := cmp.Or(key.comment, strings.ToLower(key.About[:1])+key.About[1:])
		y.line(strings.TrimPrefix(comment, "-"), "%s%s: %s", indent, key.Name, key.text())
	}
}

func (y *yamlText) comment(lines ...string) {
	for _, line := range lines {
		y.WriteString("# " + line + "\n")
	}
}

// yamlString also quotes the words that other programs would read as flags.
func yamlString(text string) string {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return document.QuoteJSON(text)
	}
	return document.Quote(text)
}

func yamlList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = yamlString(name)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

var number = document.FormatNumber

// oneLineText writes a value as YAML on one line.
func oneLineText(node *document.Node) string {
	return flowText(node, func(n *document.Node) string { return n.Text })
}

// flowText is oneLineText with the caller's text for each scalar.
func flowText(node *document.Node, scalar func(*document.Node) string) string {
	var parts []string
	for _, child := range node.Children {
		part := flowText(child, scalar)
		if node.Kind == document.Map {
			part = yamlString(child.Key) + ": " + part
		}
		parts = append(parts, part)
	}
	switch node.Kind {
	case document.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case document.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case document.Empty:
		return "null"
	default:
		return yamlString(scalar(node))
	}
}
