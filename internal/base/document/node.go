// Package document reads YAML and JSON into one small syntax tree whose every value keeps
// its file, line and column, so that later checks can point at it. It also patches YAML text
// in place, keeping the comments.
package document

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Limits on a document. Aliases count as the values that they stand for.
const (
	MaxYAMLBytes = input.MiB
	MaxDepth     = 200
	maxValues    = 200_000
)

// A Kind is the shape of a value.
type Kind int

// The kinds of value.
const (
	Empty Kind = iota
	Scalar
	List
	Map
)

// A Node is one value. Scalars stay text until a caller says what it expects,
// so YAML's guesses ("no" is false, "010" is 8) never apply.
type Node struct {
	Kind     Kind
	Place    input.Place // of a scalar, where its text starts
	Key      string      // as typed; a list's items carry the list's key
	KeyPlace input.Place
	Text     string
	Quoted   bool    // so it is a string, whatever it looks like
	Children []*Node // a list's items or a map's values, in file order; see also [ParseOutline]

	stored  bool   // so a point is decimal, even in 2.000
	spacing string // of a list in brackets: its items and commas, with the spaces as typed
	unread  *unreadGroup
}

// Parse reads a file's bytes as JSON if its name says so, and otherwise as YAML.
func Parse(name string, data []byte) (*Node, error) {
	if err := input.CheckSize(name, data, MaxYAMLBytes); err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(name), ".json") {
		return parseJSON(name, data, typedLimits)
	}
	return parseYAML(name, data)
}

// Get returns a map's value for key, compared folded, or nil. A nil node has no keys.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	key = input.Fold(key)
	for _, child := range n.children() {
		if input.Fold(child.Key) == key {
			return child
		}
	}
	return nil
}

// Entries returns a map's values. A missing or empty value has none.
func (n *Node) Entries() ([]*Node, error) {
	if n == nil || n.Kind == Empty {
		return nil, nil
	}
	if n.Kind != Map {
		return nil, n.Expected("key: value pairs")
	}
	return n.children(), nil
}

// Only checks that the node is a map with none but the given keys.
func (n *Node) Only(keys ...string) error {
	entries, err := n.Entries()
	for _, entry := range entries {
		if input.Index(keys, entry.Key) < 0 {
			return entry.KeyPlace.Errorf("%s", input.Unknown("key", entry.Key, keys))
		}
	}
	return err
}

// Items returns a list's items. A single value counts as a list of one.
func (n *Node) Items() []*Node {
	switch {
	case n == nil || n.Kind == Empty:
		return nil
	case n.Kind == List:
		return n.children()
	}
	return []*Node{n}
}

// Len counts the values of a list or a map, without reading them. A nil node has none.
func (n *Node) Len() int {
	switch {
	case n == nil:
		return 0
	case n.unread != nil:
		return n.unread.length
	}
	return len(n.Children)
}

// Name returns a scalar's text, which must not be blank.
func (n *Node) Name() (string, error) {
	if n.Kind != Scalar || strings.TrimSpace(n.Text) == "" {
		return "", n.Expected("a name")
	}
	return strings.TrimSpace(n.Text), nil
}

// Choice returns the position among names of the one that the node holds.
func (n *Node) Choice(kind string, names []string) (int, error) {
	name, err := n.Name()
	if err != nil {
		return 0, err
	}
	index := input.Index(names, name)
	if index < 0 {
		return 0, n.Place.Errorf("%s", input.Unknown(kind, name, names))
	}
	return index, nil
}

// Flag returns true or false, which may also be written yes or no.
func (n *Node) Flag() (bool, error) {
	index := input.Index([]string{"true", "yes", "false", "no"}, n.Text)
	if index < 0 {
		return false, n.Expected("true or false")
	}
	return index < 2, nil
}

// CheckFormat checks a map's "format" key. A file without one is format 1.
func (n *Node) CheckFormat(newest int) error {
	format := n.Get("format")
	if format == nil {
		return nil
	}
	found, err := format.Whole(1, math.MaxInt32)
	if err != nil {
		return err
	}
	return input.CheckFormat(format.Place, found, newest)
}

// Expected returns the error for a value that is not what it should be.
func (n *Node) Expected(what string) error {
	subject := n.Key
	if subject == "" {
		subject = "this"
	}
	found := [...]string{Empty: "nothing", Scalar: input.Quote(n.Text), List: "a list", Map: "key: value pairs"}[n.Kind]
	slip := input.Slip(n.Text)
	if n.Kind == List && n.SplitNumber() != "" {
		slip = " (" + n.SplitNumber() + ")"
	}
	return n.Place.Errorf("%s must be %s, not %s%s", subject, what, found, slip)
}

// A keySet finds the repeated keys of one map.
type keySet map[string]input.Place

func (seen keySet) add(key string, at input.Place) error {
	folded := input.Fold(key)
	if first, repeated := seen[folded]; repeated {
		return repeatedKey(key, at, first.Line)
	}
	seen[folded] = at
	return nil
}

func repeatedKey(key string, at input.Place, firstLine int) error {
	return at.Errorf("repeated key %s; it is first given on line %d", input.Quote(key), firstLine)
}
