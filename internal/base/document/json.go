package document

import (
	"encoding/json"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// ParseJSON reads a program's JSON, which holds no more values than a typed file may. The caller limits its size.
func ParseJSON(name string, data []byte) (*Node, error) {
	root, err := parseJSON(name, data, typedLimits)
	if err == nil {
		root.MarkStored()
	}
	return root, err
}

func parseJSON(name string, data []byte, limits JSONLimits) (*Node, error) {
	text, err := validJSON(name, data, limits)
	if err != nil {
		return nil, err
	}
	return newJSONReader(text, startOf(name), MaxDepth).read("", input.Place{}, 0)
}

// A jsonReader builds nodes from valid JSON, and refuses repeated keys.
type jsonReader struct {
	jsonTokens
	levels    int   // the depth of the deepest nodes to build; deeper values are only checked
	firstNull *Node // at any depth
	// keys holds each depth's folded keys. They are stamped with their object, so the map is never cleared.
	keys map[keyAtDepth]keyUse
}

type keyAtDepth struct {
	folded string
	depth  int
}

type keyUse struct{ object, line int }

// An unreadGroup is a list or a map whose values have been checked, but have no nodes.
type unreadGroup struct {
	text   []byte
	length int
}

func newJSONReader(text []byte, start input.Place, levels int) *jsonReader {
	return &jsonReader{jsonTokens: jsonTokens{text: text, here: start}, levels: levels, keys: map[keyAtDepth]keyUse{}}
}

// read returns the next value's node, or nil if it lies too deep to have one.
func (r *jsonReader) read(key string, keyPlace input.Place, depth int) (*Node, error) {
	token := r.next()
	if token[0] == 'n' && r.firstNull == nil {
		r.firstNull = &Node{Place: r.place(), Key: key}
	}
	var node *Node
	if depth <= r.levels {
		node = &Node{Place: r.place(), Key: key, KeyPlace: keyPlace}
	}
	switch {
	case opensGroup(token) && depth >= MaxDepth:
		return nil, tooDeep(r.place())
	case opensGroup(token):
		return node, r.readGroup(node, token[0] == '{', key, keyPlace, depth)
	case node == nil, token[0] == 'n':
	case token[0] == '"':
		node.Kind, node.Text = Scalar, unquote(token)
		node.Place, node.Quoted = node.Place.Right(1), true
	default:
		node.Kind, node.Text = Scalar, string(token)
	}
	return node, nil
}

// readGroup reads a list or a map, after its opening bracket, into a node that may be nil.
func (r *jsonReader) readGroup(node *Node, isMap bool, key string, keyPlace input.Place, depth int) error {
	start, length := r.start, 0
	for ; r.more(); length++ {
		if isMap {
			name := r.nextKey()
			key, keyPlace = name.typed, r.place()
			if earlier, isKnown := r.keys[keyAtDepth{name.folded, depth}]; isKnown && earlier.object == start {
				return repeatedKey(key, keyPlace, earlier.line)
			}
			r.keys[keyAtDepth{name.folded, depth}] = keyUse{start, keyPlace.Line}
		}
		child, err := r.read(key, keyPlace, depth+1)
		if err != nil {
			return err
		}
		if child != nil {
			node.Children = append(node.Children, child)
		}
	}
	if node == nil {
		return nil
	}
	node.Kind = List
	if isMap {
		node.Kind = Map
	}
	if depth == r.levels {
		node.unread = &unreadGroup{r.text[start:r.end], length}
	}
	return nil
}

// children returns a group's values. It reads an unread group afresh each time, so that its nodes are not kept.
func (n *Node) children() []*Node {
	if n.unread == nil {
		return n.Children
	}
	whole, _ := newJSONReader(n.unread.text, n.Place, MaxDepth).read(n.Key, n.KeyPlace, 0) // it was checked with its file
	whole.MarkStored()
	return whole.Children
}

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
