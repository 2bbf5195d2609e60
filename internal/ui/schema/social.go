package schema

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

// These repeat limits of the reader in package social. A test checks that they agree.
const (
	maxEntries  = 256
	maxHours    = 1e6
	maxPriority = 1000
)

// Social describes the file of a social mind.
func (g Game) Social() *Schema {
	events := mapOf("What each unit of the town's own events does", effects("", "tie"), 0)
	events.PropertyNames = nameAmong("", g.Spec.Events)
	file := record("A mind that acts on its ties, roles, goals and needs. Times are in hours.",
		field{"mind", &Schema{Enum: []string{"social"}}},
		field{"format", integer("The version of this format", 1, social.Format)},
		field{"personality", defining("trait", "Traits, each a weighted sum of genes and other traits", socialTrait(), maxEntries)},
		field{"emotions", defining("emotion", "Effects move the basic emotions. The rest are weighted sums of them.", socialEmotion(), maxEntries)},
		field{"needs", defining("need", "A need is under stress when what it keeps is out of range, or effects strain it", socialNeed(), maxEntries)},
		field{"actions", defining("action", "What an NPC can do, if one of its roles has the action", g.socialAction(), maxEntries)},
		field{"goals", defining("goal", "What an NPC wants, if one of its roles has the goal", socialGoal(), maxEntries)},
		field{"roles", defining("role", "What an NPC is, or what another is to it", socialRole(), maxEntries)},
		field{"messages", defining("message", "What onlookers make of an action, if they subscribe to it", socialMessage(), maxEntries)},
		field{"events", events},
		field{"own_role", reference("The role that everyone has", "role")},
		field{"tie_role", reference("What another is when it is nothing else", "role")},
		field{"idles", nameAmong("The town's action for one with nothing to gain", g.Spec.Actions).withDefault("idle")},
		field{"slips", socialFormula("the chance of a poor choice").withDefault(0)},
		field{"attention", integer("Ties that it thinks of at once", 1, people.MaxTies).withDefault(5)},
		field{"presence", number("How much more an action appeals if the other is already there", 1, maxPriority).withDefault(3)},
		field{"patience", number("Hours that it spends getting somewhere", 0.1, maxHours).withDefault(3)},
		field{"memory", number("Hours in which a memory falls by 1", 0.1, maxHours).withDefault(48)},
	).requiring("mind", "actions", "roles", "own_role", "tie_role")
	file.Draft, file.Title = draft, g.title("social mind")
	return file
}

// socialEntry is a record that may have a note.
func socialEntry(fields ...field) *Schema {
	return record("", append([]field{{"about", &Schema{Description: "A note for the reader", Type: types{"string", "number", "null"}}}}, fields...)...)
}

func formulaOver(about string, kinds ...string) *Schema {
	return &Schema{Description: "A formula: " + about, Type: types{"string", "number"}, MinLength: 1, Names: kinds, Form: "formula"}
}

func socialFormula(about string) *Schema {
	return formulaOver(about, "gene", "trait", "emotion", "sense", "need", "stress")
}

func effects(about string, ties ...string) *Schema {
	return keyedBy(about, number("", -2, 2), append([]string{"basic emotion", "need"}, ties...)...)
}

func socialTrait() *Schema {
	return socialEntry(field{"of", keyedBy("Its parts, with their weights", signed(""), "gene", "trait")})
}

func socialEmotion() *Schema {
	return socialEntry(
		field{"of", keyedBy("Its parts, with their weights. One with parts has no rest, gain or fade.", signed(""), "emotion")},
		field{"rest", formulaOver("the level to which it returns", "gene", "trait").withDefault(0)},
		field{"gain", formulaOver("what effects on it are multiplied by", "gene", "trait").withDefault(1)},
		field{"fade", number("How far it returns in an hour", 0, maxHours).withDefault(0.02)},
	)
}

func socialNeed() *Schema {
	return socialEntry(
		field{"keeps", conditions("What it keeps in range")},
		field{"weight", number("How much its stress counts", 0, maxPriority).withDefault(1)},
		field{"fade", number("How far strain falls in an hour", 0, maxHours).withDefault(0.02)},
	)
}

func (g Game) socialAction() *Schema {
	return socialEntry(
		field{"does", nameAmong("The town's action that shows it", g.Spec.Actions)},
		field{"place", nameAmong("Where, if that action has no place of its own", g.Spec.Places)},
		field{"when", conditions("Its preconditions")},
		field{"sender", effects("Changes to the one who does it", "tie")},
		field{"receiver", effects("Changes to the one to whom it is done. With this key, even empty, it is done to someone.", "tie").shownAs("switch")},
		field{"expects", keyedBy("Changes to the town's senses that the NPC counts on", number("", -maxHours, maxHours), "sense")},
		field{"values", keyedBy("Its stand on the roles' values", signed(""), "value")},
		field{"appeal", socialFormula("at 0 or less, it is never taken").withDefault(1)},
		field{"hours", number("How long it lasts", 0.1, maxHours).withDefault(0.3)},
		field{"rest", number("Hours before it is done again to the same one", 0, maxHours).withDefault(0)},
	).requiring("does")
}

func socialGoal() *Schema {
	return socialEntry(
		field{"wants", conditions("The state that it seeks")},
		field{"priority", socialFormula("how much it counts").withDefault(1)},
	).requiring("wants")
}

func someActions(about string) *Schema {
	s := references(about, "action")
	s.MinItems = 1
	return s
}

func socialRole() *Schema {
	transition := record("",
		field{"after", someActions("An action by either of the two")},
		field{"when", conditions("What must hold")},
		field{"keeps", boolean("Add the new role beside the old")},
	).orList()
	return socialEntry(
		field{"like", references("Roles from which it inherits", "role")},
		field{"actions", references("What it lets an NPC do", "action")},
		field{"goals", references("What it makes an NPC want", "goal")},
		field{"hears", references("Messages to which it subscribes", "message")},
		field{"values", keyedBy("Weights on actions' stands. A sum of -1 forbids an action.", signed(""), "value")},
		field{"importance", fraction("Of a tie that has this role")},
		field{"during", conditions("When and where it is active")},
		field{"becomes", keyedBy("Roles into which it turns. The first that applies is taken.", transition, "role")},
	)
}

func socialMessage() *Schema {
	return socialEntry(
		field{"after", someActions("The actions that send it")},
		field{"sense", choice("How it travels",
			arenas.Entry{Name: "sight", About: "needs a clear line"},
			arenas.Entry{Name: "sound", About: "passes walls"},
			arenas.Entry{Name: "hearsay", About: "reaches everyone at once"},
		)},
		field{"radius", number("Cells that sight or sound carries", 0.1, maxHours)},
		field{"falloff", fraction("The share that is lost at the radius").withDefault(0)},
		field{"groups", references("Only those in one of these get it; of_sender and of_receiver stand for theirs", "audience")},
		field{"effects", effects("Changes to the onlooker", "tie.sender", "tie.receiver")},
	).requiring("after", "sense")
}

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
	ending.MinItems = 1
	return record("",
		field{"people", defining("person", "The town's NPCs by name, in place of rules.villagers", person, people.MaxListed)},
		field{"endings", defining("ending", "How the story can end. An episode has the first that holds, or else none.", ending, maxEntries)},
	)
}

func tie() *Schema {
	role := record("A strength from -1 to 1, or a strength and a weight",
		field{"strength", signed("How the other is liked as this")},
		field{"weight", number("Its share in the tie's strength", 0.001, 1000).withDefault(1)},
	).shownAs("weighted")
	role.Type = append(role.Type, "number")
	role.Minimum, role.Maximum = "-1", "1"
	roles := keyedBy("What the other is to this person", role, "role")
	roles.Type, roles.MinProperties = types{"object"}, 1
	return record("",
		field{"roles", roles},
		field{"importance", fraction("By default, the highest of its roles'")},
		field{"was", references("Actions that it remembers the other doing to it", "action")},
		field{"did", references("Actions that it remembers doing to the other", "action")},
	).requiring("roles").shownAs("tie")
}

// peopleKeys are the experiment's keys for named NPCs. An arena without jobs refuses them.
func (g Game) peopleKeys() keys {
	if g.isKnown() && len(g.Spec.Jobs) == 0 {
		none := forbidden("This arena has no named people; the town has.")
		return keys{"people": none, "village": none, "endings": none}
	}
	all := g.Story().Properties
	all["village"] = text("In place of people: the folder that genie village wrote, or its village.json")
	return all
}
