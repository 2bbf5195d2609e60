package schema

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
)

// Tree describes a tree file.
func (g Game) Tree() *Schema {
	file := g.node()
	file.Draft, file.Title = draft, g.title("tree")
	file.Description = "A decision tree, which turns an NPC's senses and emotions into one action"
	file.Properties["format"] = integer("The version of this format", 1, 1)
	file.Properties["subtrees"] = &Schema{
		Description: "Named nodes. Use one by its name, as you would an action.",
		Type:        types{"object", "null"}, AdditionalProperties: ref("node"), MaxProperties: 500,
	}
	file.AllOf = append(file.AllOf, &Schema{If: &Schema{Not: &Schema{Required: []string{"first"}}}, Then: &Schema{Required: []string{"if"}}})
	file.Definitions = keys{"node": g.node(), "item": g.item(), "condition": g.condition()}
	if g.isKnown() {
		file.Properties["subtrees"].PatternProperties = keys{exactPattern(arenas.Names(g.Spec.Actions)): forbidden("A subtree cannot have the name of an action.")}
		file.If, file.Then = g.subtreesAreKnown(), ref("known_names")
		file.Definitions["known_names"] = g.onlyKnownNames()
	}
	return file
}

func (g Game) node() *Schema {
	// A list ends with the item that always decides: any but an "if" that has no "else".
	decides := &Schema{Dependencies: map[string]any{"if": []string{"else"}}}
	first := &Schema{
		Description: "A list in which the first item whose condition holds decides", Type: types{"array"},
		Items: indirect(ref("item")), AllOf: []*Schema{{Contains: decides, ErrorMessage: `A list must end with "- else: ACTION".`}},
	}
	node := &Schema{
		Description: "An action, a subtree, if / then / else, or a list in which the first item whose condition holds decides",
		Type:        types{"string", "object", "array"}, MinLength: 1, MinProperties: 1, Items: first.Items, AllOf: first.AllOf,
		Properties: keys{"if": ref("condition"), "then": ref("node"), "else": ref("node"), "first": first}, AdditionalProperties: false,
	}
	node.Dependencies = map[string]any{
		"if": []string{"then", "else"}, "then": []string{"if"}, "else": []string{"if"},
		"first": constraints(keys{"if": forbidden(`"first" cannot stand beside if / then / else.`)}),
	}
	return node.suggesting(g.leaves())
}

// indirect keeps yaml-language-server from following "items" round a loop, after
// which it suggests nothing.
func indirect(s *Schema) *Schema { return &Schema{AllOf: []*Schema{s}} }

// item is a node in a list, where "else" may be left out or stand alone.
func (g Game) item() *Schema {
	item := g.node()
	item.Description = "if / then, or a last else"
	delete(item.Properties, "first")
	item.Dependencies = map[string]any{"if": []string{"then"}, "then": []string{"if"}}
	return item
}

// condition checks no names: the experiment may add emotions, and a false alarm would be worse.
func (g Game) condition() *Schema {
	s := &Schema{
		Description: "A condition, such as health < afraid * 0.8. Compare sums and products of senses, emotions and numbers; " +
			"join with and, or, not; chance(p) is true with the probability p.",
		Type: types{"string"}, MinLength: 1, MaxLength: 500,
	}
	if g.isKnown() {
		s.Description += "\n\nSenses: " + strings.Join(arenas.Names(g.Spec.Senses), ", ") + ".\n\nEmotions: " + strings.Join(arenas.Names(g.emotions()), ", ") + "."
	}
	return s.suggesting(slices.Concat(g.Spec.Senses, g.emotions()))
}

// subtreesAreKnown is the condition under which names of actions are checked: the file
// has no subtree that is new to the schema. Otherwise a typo cannot be told from a new subtree.
func (g Game) subtreesAreKnown() *Schema {
	return constraints(keys{"subtrees": {PropertyNames: &Schema{Pattern: exactPattern(arenas.Names(g.leaves()))}}})
}

func (g Game) onlyKnownNames() *Schema {
	same := ref("known_names")
	s := constraints(keys{"then": same, "else": same, "first": same, "subtrees": {AdditionalProperties: same}})
	s.Items, s.Pattern = indirect(same), exactPattern(arenas.Names(g.leaves()))
	s.PatternErrorMessage = "Not an action or a subtree. The actions are " + strings.Join(arenas.Names(g.Spec.Actions), ", ") + "."
	return s
}
