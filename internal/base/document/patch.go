package document

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Patch returns YAML text with the value at a path replaced or, for nil,
// removed. Every comment stays, and so do the lines of other keys.
func Patch(name, text string, path []string, value *Node) (string, error) {
	root, err := Parse(name, []byte(text))
	if err != nil {
		return "", err
	}
	want := withValue(root, path, value)
	if Same(root, want) {
		return text, nil
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	if isBlock(root, lines) {
		lines = patchBlock(lines, root, path, value)
	} else {
		lines = commentsIn(lines)
		for _, entry := range want.Children {
			lines = append(lines, entryLines("", entry, 0)...)
		}
	}
	patched := strings.Join(lines, "\n") + "\n"
	// An anchor, say, can make a line count in more places than one.
	if got, err := Parse(name, []byte(patched)); err != nil || !Same(got, want) {
		return "", input.Place{File: name}.Errorf("%s is written in a way that cannot be changed safely; change it in a text editor", strings.Join(path, "."))
	}
	return patched, nil
}

// Same reports whether two values are the same, however they are written. An empty map or list is nothing.
func Same(a, b *Node) bool {
	if a.Kind == Scalar || b.Kind == Scalar {
		return a.Kind == b.Kind && a.Text == b.Text
	}
	return slices.EqualFunc(a.Children, b.Children, func(x, y *Node) bool {
		return a.Kind == b.Kind && (a.Kind == List || x.Key == y.Key) && Same(x, y)
	})
}

// withValue returns a changed copy of a node, which may be nil.
func withValue(node *Node, path []string, value *Node) *Node {
	if len(path) == 0 {
		return value.Clone()
	}
	changed, key := &Node{Kind: Map}, path[0]
	if node != nil && node.Kind == Map {
		changed = node.Clone()
	}
	old := changed.Get(key)
	if value == nil && (old == nil || len(path) == 1) {
		changed.Take(key)
		return changed
	}
	inner := withValue(old, path[1:], value)
	inner.Key = key
	if old != nil {
		inner.Key = old.Key
	}
	changed.Put(inner)
	return changed
}

// isBlock reports whether each key of a map starts a line of its own, without braces.
func isBlock(node *Node, lines []string) bool {
	if node.Kind != Map || len(node.Children) == 0 {
		return false
	}
	for _, line := range lines[max(node.KeyPlace.Line-1, 0):max(node.Children[0].KeyPlace.Line, node.KeyPlace.Line)] {
		if code, _ := SplitComment(line); strings.HasSuffix(strings.TrimSpace(code), "{") && !strings.Contains(code, node.Children[0].Key) {
			return false
		}
	}
	return !slices.ContainsFunc(node.Children, func(entry *Node) bool {
		return indentOf(lines[entry.KeyPlace.Line-1]) != entry.KeyPlace.Column-1 || entry.KeyPlace.Line <= node.KeyPlace.Line
	})
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// patchBlock rewrites only the lines of the innermost block entry on the path.
func patchBlock(lines []string, block *Node, path []string, value *Node) []string {
	entry := block.Get(path[0])
	if entry != nil && len(path) > 1 && isBlock(entry, lines) {
		return patchBlock(lines, entry, path[1:], value)
	}
	last := block.Children[len(block.Children)-1]
	indent := strings.Repeat(" ", last.KeyPlace.Column-1)
	var written []string
	if changed := withValue(block, path, value).Get(path[0]); changed != nil {
		written = entryLines(indent, changed, 0)
	}
	if entry == nil {
		return slices.Insert(lines, endOf(last, lines), written...)
	}
	first, end := entry.KeyPlace.Line-1, endOf(entry, lines)
	if starts := itemStarts(lines[first+1 : end]); len(path) == 1 && value != nil && value.Kind == List && len(value.Children) > 0 &&
		entry.Kind == List && len(starts) == len(entry.Children) && len(starts) > 0 {
		return slices.Replace(lines, first+1, end, patchItems(lines[first+1:end], starts, entry.Children, value.Children)...)
	}
	kept := commentsIn(lines[first:end])
	if code, comment := SplitComment(lines[first]); comment != "" && written != nil {
		// The comment keeps its column, if there is room.
		comment = strings.TrimLeft(comment, " \t")
		gap := len(lines[first]) - len(comment) - len(written[0])
		if len(lines[first])-len(comment)-len(code) == 1 {
			gap = 1
		}
		written[0], kept = written[0]+strings.Repeat(" ", max(gap, 1))+comment, kept[1:]
	}
	return slices.Replace(lines, first, end, slices.Concat(kept, written)...)
}

// itemStarts finds the lines that begin the items of a list, if it is written with dashes.
func itemStarts(lines []string) (starts []int) {
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "- ") && (starts == nil || indentOf(line) == indentOf(lines[starts[0]])) {
			starts = append(starts, i)
		}
	}
	return starts
}

// patchItems keeps the lines of each item that stays, and the comments of each that changes or goes.
func patchItems(lines []string, starts []int, old, wanted []*Node) []string {
	patched, dash := slices.Clone(lines[:starts[0]]), strings.Repeat(" ", indentOf(lines[starts[0]]))+"- "
	for starts = append(starts, len(lines)); len(old) > 0 || len(wanted) > 0; {
		stays := len(old) > 0 && len(wanted) > 0 && Same(old[0], wanted[0])
		if !stays && len(wanted) > len(old) {
			patched, wanted = append(patched, dash+flow(wanted[0])), wanted[1:]
			continue
		}
		item := lines[starts[0]:starts[1]]
		switch {
		case stays:
			patched, wanted = append(patched, item...), wanted[1:]
		case len(wanted) < len(old):
			patched = append(patched, commentsIn(item)...)
		default:
			_, comment := SplitComment(item[0])
			patched, wanted = append(append(patched, dash+flow(wanted[0])+comment), commentsIn(item[1:])...), wanted[1:]
		}
		old, starts = old[1:], starts[1:]
	}
	return patched
}

// endOf returns the position after an entry's last line of code.
func endOf(entry *Node, lines []string) int {
	end, indent := entry.KeyPlace.Line, entry.KeyPlace.Column-1
	for i := end; i < len(lines); i++ {
		code, _ := SplitComment(lines[i])
		switch start := strings.TrimSpace(code); {
		case start == "":
		case indentOf(code) > indent, indentOf(code) == indent && strings.IndexByte("-]}", start[0]) >= 0:
			end = i + 1
		default:
			return end
		}
	}
	return end
}

func commentsIn(lines []string) (comments []string) {
	for _, line := range lines {
		if _, comment := SplitComment(line); comment != "" {
			comments = append(comments, line[:indentOf(line)]+strings.TrimLeft(comment, " \t"))
		}
	}
	return comments
}

// entryLines writes a key and its value. A map gives each of its entries a line,
// unless it is nested and fits in braces within width columns.
func entryLines(indent string, entry *Node, width int) []string {
	head := indent + Quote(entry.Key) + ":"
	line := strings.TrimRight(head+" "+flow(entry), " ")
	if entry.Kind != Map || len(entry.Children) == 0 || indent != "" && len(line) <= width {
		return []string{line}
	}
	lines := []string{head}
	for _, child := range entry.Children {
		lines = append(lines, entryLines(indent+"  ", child, width)...)
	}
	return lines
}

// flow writes a value on one line, in YAML's flow style.
func flow(node *Node) string {
	switch {
	case node.Kind == Empty:
		return ""
	case node.Kind != Scalar:
		return node.bracketed(Quote, flow)
	case plainPhrase.MatchString(node.Text):
		return node.Text
	}
	return Quote(node.Text)
}

// bracketed writes a list as [a, b] or a map as {key: a}, a form that YAML and JSON share.
func (n *Node) bracketed(writeKey func(string) string, writeValue func(*Node) string) string {
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = writeValue(child)
		if n.Kind == Map {
			parts[i] = writeKey(child.Key) + ": " + parts[i]
		}
	}
	if n.Kind == Map {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

var plainScalar = regexp.MustCompile(`^(-?\d|[A-Za-z])[\w.-]*$`)

// plainPhrase matches words or a formula that need no quotes, even within braces.
var plainPhrase = regexp.MustCompile(`^(-?\d|[A-Za-z])[\w.;*/()+-]*( [\w.;*/()+-]+)+$`)

// Quote writes text as a YAML scalar, in quotes only if it needs them.
func Quote(text string) string {
	if plainScalar.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return QuoteJSON(text)
}

// QuoteJSON writes text as a JSON string, which is also a YAML one.
func QuoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(quoted.String())
}
