package schema

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/level/tiled"
)

// Experiment describes an experiment file.
func (g Game) Experiment() *Schema {
	start := table("Where generation 0 comes from, in place of random genomes", keys{"file": text("A population.json")}).requiring("file")
	const about = "Only arena is required: any other key takes the value of the arena's preset. Paths are relative to this file."
	file := g.file("experiment", about, withKeys("", keys{
		"arena":     g.arena(),
		"evaluate":  table("How the final figures are measured", withKeys("evaluate", keys{})),
		"map":       g.levels(),
		"rules":     g.rules(),
		"emotions":  g.emotionList(),
		"pin":       g.byEmotion("Genes held fixed, for ablations. A pin outranks any bounds.", fraction("")),
		"bounds":    g.bounds("Genes kept in a range"),
		"moods":     g.moods(),
		"feelings":  text("The path of a file of emotions that move during a life; or preset, or none"),
		"classes":   g.classes(),
		"scoring":   g.scoring(),
		"evolution": table("How one generation breeds the next", withKeys("evolution", keys{})),
		"goal":      g.goal(),
		"start":     start,
		"record":    table("Further files for the run folder", withKeys("record", keys{})),
	})).requiring("arena")
	file.Definitions = g.classRules()
	maps.Copy(file.Properties, g.peopleKeys())
	file.Definitions[causesName] = g.causes()
	if !g.isKnown() || g.Spec.HasPlayer() {
		opponents := g.player("Further opponents for the final figures, the same for every run of a sweep").orList()
		opponents.MaxItems = config.MaxOpponents
		file.Properties["player"] = g.player("The scripted opponent")
		if !g.isKnown() || len(g.Spec.PlayerActions) > 0 {
			tree := text("The path of a tree that chooses the player's actions in place of the script")
			tree.Type = append(tree.Type, "null")
			file.Properties["player"].Properties["tree"] = tree
		}
		file.Properties["evaluate"].Properties["players"] = opponents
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

func (g Game) goal() *Schema {
	orPercent := func(share *Schema) *Schema {
		share.Type, share.Pattern = append(share.Type, "string"), `^[0-9.]+ ?%$`
		return share
	}
	goal := table("What the population is held to while it evolves", keys{
		"variety": orPercent(fraction("The least variety, as a share of generation 0's")),
	})
	if !g.isKnown() || g.Spec.HasPlayer() {
		goal.Properties["win_rate"] = orPercent(number("The player's win rate", config.LeastGoalWinRate, 1-config.LeastGoalWinRate))
		goal.Properties["episodes"] = integer("The fewest episodes in a generation, to measure the win rate", 1, config.MaxEpisodes)
	}
	return goal
}

func (g Game) player(about string) *Schema {
	style := text("How the player plays")
	if g.isKnown() {
		style = choice(style.Description, g.Spec.Styles...)
	}
	return table(about, keys{"skill": fraction("How well the player plays"), "style": style})
}

// withKeys adds to some properties those that the table in package config has for a section.
func withKeys(section string, properties keys) keys {
	for _, key := range new(config.Experiment).Keys(section) {
		switch key.Default.(type) {
		case int:
			properties[key.Name] = integer(key.About, key.Min, key.Max)
		case float64:
			properties[key.Name] = number(key.About, key.Min, key.Max)
		case bool:
			properties[key.Name] = boolean(key.About)
		case uint64:
			properties[key.Name] = seed(key.About)
		default:
			properties[key.Name] = choice(key.About, key.Choices...)
		}
	}
	return properties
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
		Type:        types{"object"}, AdditionalProperties: false, AnyOf: []*Schema{{Required: []string{"command"}}, {Required: []string{"listen"}}},
		Properties: withKeys("arena", keys{
			"command": command,
			"timeout": {
				Description: "The longest wait for any one message, as 30s or a number of seconds", Type: types{"string", "number"},
				Minimum: "0.001", Maximum: "86400", Pattern: `^([0-9.]+ ?(ns|us|µs|ms|s|m|h) ?)+$`, PatternErrorMessage: "Expected a time such as 30s or 2m.",
			},
			"dir":  text("The folder in which the game starts; by default, this file's"),
			"spec": text("A saved copy of the game's spec, with which results are read without starting the game"),
		}),
	}
	if !g.isKnown() {
		arena.Type, arena.MinLength = types{"string", "object"}, 1
	}
	return arena
}

func (g Game) levels() *Schema {
	const maxLevels = 100
	files := text("The path of a level, or the name that an outside game is sent; or a list of them").orList()
	files.MinItems, files.MaxItems = 1, maxLevels
	level := table("A level, or a list of levels that episodes take in turn", keys{"file": files}).requiring("file")
	level.Type, level.MinLength = types{"object", "string"}, 1
	if !g.Outside {
		markers := table("What the names of a Tiled map's objects and layers mean, as YourName: marker", nil)
		markers.AdditionalProperties = text("What this name stands for").suggesting(g.markerMeanings())
		level.Properties["markers"] = markers
		level.Properties["walls"] = text("The layers of a Tiled map that hold its walls; Group/Layer names a nested one").orList()
		level.Properties["solid"] = solidTiles()
		level.Properties["seed"] = seed("Places any markers that the level lacks")
	}
	levels := level.orList()
	levels.Type, levels.MaxItems = append(levels.Type, "null"), maxLevels
	if !g.Outside {
		levels.Required = nil // a single map is merged with the preset's, which already names a file
	}
	return levels
}

// markerMeanings are suggested and not enforced, since some markers take any number, as in patrol_7.
func (g Game) markerMeanings() []arenas.Entry {
	meanings := slices.Clone(g.Spec.Markers)
	special := map[string]string{"cover": "a crate", "ignore": "nothing that the lab needs"}
	for _, name := range tiled.Meanings() {
		meanings = append(meanings, arenas.Entry{Name: name, About: cmp.Or(special[name], "a kind of terrain")})
	}
	return meanings
}

func solidTiles() *Schema {
	item := text("Which tiles of the wall layers block: a boolean property, shapes, all, or tile ids such as 0,4")
	item.Type = types{"string", "integer"}
	return item.orList()
}

func (g Game) classes() *Schema {
	s := table("Changes or adds to the preset's classes. Each has its own tree and its own population.", keys{})
	s.MaxProperties, s.PropertyNames = config.MaxClasses, &Schema{MinLength: 1, MaxLength: config.MaxClassName}
	added := g.class("A new class", anyRules(aboutClassRules))
	added.Properties["like"] = text("The class whose abilities, tree, rules and bounds it starts from").suggesting(g.Spec.Classes)
	if g.isKnown() {
		added.requiring("like")
	}
	for _, class := range g.Spec.Classes {
		rules := ref(classRulesName(class.Name))
		s.Properties[class.Name] = g.class(class.About, rules)
		isLike := constraints(keys{"like": {Pattern: exactPattern([]string{class.Name})}})
		isLike.Required = []string{"like"}
		added.AllOf = append(added.AllOf, &Schema{If: isLike, Then: &Schema{Properties: keys{"rules": rules}}})
	}
	s.AdditionalProperties = added
	return s
}

func (g Game) class(about string, rules *Schema) *Schema {
	return table(about, keys{
		"tree":   text("The path of its tree"),
		"mind":   text("In place of tree: the path of a mind of any kind, or the name of one of the preset's").suggesting(g.presetMinds()),
		"count":  integer("How many appear together; 0 leaves the class out", 0, config.MaxCount),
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

func points(about string) *Schema { return number(about, -config.MaxPoints, config.MaxPoints) }

func (g Game) scoring() *Schema {
	s := table("Points for a life, as a table or a CSV file; higher is better. It replaces the preset's whole table.", keys{
		"events":     g.eventPoints(),
		"per_second": points("Points for each second of lifespan"),
		"bands":      band().orList(),
		"bar":        g.bar(),
	}).orCSV()
	s.Pattern += "|^delegate$" // in the saved copy of an experiment that Go code scored
	return s
}

func (g Game) eventPoints() *Schema {
	events := table("Points for each unit of an event", keys{}).orCSV()
	for _, event := range g.Spec.Events {
		term := points("")
		term.Description = describe(event)
		events.Properties[event.Name] = term
	}
	if !g.isKnown() {
		events.AdditionalProperties = points("")
	}
	return events
}

func band() *Schema {
	const maxLifespan = 1e6
	s := table("Points from the first band that holds the lifespan. The last may have no limit.", keys{
		"under":  number("Lives shorter than this, in seconds", 0, maxLifespan),
		"up_to":  number("Lives of at most this, in seconds", 0, maxLifespan),
		"points": points("What such a life earns"),
	})
	s.Required = []string{"points"}
	s.Dependencies = map[string]any{"under": constraints(keys{"up_to": forbidden("A band has under or up_to, not both.")})}
	return s
}

func (g Game) bar() *Schema {
	s := &Schema{Description: "Events that bar a genome from breeding", Type: types{"array", "string", "null"}, Items: text("")}
	if len(g.Spec.Events) > 0 {
		event := " *" + alternatives(arenas.Names(g.Spec.Events)) + " *"
		s.Items = choice("", g.Spec.Events...)
		s.Pattern, s.PatternErrorMessage = "^"+event+"(,"+event+")*$", "Expected a list of the arena's events."
	}
	return s
}

// sweep takes, for the dotted path of any other key of the file, a list of that key's values.
func sweep(file *Schema) *Schema {
	s := table("Lists of values for dotted keys. Every combination is run, each with its replicates.", keys{})
	s.PatternProperties = keys{}
	for name, value := range file.Properties {
		if name != "arena" && name != "format" {
			addAxes(s, name, propertyPointer("#", name), value)
		}
	}
	return s
}

// addAxes lets a sweep vary a key and, recursively, every key below it.
func addAxes(sweep *Schema, path, pointer string, value *Schema) {
	sweep.Properties[path] = &Schema{Description: value.Description, Items: &Schema{Ref: pointer}, MinItems: 1, UniqueItems: true}
	for name, inner := range value.Properties {
		addAxes(sweep, path+"."+name, propertyPointer(pointer, name), inner)
	}
	if takesAnyKey := slices.Contains(value.Type, "object") && value.AdditionalProperties != false; takesAnyKey {
		sweep.PatternProperties["^"+regexp.QuoteMeta(path+".")] = &Schema{MinItems: 1, UniqueItems: true}
	}
}
