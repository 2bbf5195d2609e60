package schema

import "github.com/npc-emotion-lab/genie/internal/minds/people"

// Story describes the keys of an experiment that hold its people and their endings.
func (g Game) Story() *Schema {
	name := text("As it is shown")
	name.MaxLength = 80
	home := text("Any word. Those with the same share a house.")
	home.Type, home.Names = types{"string", "number"}, []string{"home"}
	ties := keyedBy("What each other person is to this one. A tie is one-way.", tie(), "person")
	ties.MaxProperties = people.MaxTies
	person := record("",
		field{"name", name},
		field{"job", nameAmong("Without one, jobs are dealt round", g.Spec.Jobs)},
		field{"home", home},
		field{"traits", keyedBy("A gene that is left out comes from the genome", signed(""), "gene", "basic trait").shownAs("levels")},
		field{"ties", ties},
		field{"emotions", keyedBy("At the start of an episode", signed(""), "basic emotion").shownAs("levels")},
		field{"groups", references("Its groups, which need no definition", "group")},
		field{"roles", references("Roles of its own", "role")},
		field{"hears", references("Messages to which it subscribes", "message")},
	)
	ending := record("All of these must hold",
		field{"from", reference("Whose state is tested", "person")},
		field{"to", reference("The other, for conditions on a tie", "person")},
		field{"when", conditions("What must hold when the days are over")},
	).requiring("from", "when").orList()
	ending.MinItems, ending.Required = 1, []string{"from", "when"}
	return record("",
		field{"people", defining("person", "The town's NPCs by name, in place of rules.villagers", person, people.MaxListed)},
		field{"endings", defining("ending", "How the story can end. An episode has the first that holds, or else none.", ending, mostOfAKind)},
	)
}

func tie() *Schema {
	role := record("A strength from -1 to 1, or a strength and a weight",
		field{"strength", signed("How the other is liked as this")},
		field{"weight", number("Its share in the tie's strength", 0.001, 1000).byDefault(1)},
	).shownAs("weighted")
	role.Type, role.Minimum, role.Maximum = append(role.Type, "number"), "-1", "1"
	roles := keyedBy("What the other is to this person", role, "role")
	roles.Type, roles.MinProperties = types{"object"}, 1
	return record("",
		field{"roles", roles},
		field{"importance", share("By default, the highest of its roles'")},
		field{"was", references("Actions that it remembers the other doing to it", "action")},
		field{"did", references("Actions that it remembers doing to the other", "action")},
	).requiring("roles").shownAs("tie")
}

func (g Game) township() keys {
	if g.isKnown() && len(g.Spec.Jobs) == 0 {
		none := refused("This arena has no named people; the town has.")
		return keys{"people": none, "village": none, "endings": none}
	}
	all := g.Story().Properties
	all["village"] = text("In place of people: the folder that genie village wrote, or its village.json")
	return all
}
