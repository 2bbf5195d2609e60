package outline

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// format is the newest of the trees that an outline can hold.
const format = 1

type writer struct{ strings.Builder }

// Text writes the outline as YAML, or as JSON if the file's name says so.
func (o *Outline) Text(name string) string {
	if isJSON(name) {
		return o.json()
	}
	var w writer
	w.comments("", o.Header)
	if o.HasFormat {
		w.line("", "format: "+strconv.Itoa(format), o.Format)
	}
	switch root := orEmpty(o.Root); {
	case root.IsCondition() && !isList(root):
		w.body("", root, root.Key)
	case o.HasFormat || len(o.Subtrees) > 0:
		// Beside other keys, even a lone action must be a list.
		w.line("", "first:", root.Key)
		w.items("  ", &Node{Text: root.Text, Then: root.Then, Else: root.Else, Own: root.Own})
	case root.IsCondition():
		w.items("", root)
	default:
		w.line("", scalar(root.Text), root.Key, root.Own)
	}
	if len(o.Subtrees) > 0 {
		w.line("", "subtrees:", o.Section)
	}
	for _, subtree := range o.Subtrees {
		w.branch("  ", "    ", document.Quote(subtree.Name), subtree.Root)
	}
	w.comments("", o.Footer)
	return w.String()
}

func orEmpty(n *Node) *Node {
	if n == nil {
		return &Node{}
	}
	return n
}

// isList reports whether to write a chain of conditions as a list: if it was one, even
// before the editor put a new condition at its head.
func isList(n *Node) bool { return n.Listed || n.Else.IsCondition() && n.Else.Listed }

func (w *writer) branch(indent, inner, key string, n *Node) {
	n = orEmpty(n)
	switch {
	case !n.IsCondition():
		w.line(indent, key+": "+scalar(n.Text), n.Key, n.Own)
	case isList(n):
		w.line(indent, key+":", n.Key)
		w.items(inner, &Node{Text: n.Text, Then: n.Then, Else: n.Else, Own: n.Own})
	default:
		w.line(indent, key+":", n.Key)
		w.body(inner, n, Notes{})
	}
}

func (w *writer) body(indent string, n *Node, key Notes) {
	w.line(indent, "if: "+scalar(n.Text), key, n.Own)
	w.branch(indent, indent+"  ", "then", n.Then)
	w.branch(indent, indent+"  ", "else", n.Else)
}

func (w *writer) items(indent string, n *Node) {
	for ; n.IsCondition(); n = n.Else {
		w.line(indent, "- if: "+scalar(n.Text), n.Key, n.Own)
		w.branch(indent+"  ", indent+"    ", "then", n.Then)
	}
	w.line(indent, "- else: "+scalar(n.Text), n.Key, n.Own)
}

// line keeps the last comment beside the code, and puts any other above it.
func (w *writer) line(indent, code string, notes ...Notes) {
	beside := ""
	for _, n := range notes {
		if n.Beside != "" && beside != "" {
			w.comments(indent, []string{beside})
		}
		w.comments(indent, n.Above)
		if n.Beside != "" {
			beside = n.Beside
		}
	}
	if gap := len(beside) - len(strings.TrimLeft(beside, " ")); beside != "" {
		code += strings.Repeat(" ", max(gap, 1)) + comment(beside)
	}
	w.WriteString(indent + code + "\n")
}

func (w *writer) comments(indent string, lines []string) {
	for _, line := range lines {
		if line != "" {
			w.WriteString(indent + comment(line))
		}
		w.WriteString("\n")
	}
}

// comment turns any text into a YAML comment of one line.
func comment(text string) string {
	text = strings.NewReplacer("\n", " ", "\r", " ").Replace(strings.TrimSpace(text))
	if !strings.HasPrefix(text, "#") {
		return "# " + text
	}
	return text
}

var plainCondition = regexp.MustCompile(`^[A-Za-z0-9(][\w .()<>=!+*/-]*[\w)]$`)

func scalar(text string) string {
	text = strings.TrimSpace(text)
	if plainCondition.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return document.Quote(text)
}
