package schema

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds/planning"
)

// Planning describes the file of a planning mind.
func (g Game) Planning() *Schema {
	formula := func(about string) *Schema {
		return &Schema{Description: about, Type: types{"string", "number"}, MinLength: 1, MaxLength: g.condition().MaxLength}
	}
	facts := func(about string) *Schema {
		return text(about + `: facts, deeds or senses, each perhaps after "not"`).orList()
	}
	goal := table("", keys{
		"need":   formula("A number over senses and genes. The goal with the greatest is taken up."),
		"when":   formula("A condition without which the need does not count"),
		"urgent": formula("A condition under which it breaks off any goal below it"),
		"until":  facts("What it wants"),
	})
	action := table("", keys{
		"do":       nameAmong("The arena's action, if that is not its name", g.Spec.Actions),
		"place":    nameAmong("Where it is done", g.Spec.Places),
		"needs":    facts("What must hold all through"),
		"to_start": facts("What must hold until it has begun at its place"),
		"gives":    facts("Its effects"),
		"cost":     formula("A number over senses and genes. The cheapest plan is taken."),
		"duration": number("The most game seconds that it runs at its place", 0, planning.MaxTime),
	})
	goal.Required, action.Required = []string{"until"}, []string{"gives"}
	return &Schema{
		Draft: draft, Title: g.title("planning mind"), Type: types{"object"}, Required: []string{"mind", "goals", "actions"}, AdditionalProperties: false,
		Description: "A mind that takes up its most pressing goal, and searches for the cheapest actions that reach it",
		Properties: keys{
			"mind":      {Enum: []string{"planning"}},
			"format":    whole("The version of this format", 1, 1),
			"arrived":   nameAmong("An action's time runs while this sense is set", g.Spec.Senses),
			"blocked":   nameAmong("The sense which says that the last action could not be done", g.Spec.Senses),
			"patience":  number("Game seconds for which a blocked action is left alone", 0, planning.MaxTime),
			"whim":      number("The largest share that luck adds to a cost", 0, planning.MaxWhim),
			"otherwise": nameAmong("What to do without a goal", g.Spec.Actions),
			"facts":     named("Named conditions over senses and genes", formula(""), planning.MaxFacts),
			"deeds":     text("Facts that become true when an action that gives them has run its time").orList(),
			"goals":     named("What it may want. An urgent goal breaks off those below it.", goal, planning.MaxGoals),
			"actions":   named("The steps of which plans are made", action, planning.MaxActions),
		},
	}
}

// nameAmong takes any name in the general schemas, which know no arena.
func nameAmong(about string, entries []arenas.Entry) *Schema {
	if len(entries) == 0 {
		return text(about)
	}
	return choice(about, entries...)
}
