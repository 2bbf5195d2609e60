package schema

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/planning"
)

// Utility describes the file of a utility mind.
func (g Game) Utility() *Schema {
	const maxActions, maxStates, maxSeconds = 500, 1000, 1e6
	quirk := number("The standard deviation of an NPC's quirks", 0, 100)
	influences := func(about string) *Schema { return mapOf(about, number("How strongly the trait acts", -100, 100), 64) }
	curve := &Schema{Description: "rising, falling, or points {value: utility}", Type: types{"string", "object"}, AdditionalProperties: number("A utility", 0, 100)}
	action := table("", keys{
		"consider":   mapOf("A curve for each state. The score is their weighted mean.", curve, maxStates),
		"choose":     text("Its children, each with an entry under actions").orList(),
		"do":         nameAmong("The arena's action, if that is not its name", g.Spec.Actions),
		"place":      nameAmong("Where it is done", g.Spec.Places),
		"duration":   number("Game seconds at its place, or the least and the most", 0, maxSeconds).orList(),
		"granted_by": text(`Senses that must be set, or after "not" clear`).orList(),
		"urgent":     {Description: "An interruption that is taken whatever its score", Type: types{"boolean"}},
	})
	return g.file("utility mind", "A mind that scores a hierarchy of actions", keys{
		"mind":     {Enum: []string{"utility"}},
		"choice":   {Description: "Take the best score, or draw in proportion to the scores", Enum: []string{"best", "weighted"}},
		"arrived":  nameAmong("An action's time runs while this sense is set", g.Spec.Senses),
		"blocked":  nameAmong("The sense which says that the last action could not be done", g.Spec.Senses),
		"patience": number("Game seconds for which a blocked action is left alone", 0, maxSeconds),
		"personality": table("How traits become weights and modifiers", keys{
			"weights": table("How much each state counts", keys{"quirk": quirk, "sway": number("How much of a weight's distance from 1 takes effect", 0, 100)}),
			"modifiers": table("How a change in a state feels", keys{
				"quirk": quirk, "sway": number("How much of a modifier takes effect", 0, 100), "fade": number("Game seconds in which the feeling wears off", 0.001, maxSeconds),
			}),
			"influences": mapOf("For each state, the traits that act on it", table("", keys{"weight": influences("On its weight"), "modifier": influences("On its modifier")}), maxStates),
		}),
		"root":          text("The top of the hierarchy, if that is not the first action"),
		"interruptions": text("Actions outside the hierarchy, the most pressing first").orList(),
		"actions":       mapOf("The actions, by name", action, maxActions),
	}).requiring("mind", "actions")
}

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
	const about = "A mind that takes up its most pressing goal, and searches for the cheapest actions that reach it"
	return g.file("planning mind", about, keys{
		"mind":      {Enum: []string{"planning"}},
		"arrived":   nameAmong("An action's time runs while this sense is set", g.Spec.Senses),
		"blocked":   nameAmong("The sense which says that the last action could not be done", g.Spec.Senses),
		"patience":  number("Game seconds for which a blocked action is left alone", 0, planning.MaxTime),
		"whim":      number("The largest share that luck adds to a cost", 0, planning.MaxWhim),
		"otherwise": nameAmong("What to do without a goal", g.Spec.Actions),
		"facts":     mapOf("Named conditions over senses and genes", formula(""), planning.MaxFacts),
		"deeds":     text("Facts that become true when an action that gives them has run its time").orList(),
		"goals":     mapOf("What it may want. An urgent goal breaks off those below it.", goal, planning.MaxGoals),
		"actions":   mapOf("The steps of which plans are made", action, planning.MaxActions),
	}).requiring("mind", "goals", "actions")
}

// Feelings describes a file of emotions that move.
func (g Game) Feelings() *Schema {
	names := feelings.Names()
	halfLife := number("Game seconds in which an emotion fades by half", feelings.MinHalfLife, feelings.MaxHalfLife)
	halfLives := tableOf(halfLife.Description, names, halfLife).requiring(names...)
	halfLives.Type = types{"number", "object"} // one number stands for all
	halfLives.Minimum, halfLives.Maximum = halfLife.Minimum, halfLife.Maximum
	pushes := tableOf("", names, number("What one unit of the event adds", -feelings.MaxPush, feelings.MaxPush))
	events := tableOf("What each event does to the emotions", arenas.Names(g.Spec.Events), pushes)
	if !g.isKnown() {
		events.AdditionalProperties = pushes
	}
	words := text("The traits at this end").orList()
	words.MinItems, words.MaxItems = 1, feelings.MaxTraitsAtEnd
	ends := tableOf("", []string{"low", "high"}, words)
	ends.Required = []string{"low", "high"}
	dyad := &Schema{Type: types{"array"}, Items: &Schema{Enum: names}, MinItems: 2, MaxItems: 2, UniqueItems: true}
	const about = "Plutchik's eight emotions, which events move, time fades and personality amplifies"
	return g.file("feelings", about, keys{
		"half_life":    halfLives,
		"faint":        fraction("The strongest emotion is dominant only above this"),
		"events":       events,
		"amplify":      number("How much personality matters", 0, feelings.MaxAmplify),
		"personality":  tableOf("The OCEAN table", feelings.Factors[:], tableOf("", names, number("How the factor acts on the emotion", -1, 1))),
		"dyads":        mapOf("Names for two emotions felt together, which may not be opposites", dyad, 0),
		"traits":       tableOf("The words for each end of a factor", feelings.Factors[:], ends),
		"traits_drawn": integer("How many traits make a personality", 1, float64(len(feelings.Factors)*feelings.MaxTraitsAtEnd)),
	}).requiring("half_life")
}
