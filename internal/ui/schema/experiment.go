package schema

import (
	"maps"

	"github.com/npc-emotion-lab/genie/arenas"
)

// These repeat limits of the reader in package experiments. A test holds the two together.
const (
	maxPopulation  = 100_000
	maxGenerations = 100_000
	maxPoints      = 1e9
)

// Experiment describes an experiment file.
func (g Game) Experiment() *Schema {
	file := &Schema{
		Draft: draft, Title: g.title("experiment"), Type: types{"object"}, Required: []string{"arena"}, AdditionalProperties: false,
		Description: "Only arena is required: any other key takes the value of the arena's preset. Paths are relative to this file.",
		Properties: keys{
			"format":      whole("The version of this format", 1, 1),
			"arena":       g.arena(),
			"seed":        seed("Decides every random draw: the same seed gives the same results"),
			"replicates":  whole("Independent repeats", 1, 10_000),
			"population":  whole("Genomes in each class", 2, maxPopulation),
			"generations": whole("Generations after the first, which is generation 0", 0, maxGenerations),
			"episodes":    whole("Lives for each genome in a generation, at least", 1, 10_000),
			"evaluate": table("How the final figures are measured", keys{
				"episodes": whole("Fresh episodes on which the first and last generations are measured", 1, 10_000_000),
			}),
			"map":       g.levels(),
			"rules":     g.rules(),
			"emotions":  g.emotionList(),
			"pin":       g.byEmotion("Genes held fixed, for ablations. A pin outranks any bounds.", share("")),
			"bounds":    g.bounds("Genes kept in a range"),
			"moods":     g.moods(),
			"feelings":  text("The path of a file of emotions that move during a life; or preset, or none"),
			"draw":      choice("How random genomes are made", arenas.Entry{Name: "uniform", About: "each gene evenly within its bounds"}, arenas.Entry{Name: "traits", About: "as a few of the traits that the feelings list"}),
			"classes":   g.classes(),
			"scoring":   g.scoring(),
			"evolution": evolution(),
			"start":     start(),
			"record":    table("Further files for the run folder", keys{"lives": flag("Write lives.csv, with a row for each life")}),
		},
		Definitions: g.classRules(),
	}
	maps.Copy(file.Properties, g.township())
	file.Definitions[causesName] = g.causes()
	if !g.isKnown() || g.Spec.HasPlayer() {
		opponents := g.player("Further opponents for the final figures, the same for every run of a sweep").orList()
		opponents.MaxItems = 20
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
