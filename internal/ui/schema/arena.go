package schema

import "github.com/npc-emotion-lab/genie/arenas"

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
