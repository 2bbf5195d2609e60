package schema

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// Feelings describes a file of emotions that move.
func (g Game) Feelings() *Schema {
	names := feelings.Names()
	halfLife := number("Game seconds in which an emotion fades by half", feelings.MinHalfLife, feelings.MaxHalfLife)
	halfLives := *halfLife
	halfLives.Type, halfLives.Required, halfLives.AdditionalProperties = types{"number", "object"}, names, false
	halfLives.Properties = each("", names, halfLife).Properties
	pushes := each("", names, number("What one unit of the event adds", -feelings.MaxPush, feelings.MaxPush))
	events := each("What each event does to the emotions", arenas.Names(g.Spec.Events), pushes)
	if !g.isKnown() {
		events.AdditionalProperties = pushes
	}
	words := text("The traits at this end").orList()
	words.MinItems, words.MaxItems = 1, feelings.MaxTraitsAtEnd
	ends := each("", []string{"low", "high"}, words)
	ends.Required = []string{"low", "high"}
	dyad := &Schema{Type: types{"array"}, Items: &Schema{Enum: names}, MinItems: 2, MaxItems: 2, UniqueItems: true}
	return &Schema{
		Draft: draft, Title: g.title("feelings"), Type: types{"object"}, Required: []string{"half_life"}, AdditionalProperties: false,
		Description: "Plutchik's eight emotions, which events move, time fades and personality amplifies",
		Properties: keys{
			"format":       whole("The version of this format", 1, 1),
			"half_life":    &halfLives,
			"faint":        share("The strongest emotion is dominant only above this"),
			"events":       events,
			"amplify":      number("How much personality matters", 0, feelings.MaxAmplify),
			"personality":  each("The OCEAN table", feelings.Factors[:], each("", names, number("How the factor acts on the emotion", -1, 1))),
			"dyads":        named("Names for two emotions felt together, which may not be opposites", dyad, 0),
			"traits":       each("The words for each end of a factor", feelings.Factors[:], ends),
			"traits_drawn": whole("How many traits make a personality", 1, float64(len(feelings.Factors)*feelings.MaxTraitsAtEnd)),
		},
	}
}

// each is a table whose keys all take the same kind of value.
func each(about string, names []string, value *Schema) *Schema {
	s := table(about, keys{})
	for _, name := range names {
		s.Properties[name] = value
	}
	return s
}

// named is a table whose keys the user makes up. A most of 0 is no limit.
func named(about string, value *Schema, most int) *Schema {
	return &Schema{Description: about, Type: types{"object", "null"}, AdditionalProperties: value, MaxProperties: most}
}
