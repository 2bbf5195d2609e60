package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A reader notes the line of each place that can hold comments.
type reader struct {
	document.Reader
	slots   []commentSlot
	sources map[*Node]*document.Node // a condition's map, or a name's scalar
}

// A commentSlot is a line that can have comments, and where they are kept.
type commentSlot struct {
	line  int
	notes *Notes
}

// Read returns the outline of a tree's text. A branch that is missing becomes an
// empty name. It fails if the text holds anything that an outline would lose.
func Read(name, text string) (*Outline, error) {
	file, err := document.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	return newReader().read(file, text)
}

func newReader() *reader { return &reader{sources: map[*Node]*document.Node{}} }

func (r *reader) read(file *document.Node, text string) (*Outline, error) {
	if err := file.CheckFormat(format); err != nil {
		return nil, err
	}
	o := &Outline{Subtrees: []Subtree{}}
	if key := file.Take("format"); key != nil {
		o.HasFormat = true
		r.addSlot(key.KeyPlace.Line, &o.Format)
	}
	section := file.Take("subtrees")
	if section != nil {
		r.addSlot(section.KeyPlace.Line, &o.Section)
	}
	for _, entry := range r.Entries(section) {
		o.Subtrees = append(o.Subtrees, Subtree{entry.Key, entry.KeyPlace.Line, r.branch(entry, 0)})
	}
	o.Root = r.node(file)
	count := 0
	o.Walk(func(place **Node) {
		count++
		(*place).ID = count
	})
	r.attach(o, strings.Split(strings.TrimRight(text, "\n"), "\n"))
	return o, r.Err
}

func (r *reader) addSlot(line int, notes *Notes) { r.slots = append(r.slots, commentSlot{line, notes}) }

// branch reads the value of a key, which may be missing from the condition on that line.
func (r *reader) branch(source *document.Node, line int) *Node {
	if source == nil {
		return &Node{Line: line}
	}
	n := r.node(source)
	r.addSlot(source.KeyPlace.Line, &n.Key)
	return n
}

func (r *reader) node(source *document.Node) *Node {
	switch {
	case source.Kind == document.List:
		return r.list(source, source.Children)
	case source.Kind != document.Map || len(source.Children) == 0:
		n := &Node{Text: source.Text, Line: source.Place.Line}
		r.sources[n] = source
		return n
	case source.Get("first") != nil:
		r.OK(source.Only("first"))
		return r.branch(source.Get("first"), 0)
	}
	n := r.condition(source)
	n.Else = r.branch(source.Get("else"), n.Line)
	return n
}

func (r *reader) condition(source *document.Node) *Node {
	r.OK(source.Only("if", "then", "else"))
	n := &Node{Line: source.Place.Line}
	r.sources[n] = source
	if test := source.Get("if"); test != nil {
		if len(test.Children) > 0 {
			r.OK(test.Expected("a condition, such as health < afraid"))
		}
		n.Text, n.Line = strings.TrimSpace(strings.ReplaceAll(test.Text, "\n", " ")), test.Place.Line
		r.addSlot(test.KeyPlace.Line, &n.Own)
	}
	n.Then = r.branch(source.Get("then"), n.Line)
	return n
}

func (r *reader) list(list *document.Node, items []*document.Node) *Node {
	if len(items) == 0 {
		return &Node{Line: list.Place.Line}
	}
	item := items[0]
	if item.Get("if") != nil && item.Get("else") == nil {
		n := r.condition(item)
		n.Listed, n.Else = true, r.list(list, items[1:])
		return n
	}
	if len(items) > 1 {
		r.OK(items[1].Place.Errorf("this item can never run: the one before it always decides"))
	}
	if len(item.Children) == 1 && item.Get("else") != nil {
		return r.branch(item.Get("else"), 0)
	}
	return r.node(item)
}

// attach gives each comment to the first slot on its line or after it.
func (r *reader) attach(o *Outline, lines []string) {
	slices.SortStableFunc(r.slots, func(a, b commentSlot) int { return cmp.Compare(a.line, b.line) })
	begun := false
	for i, line := range lines {
		for len(r.slots) > 0 && r.slots[0].line <= i {
			r.slots = r.slots[1:]
		}
		code, comment := document.SplitComment(line)
		isCode := strings.TrimSpace(code) != ""
		begun = begun || isCode
		switch {
		case isCode && comment == "":
		case !begun:
			o.Header = append(o.Header, strings.TrimSpace(comment))
		case len(r.slots) == 0:
			o.Footer = append(o.Footer, strings.TrimSpace(comment))
		case r.slots[0].line == i+1:
			notes := r.slots[0].notes
			if notes.Beside != "" { // as in "first:" and the "else:" below it
				notes.Above = append(notes.Above, strings.TrimSpace(notes.Beside))
			}
			notes.Beside = comment
		default:
			r.slots[0].notes.Above = append(r.slots[0].notes.Above, strings.TrimSpace(comment))
		}
	}
}
