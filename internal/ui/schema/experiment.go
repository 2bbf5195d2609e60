package schema

import (
	"maps"

	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// Experiment describes an experiment file.
func (g Game) Experiment() *Schema {
	file := &Schema{
		Draft: draft, Title: g.title("experiment"), Type: types{"object"}, Required: []string{"arena"}, AdditionalProperties: false,
		Description: "Only arena is required: any other key takes the value of the arena's preset. Paths are relative to this file.",
		Properties: withKeys("", keys{
			"format":    whole("The version of this format", 1, 1),
			"arena":     g.arena(),
			"evaluate":  table("How the final figures are measured", withKeys("evaluate", keys{})),
			"map":       g.levels(),
			"rules":     g.rules(),
			"emotions":  g.emotionList(),
			"pin":       g.byEmotion("Genes held fixed, for ablations. A pin outranks any bounds.", share("")),
			"bounds":    g.bounds("Genes kept in a range"),
			"moods":     g.moods(),
			"feelings":  text("The path of a file of emotions that move during a life; or preset, or none"),
			"classes":   g.classes(),
			"scoring":   g.scoring(),
			"evolution": table("How one generation breeds the next", withKeys("evolution", keys{})),
			"start":     start(),
			"record":    table("Further files for the run folder", withKeys("record", keys{})),
		}),
		Definitions: g.classRules(),
	}
	maps.Copy(file.Properties, g.township())
	file.Definitions[causesName] = g.causes()
	if !g.isKnown() || g.Spec.HasPlayer() {
		opponents := g.player("Further opponents for the final figures, the same for every run of a sweep").orList()
		opponents.MaxItems = config.MaxOpponents
		file.Properties["player"], file.Properties["evaluate"].Properties["players"] = g.player("The scripted opponent"), opponents
	}
	if g.Outside {
		file.Required = append(file.Required, "scoring")
	}
	file.Properties["sweep"] = sweep(file)
	if g.isKnown() {
		file.If, file.Then = g.emotionsAreKnown(), g.onlyKnownEmotions()
	}
	return file
}

func (g Game) player(about string) *Schema {
	style := text("How the player plays")
	if g.isKnown() {
		style = choice(style.Description, g.Spec.Styles...)
	}
	return table(about, keys{"skill": share("How well the player plays"), "style": style})
}

func start() *Schema {
	s := table("Where generation 0 comes from, in place of random genomes", keys{"file": text("A population.json")})
	s.Type, s.Required = types{"object"}, []string{"file"}
	return s
}

// withKeys adds to some properties those that the table in package config has for a section.
func withKeys(section string, properties keys) keys {
	for _, key := range new(config.Experiment).Keys(section) {
		switch key.Default.(type) {
		case int:
			properties[key.Name] = whole(key.About, key.Min, key.Max)
		case float64:
			properties[key.Name] = number(key.About, key.Min, key.Max)
		case bool:
			properties[key.Name] = flag(key.About)
		case uint64:
			properties[key.Name] = seed(key.About)
		default:
			properties[key.Name] = choice(key.About, key.Choices...)
		}
	}
	return properties
}
