package document

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// fieldsByType holds each struct's fields, by their folded names in JSON.
type fieldsByType map[reflect.Type]map[string]reflect.Type

// refuseRespelt keeps "win-rate" from being skipped, and so read as 0: encoding/json forgives only letter case.
func (known fieldsByType) refuseRespelt(node *Node, into reflect.Type) error {
	for into.Kind() == reflect.Pointer {
		into = into.Elem()
	}
	for _, child := range node.Children {
		var inner reflect.Type
		switch into.Kind() {
		case reflect.Slice, reflect.Array, reflect.Map:
			inner = into.Elem()
		case reflect.Struct:
			key := input.Fold(child.Key)
			if inner = known.of(into)[key]; inner != nil && !strings.EqualFold(key, child.Key) {
				return child.KeyPlace.Errorf("in this file the key %s must be spelt %q", input.Quote(child.Key), key)
			}
		}
		if inner != nil {
			if err := known.refuseRespelt(child, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

func (known fieldsByType) of(structure reflect.Type) map[string]reflect.Type {
	if known[structure] == nil {
		known[structure] = map[string]reflect.Type{}
		for _, field := range reflect.VisibleFields(structure) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			known[structure][strings.ToLower(cmp.Or(name, field.Name))] = field.Type
		}
	}
	return known[structure]
}
