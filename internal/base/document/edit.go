package document

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Put sets a map's value for value.Key, keeping the position of one it replaces.
func (n *Node) Put(value *Node) {
	n.Kind = Map
	if i := slices.Index(n.Children, n.Get(value.Key)); i >= 0 {
		n.Children[i] = value
		return
	}
	n.Children = append(n.Children, value)
}

// Clone returns a copy that can be changed freely.
func (n *Node) Clone() *Node {
	copied := *n
	copied.Children = nil
	for _, child := range n.Children {
		copied.Children = append(copied.Children, child.Clone())
	}
	return &copied
}

// Take removes a map's value for key, and returns it or nil.
func (n *Node) Take(key string) *Node {
	taken := n.Get(key)
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return child == taken })
	return taken
}

// Merge is a deep merge of over into n. Maps merge key by key, and any other value replaces
// the one in n. A key with no value leaves n's map as it is.
func (n *Node) Merge(over *Node) {
	positions := map[string]int{} // a search for each key would take quadratic time
	for i, child := range n.Children {
		if n.Kind == Map {
			positions[input.Fold(child.Key)] = i
		}
	}
	for _, value := range over.Children {
		i, found := positions[input.Fold(value.Key)]
		n.Kind = Map
		if !found {
			positions[input.Fold(value.Key)], n.Children = len(n.Children), append(n.Children, value)
			continue
		}
		beneath := n.Children[i]
		if beneath.Kind != Map || value.Kind != Map && value.Kind != Empty {
			n.Children[i] = value
			continue
		}
		beneath.Place, beneath.KeyPlace = value.Place, value.KeyPlace
		beneath.Merge(value)
	}
}

// An Override is one "dotted.key=value" from the command line.
type Override struct {
	Path  []string
	Value *Node
}

// ParseOverride reads "dotted.key=value". The value is YAML, and errors about
// it will name at.
func ParseOverride(text string, at input.Place) (Override, error) {
	key, valueText, found := strings.Cut(text, "=")
	path := strings.Split(strings.TrimSpace(key), ".")
	if !found || slices.Contains(path, "") {
		return Override{}, at.Errorf("write it as key=value, such as player.skill=0.8")
	}
	valueText = strings.TrimSpace(valueText)
	value := &Node{Kind: Scalar, Text: valueText}
	// Anything else stays whole, since a path may hold "#" or ": ".
	if valueText == "" || strings.ContainsAny(valueText[:1], `[{"'`) {
		var err error
		if value, err = Parse("", []byte(valueText)); err != nil {
			return Override{}, at.Locate(err)
		}
	}
	value.Key = path[len(path)-1]
	value.relocate(at)
	return Override{Path: path, Value: value}, nil
}

func (n *Node) relocate(at input.Place) {
	n.Place, n.KeyPlace = at, at
	for _, child := range n.Children {
		if n.Kind == List {
			child.Key = n.Key
		}
		child.relocate(at)
	}
}

// Apply replaces the value at the override's path, making maps on the way.
func (n *Node) Apply(override Override) error {
	at := override.Value.Place
	for _, key := range override.Path[:len(override.Path)-1] {
		next := n.Get(key)
		if next == nil {
			next = &Node{Key: key, Place: at, KeyPlace: at}
			n.Put(next)
		}
		if next.Kind != Map && next.Kind != Empty {
			return at.Errorf("%s holds no keys; set it as a whole", key)
		}
		n = next
	}
	n.Put(override.Value)
	return nil
}
