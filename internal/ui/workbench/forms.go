package workbench

import (
	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A formValue is a part of a file as a form edits it. Unlike a JSON object, it keeps the order of its keys.
type formValue struct {
	Key   string      `json:"key,omitempty"`
	Text  *string     `json:"text,omitempty"`
	Items []formValue `json:"items,omitzero"`
	Pairs []formValue `json:"pairs,omitzero"`
}

func formValueOf(key string, node *document.Node) formValue {
	v := formValue{Key: key}
	switch node.Kind {
	case document.Scalar:
		v.Text = &node.Text
	case document.List:
		v.Items = []formValue{}
		for _, item := range node.Children {
			v.Items = append(v.Items, formValueOf("", item))
		}
	case document.Map:
		v.Pairs = []formValue{}
		for _, entry := range node.Children {
			v.Pairs = append(v.Pairs, formValueOf(entry.Key, entry))
		}
	case document.Empty:
	}
	return v
}

func (v formValue) node() *document.Node {
	node := &document.Node{Key: v.Key}
	var children []formValue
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
