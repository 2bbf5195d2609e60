package schema

import (
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

func (g Game) emotionList() *Schema {
	name := text("").suggesting(g.emotions())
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
	return g.byEmotion(about, &Schema{
		Description: "(as [0, 0.2], {max: 0.2} or one value)", Type: types{"array", "object", "number"},
		Items: fraction(""), MinItems: 2, MaxItems: 2,
		Properties: keys{"min": fraction("The least"), "max": fraction("The most")}, AdditionalProperties: false,
		Minimum: "0", Maximum: "1",
	})
}

// emotionsAreKnown is the condition under which names of emotions are checked: the file
// lists none that is new to the schema. Otherwise a typo cannot be told from a new emotion.
func (g Game) emotionsAreKnown() *Schema {
	return constraints(keys{"emotions": {Type: types{"array"}, Items: &Schema{Pattern: exactPattern(arenas.Names(g.emotions()))}}})
}

func (g Game) onlyKnownEmotions() *Schema {
	names := arenas.Names(withNames(g.emotions(), []string{"reactivity"}, "")) // which moods may add
	known := &Schema{PropertyNames: &Schema{Pattern: exactPattern(names), PatternErrorMessage: "Not an emotion; choose from " + strings.Join(names, ", ") + "."}}
	return constraints(keys{"pin": known, "bounds": known, "moods": constraints(keys{"pushes": known}), "classes": {AdditionalProperties: constraints(keys{"bounds": known})}})
}

const causesName = "causes"

func (g Game) moods() *Schema {
	pushes := g.byEmotion("For each emotion, the events, SENSE_rises and SENSE_falls that move it. It replaces the preset's table.", ref(causesName))
	reactivity := number("Multiplies every push. With evolve it is twice a further gene, reactivity.", 0, config.MaxReactivity)
	reactivity.Type = types{"number", "string"}
	reactivity.Pattern, reactivity.PatternErrorMessage = exactPattern([]string{"evolve"}), "Expected a number, or evolve."
	s := boolean("Emotions that move during a life: a gene is the resting level. true turns the preset's table on.")
	s.Type, s.AdditionalProperties = append(s.Type, "object", "null"), false
	s.Properties = withKeys("moods", keys{"reactivity": reactivity, "pushes": pushes})
	return s
}

// causes lists what can move an emotion. It is a shared definition, since every emotion takes the same list.
func (g Game) causes() *Schema {
	causes := table("(what pushes it, and by how much for each unit)", keys{})
	if !g.isKnown() {
		causes.AdditionalProperties = number("", -config.MaxPush, config.MaxPush)
	}
	g.Spec.Senses = g.Spec.Senses[:len(g.Spec.Senses)-g.feelingSenses]
	_, entries := moods.Causes(&g.Spec)
	for _, entry := range entries {
		entry.Range = nil
		causes.Properties[entry.Name] = number(describe(entry), -config.MaxPush, config.MaxPush)
	}
	return causes
}
