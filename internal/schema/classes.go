package schema

func (g Game) classes() *Schema {
	s := table("Changes or adds to the preset's classes. Each has its own tree and its own population.", keys{})
	s.MaxProperties, s.PropertyNames = 64, &Schema{MinLength: 1, MaxLength: 60}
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
		"count":  whole("How many appear together; 0 leaves the class out", 0, 100),
		"bounds": g.bounds("Its own bounds, which replace the experiment's gene by gene"),
		"rules":  rules,
	})
}
