package schema

import (
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
)

func (g Game) emotionList() *Schema {
	name := text("").offering(g.emotions())
	// Whatever is not ASCII passes, since validators disagree on how to write "a letter".
	name.Pattern, name.PatternErrorMessage = `^([A-Za-z]|[^ -~])([\w -]|[^ -~])*$`, "An emotion starts with a letter, and holds only letters, digits and _."
	return &Schema{
		Description: "The genes, in order. To add one, list it here and use it in a tree.",
		Type:        types{"array", "string"}, Items: name, MinItems: 1, MaxItems: 64, UniqueItems: true,
	}
}

// byEmotion takes any key, since the file may add emotions. onlyKnownEmotions narrows it.
func (g Game) byEmotion(about string, value *Schema) *Schema {
	s := table(about, keys{})
	s.AdditionalProperties = value
	for _, emotion := range g.emotions() {
		described := *value
		described.Description = strings.TrimSpace(emotion.About + " " + value.Description)
		s.Properties[emotion.Name] = &described
	}
	return s
}

func (g Game) bounds(about string) *Schema {
	span := share("")
	span.Description = "(as [0, 0.2], {max: 0.2} or one value)"
	span.Type, span.Items, span.MinItems, span.MaxItems = types{"array", "object", "number"}, share(""), 2, 2
	span.Properties, span.AdditionalProperties = keys{"min": share("The least"), "max": share("The most")}, false
	return g.byEmotion(about, span)
}

// emotionsAreKnown holds until the file lists an emotion that the schema has not
// met. From then on, a slip in a name cannot be told from that emotion.
func (g Game) emotionsAreKnown() *Schema {
	return checking(keys{"emotions": {Type: types{"array"}, Items: &Schema{Pattern: oneOf(arenas.Names(g.emotions()))}}})
}

func (g Game) onlyKnownEmotions() *Schema {
	names := arenas.Names(extended(g.emotions(), []string{"reactivity"}, "")) // which moods may add
	known := &Schema{PropertyNames: &Schema{Pattern: oneOf(names), PatternErrorMessage: "Not an emotion; choose from " + strings.Join(names, ", ") + "."}}
	return checking(keys{"pin": known, "bounds": known, "moods": checking(keys{"pushes": known}), "classes": {AdditionalProperties: checking(keys{"bounds": known})}})
}
