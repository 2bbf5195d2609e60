// Package schema describes experiment, tree, mind and feelings files as JSON Schemas,
// so that editors complete and check them. The workbench also makes its forms from them.
//
// Small builder functions compose each schema from an arena's spec and the table of keys in
// package config. Tests compare the schemas with the real readers, so that the two cannot drift.
//
// The schemas are of draft 7, the newest that every editor reads. A value of
// several shapes lists its types and does not use anyOf, since an editor then
// reports the key at fault and not that no alternative matched.
package schema

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
)

const draft = "http://json-schema.org/draft-07/schema#"

// A Schema holds the keywords that these schemas use.
type Schema struct {
	Draft       string `json:"$schema,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Type        types  `json:"type,omitempty"`
	Default     any    `json:"default,omitempty"`

	Enum    []string    `json:"enum,omitempty"`
	Minimum json.Number `json:"minimum,omitempty"`
	Maximum json.Number `json:"maximum,omitempty"`

	Pattern   string `json:"pattern,omitempty"`
	MinLength int    `json:"minLength,omitempty"`
	MaxLength int    `json:"maxLength,omitempty"`

	Items       *Schema `json:"items,omitempty"`
	Contains    *Schema `json:"contains,omitempty"`
	MinItems    int     `json:"minItems,omitempty"`
	MaxItems    int     `json:"maxItems,omitempty"`
	UniqueItems bool    `json:"uniqueItems,omitempty"`

	Properties           keys           `json:"properties,omitempty"`
	PatternProperties    keys           `json:"patternProperties,omitempty"`
	AdditionalProperties any            `json:"additionalProperties,omitempty"` // false, or a *Schema
	PropertyNames        *Schema        `json:"propertyNames,omitempty"`
	Required             []string       `json:"required,omitempty"`
	Dependencies         map[string]any `json:"dependencies,omitempty"` // each a []string, or a *Schema
	MinProperties        int            `json:"minProperties,omitempty"`
	MaxProperties        int            `json:"maxProperties,omitempty"`

	AllOf []*Schema `json:"allOf,omitempty"`
	AnyOf []*Schema `json:"anyOf,omitempty"`
	Not   *Schema   `json:"not,omitempty"`
	If    *Schema   `json:"if,omitempty"`
	Then  *Schema   `json:"then,omitempty"`

	// Editors show these; validators ignore them.
	EnumDescriptions    []string `json:"enumDescriptions,omitempty"`
	PatternErrorMessage string   `json:"patternErrorMessage,omitempty"`
	ErrorMessage        string   `json:"errorMessage,omitempty"`

	// The workbench makes its forms from these.
	Order   []string `json:"x-order,omitempty"`   // of the properties
	Names   []string `json:"x-names,omitempty"`   // the kinds of entry that a text may name
	Defines string   `json:"x-defines,omitempty"` // the kind of entry that a map's keys name
	Form    string   `json:"x-form,omitempty"`    // a control other than the type's own

	Definitions keys `json:"definitions,omitempty"`
}

type keys map[string]*Schema

type types []string

// MarshalJSON writes a lone type as a string, for which editors complete more.
func (t types) MarshalJSON() ([]byte, error) {
	if len(t) == 1 {
		return json.Marshal(t[0])
	}
	return json.Marshal([]string(t))
}

// table is a map that takes only the given keys. It may be left empty.
func table(about string, properties keys) *Schema {
	return &Schema{Description: about, Type: types{"object", "null"}, Properties: properties, AdditionalProperties: false}
}

func number(about string, low, high float64) *Schema {
	return &Schema{
		Description: describe(arenas.Entry{About: about, Range: &arenas.Range{Min: low, Max: high}}), Type: types{"number"},
		Minimum: json.Number(document.FormatNumber(low)), Maximum: json.Number(document.FormatNumber(high)),
	}
}

func integer(about string, low, high float64) *Schema {
	s := number(about, low, high)
	s.Type = types{"integer"}
	return s
}

func fraction(about string) *Schema { return number(about, 0, 1) }

func seed(about string) *Schema {
	return &Schema{Description: about, Type: types{"integer"}, Minimum: "0", Maximum: "18446744073709551615"}
}

// boolean also takes yes and no, as the reader does.
func boolean(about string) *Schema {
	return &Schema{Description: about, Type: types{"boolean", "string"}, Pattern: exactPattern([]string{"yes", "no"}), PatternErrorMessage: "Expected true or false."}
}

func text(about string) *Schema {
	return &Schema{Description: about, Type: types{"string"}, MinLength: 1}
}

func choice(about string, entries ...arenas.Entry) *Schema {
	s := &Schema{Description: about, Type: types{"string"}, Enum: arenas.Names(entries)}
	for _, entry := range entries {
		s.EnumDescriptions = append(s.EnumDescriptions, describe(entry))
	}
	return s
}

// suggesting makes an editor suggest the entries, while it still takes other values.
func (s *Schema) suggesting(entries []arenas.Entry) *Schema {
	if len(entries) > 0 {
		s.AnyOf = []*Schema{choice("", entries...), {}}
	}
	return s
}

// orList also takes a list of such values.
func (s *Schema) orList() *Schema {
	either := *s
	either.Type, either.Items = append(types{"array"}, s.Type...), s
	return &either
}

// orCSV also takes the path of a CSV file in place of a table.
func (s *Schema) orCSV() *Schema {
	s.Type = append(s.Type, "string")
	s.Pattern, s.PatternErrorMessage = `\.[A-Za-z]+$`, "Expected key: value pairs, or the path of a CSV file."
	return s
}

// constraints adds further checks on some keys. It uses patternProperties, so that an editor does not suggest them twice.
func constraints(properties keys) *Schema {
	s := &Schema{PatternProperties: keys{}}
	for name, value := range properties {
		s.PatternProperties[exactPattern([]string{name})] = value
	}
	return s
}

// forbidden rejects any value with a reason. It avoids "not", for which editors show no message.
func forbidden(reason string) *Schema { return &Schema{Type: types{"null"}, ErrorMessage: reason} }

// ref points at one of the file's definitions.
func ref(name string) *Schema { return &Schema{Ref: "#/definitions/" + pointerStep(name)} }

// propertyPointer extends a JSON Pointer to one of the keys of its schema.
func propertyPointer(pointer, key string) string { return pointer + "/properties/" + pointerStep(key) }

// pointerStep escapes a name for a JSON Pointer in a URL.
func pointerStep(name string) string {
	return url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(name))
}

// exactPattern matches any one of the names. Unlike enum, it leaves other types alone and suggests nothing.
func exactPattern(names []string) string { return "^" + alternatives(names) + "$" }

func alternatives(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	return "(" + strings.Join(quoted, "|") + ")"
}

// describe gives an entry's meaning, with its unit and range.
func describe(entry arenas.Entry) string {
	notes := entry.Unit
	if r := entry.Range; r != nil {
		notes = strings.TrimPrefix(notes+", "+document.FormatNumber(r.Min)+" to "+document.FormatNumber(r.Max), ", ")
	}
	if notes == "" {
		return entry.About
	}
	return strings.TrimSpace(entry.About + " (" + notes + ")")
}
