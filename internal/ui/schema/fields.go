package schema

import "github.com/npc-emotion-lab/genie/arenas"

// A field is a key of a record.
type field struct {
	key   string
	value *Schema
}

// record is a table whose keys have an order, for a form.
func record(about string, fields ...field) *Schema {
	s := table(about, keys{})
	for _, f := range fields {
		s.Properties[f.key] = f.value
		s.Order = append(s.Order, f.key)
	}
	return s
}

// requiring makes the keys compulsory, and so the map may no longer be null.
func (s *Schema) requiring(keys ...string) *Schema {
	s.Type, s.Required = types{"object"}, keys
	return s
}

func (s *Schema) withDefault(value any) *Schema {
	s.Default = value
	return s
}

// shownAs names the control that the workbench's form uses for the value.
func (s *Schema) shownAs(form string) *Schema {
	s.Form = form
	return s
}

// reference is the name of an entry that the user defines, such as a role, so the schema cannot list the choices.
func reference(about string, kinds ...string) *Schema {
	s := text(about)
	s.Names = kinds
	return s
}

func references(about, kind string) *Schema {
	s := reference(about, kind).orList()
	s.Type = append(s.Type, "null")
	return s
}

// keyedBy is a map whose keys are references.
func keyedBy(about string, value *Schema, kinds ...string) *Schema {
	s := mapOf(about, value, 0)
	s.PropertyNames = &Schema{Names: kinds}
	return s
}

// defining is a map whose keys are new names of a kind.
func defining(kind, about string, value *Schema, limit int) *Schema {
	s := mapOf(about, value, limit)
	s.Defines = kind
	return s
}

func signed(about string) *Schema { return number(about, -1, 1) }

// conditions is a map from quantities to the range or truth value that each must have.
func conditions(about string) *Schema {
	within := boolean("A range such as [0.2, 1], or true or false").shownAs("range")
	within.Type, within.Items = append(within.Type, "array"), &Schema{Type: types{"number"}}
	within.MinItems, within.MaxItems = 2, 2
	return keyedBy(about, within, "quantity")
}

// tableOf is a table whose keys all take the same kind of value.
func tableOf(about string, names []string, value *Schema) *Schema {
	s := table(about, keys{})
	for _, name := range names {
		s.Properties[name] = value
	}
	return s
}

// mapOf is a map whose keys the user makes up. A limit of 0 is none.
func mapOf(about string, value *Schema, limit int) *Schema {
	return &Schema{Description: about, Type: types{"object", "null"}, AdditionalProperties: value, MaxProperties: limit}
}

// nameAmong is a choice among the entries. With none, as when the arena is unknown, it takes any name.
func nameAmong(about string, entries []arenas.Entry) *Schema {
	if len(entries) == 0 {
		return text(about)
	}
	return choice(about, entries...)
}
