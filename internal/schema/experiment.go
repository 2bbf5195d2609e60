package schema

import "github.com/npc-emotion-lab/genie/arenas"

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
			"classes":   g.classes(),
			"scoring":   g.scoring(),
			"evolution": evolution(),
			"start":     start(),
			"record":    table("Further files for the run folder", keys{"lives": flag("Write lives.csv, with a row for each life")}),
		},
		Definitions: g.classRules(),
	}
	if !g.isKnown() || g.Spec.HasPlayer() {
		opponents := g.player("Further opponents for the final figures, the same for every run of a sweep").orList()
		opponents.MaxItems = 20
		file.Properties["player"], file.Properties["evaluate"].Properties["players"] = g.player("The scripted opponent"), opponents
	}
	file.Properties["sweep"] = sweep(file)
	if g.isKnown() {
		file.If, file.Then = g.emotionsAreKnown(), g.onlyKnownEmotions()
	}
	return file
}

func (g Game) arena() *Schema {
	if g.isKnown() && !g.Outside {
		return choice("The game. This schema fits no other; genie describe ARENA --schema experiment prints one that does.",
			arenas.Entry{Name: g.Spec.Name, About: g.Spec.About})
	}
	command := text("The program and its arguments, as a list of words or one string").orList()
	command.MinItems, command.Items = 1, &Schema{Type: types{"string", "number", "boolean"}}
	arena := &Schema{
		Description: "The game: the name of an arena, or how to start an outside game",
		Type:        types{"object"}, AdditionalProperties: false, Required: []string{"command"},
		Properties: keys{
			"command": command,
			"timeout": {
				Description: "The longest wait for any one answer, as 30s or a number of seconds", Type: types{"string", "number"},
				Minimum: "0", Pattern: `^([0-9.]+(ns|us|µs|ms|s|m|h))+$`, PatternErrorMessage: "Expected a time such as 30s or 2m.",
			},
			"retries":       whole("How often an episode is tried again after the game crashes or hangs", 0, 10),
			"deterministic": flag("Whether a seed always plays the same episode. If not, statistics are unpaired."),
			"dir":           text("The folder in which the game starts; by default, this file's"),
			"spec":          text("A saved copy of the game's spec, with which results are read without starting the game"),
		},
	}
	if !g.isKnown() {
		arena.Type, arena.MinLength = types{"string", "object"}, 1
	}
	return arena
}

func (g Game) player(about string) *Schema {
	style := text("How the player plays")
	if g.isKnown() {
		style = choice(style.Description, g.Spec.Styles...)
	}
	return table(about, keys{"skill": share("How well the player plays"), "style": style})
}

func (g Game) levels() *Schema {
	const most = 100
	files := text("The path of a level, or a list of them").orList()
	files.MinItems, files.MaxItems = 1, most
	marker := text("The marker that this name stands for").offering(g.Spec.Markers)
	level := &Schema{
		Description: "A level, or a list of levels that episodes take in turn",
		Type:        types{"object", "string"}, MinLength: 1, Required: []string{"file"}, AdditionalProperties: false,
		Properties: keys{
			"file":  files,
			"seed":  seed("Places any markers that the level lacks"),
			"walls": text("The layers of a Tiled map that hold its walls; Group/Layer names a nested one").orList(),
			"markers": {
				Description: "What the names of a Tiled map's objects mean, as YourName: marker",
				Type:        types{"object", "null"}, AdditionalProperties: marker,
			},
		},
	}
	levels := level.orList()
	levels.Type, levels.MaxItems = append(levels.Type, "null"), most
	levels.Required = nil // a lone map is laid over the preset's, which names a file
	return levels
}

func start() *Schema {
	s := table("Where generation 0 comes from, in place of random genomes", keys{"file": text("A population.json")})
	s.Type, s.Required = types{"object"}, []string{"file"}
	return s
}
