package workbench

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A value is a part of a file as a form edits it. Unlike a JSON object, it keeps the order of its keys.
type value struct {
	Key   string  `json:"key,omitempty"`
	Text  *string `json:"text,omitempty"`
	Items []value `json:"items,omitzero"`
	Pairs []value `json:"pairs,omitzero"`
}

func valueOf(node *document.Node) value {
	var v value
	switch node.Kind {
	case document.Scalar:
		v.Text = &node.Text
	case document.List:
		v.Items = []value{}
		for _, item := range node.Children {
			v.Items = append(v.Items, valueOf(item))
		}
	case document.Map:
		v.Pairs = []value{}
		for _, entry := range node.Children {
			v.Pairs = append(v.Pairs, valueOf(entry).under(entry.Key))
		}
	case document.Empty:
	}
	return v
}

func (v value) under(key string) value {
	v.Key = key
	return v
}

func (v value) node() *document.Node {
	node := &document.Node{Key: v.Key}
	var children []value
	switch {
	case v.Text != nil:
		node.Kind, node.Text = document.Scalar, *v.Text
	case v.Items != nil:
		node.Kind, children = document.List, v.Items
	case v.Pairs != nil:
		node.Kind, children = document.Map, v.Pairs
	}
	for _, child := range children {
		node.Children = append(node.Children, child.node())
	}
	return node
}

// pathTo gives the keys and positions that lead to the last value that starts at or before a place on its line.
func pathTo(node *document.Node, at input.Place) []string {
	for i, child := range slices.Backward(node.Children) {
		step, start := child.Key, child.KeyPlace
		if node.Kind == document.List {
			step, start = strconv.Itoa(i), child.Place
		}
		if inner := pathTo(child, at); inner != nil || start.Line == at.Line && (at.Column == 0 || start.Column <= at.Column) {
			return append([]string{step}, inner...)
		}
	}
	return nil
}
