package schema

import (
	"regexp"
	"slices"
)

// sweep takes, for the dotted path of any other key of the file, a list of that key's values.
func sweep(file *Schema) *Schema {
	s := table("Lists of values for dotted keys. Every combination is run, each with its replicates.", keys{})
	s.PatternProperties = keys{}
	for name, value := range file.Properties {
		if name != "arena" && name != "format" {
			addAxes(s, name, within("#", name), value)
		}
	}
	return s
}

func addAxes(sweep *Schema, path, pointer string, value *Schema) {
	sweep.Properties[path] = &Schema{Description: value.Description, Items: &Schema{Ref: pointer}, MinItems: 1, UniqueItems: true}
	for name, inner := range value.Properties {
		addAxes(sweep, path+"."+name, within(pointer, name), inner)
	}
	if takesAnyKey := slices.Contains(value.Type, "object") && value.AdditionalProperties != false; takesAnyKey {
		sweep.PatternProperties["^"+regexp.QuoteMeta(path+".")] = &Schema{MinItems: 1, UniqueItems: true}
	}
}
