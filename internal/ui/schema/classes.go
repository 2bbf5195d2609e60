package schema

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

func (g Game) classes() *Schema {
	s := table("Changes or adds to the preset's classes. Each has its own tree and its own population.", keys{})
	s.MaxProperties, s.PropertyNames = config.MaxClasses, &Schema{MinLength: 1, MaxLength: config.MaxClassName}
	added := g.class("A new class", anyRules(aboutClassRules))
	added.Properties["like"] = text("The class whose abilities, tree, rules and bounds it starts from").offering(g.Spec.Classes)
	if g.isKnown() {
		added.Type, added.Required = types{"object"}, []string{"like"}
	}
	for _, class := range g.Spec.Classes {
		rules := defined(classRulesName(class.Name))
		s.Properties[class.Name] = g.class(class.About, rules)
		isLike := checking(keys{"like": {Pattern: oneOf([]string{class.Name})}})
		isLike.Required = []string{"like"}
		added.AllOf = append(added.AllOf, &Schema{If: isLike, Then: &Schema{Properties: keys{"rules": rules}}})
	}
	s.AdditionalProperties = added
	return s
}

func (g Game) class(about string, rules *Schema) *Schema {
	return table(about, keys{
		"tree":   text("The path of its tree"),
		"mind":   text("In place of tree: the path of a mind of any kind, or the name of one of the preset's").offering(g.presetMinds()),
		"count":  whole("How many appear together; 0 leaves the class out", 0, config.MaxCount),
		"bounds": g.bounds("Its own bounds, which replace the experiment's gene by gene"),
		"rules":  rules,
	})
}

// presetMinds lists those that the arena's preset has, or all for an unknown arena.
func (g Game) presetMinds() []arenas.Entry {
	return slices.DeleteFunc([]arenas.Entry{
		{Name: "utility", About: "scores every action, and takes one of the best"},
		{Name: "planning", About: "plans the steps to a goal"},
		{Name: "social", About: "acts on its ties, roles, goals and needs"},
		{Name: "tree", About: "walks a decision tree"},
	}, func(mind arenas.Entry) bool {
		return g.isKnown() && !config.PresetHas(g.preset, mind.Name+".yaml")
	})
}
