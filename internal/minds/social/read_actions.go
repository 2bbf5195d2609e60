package social

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const defaultHours = 0.3

func (r *reader) readActions(file *document.Node) {
	for i, entry := range r.Entries(file.Get("actions")) {
		if !r.OK(entry.Only("about", "does", "place", "when", "sender", "receiver", "expects", "values", "appeal", "hours", "rest")) || !r.needsKeys(entry, "does") {
			return
		}
		a := &r.actions[i]
		a.does, a.when, a.appeal = r.decision(entry.Get("does"), entry.Get("place")), r.conditions(entry.Get("when"), true), r.formula(entry.Get("appeal"), r.firstStrain, factor)
		a.sender, _ = r.effect(entry.Get("sender"), "tie")
		a.receiver, _ = r.effect(entry.Get("receiver"), "tie")
		if a.directed, a.hours = entry.Get("receiver") != nil, defaultHours; a.directed && entry.Get("place") != nil {
			r.OK(entry.Get("place").KeyPlace.Errorf("an action with a receiver is done wherever the receiver is, so it has no place"))
		}
		if shown := r.words.Actions[a.does.Action]; shown.Together && !a.directed {
			r.OK(entry.Get("does").Place.Errorf("%s is done to someone, so this action needs a receiver, if only receiver: {}", shown.Name))
		}
		r.Number(&a.hours, entry.Get("hours"), 0.1, longestTime)
		r.Number(&a.rest, entry.Get("rest"), 0, longestTime)
		for _, expected := range r.Entries(entry.Get("expects")) {
			c := change{index: r.firstSense + r.find("sense", keyOf(expected), r.names[r.firstSense:r.firstStress])}
			r.Number(&c.amount, expected, -longestTime, longestTime)
			a.expects = append(a.expects, c)
		}
		for _, stand := range r.Entries(entry.Get("values")) {
			c := change{index: r.find("value of a role", keyOf(stand), r.valueNames)}
			r.Number(&c.amount, stand, -1, 1)
			a.values = append(a.values, c)
		}
	}
}

func (r *reader) readGoals(file *document.Node) {
	for i, entry := range r.Entries(file.Get("goals")) {
		if r.OK(entry.Only("about", "wants", "priority")) && r.needsKeys(entry, "wants") {
			r.goals[i].wants, r.goals[i].priority = r.someConditions(entry.Get("wants"), true), r.formula(entry.Get("priority"), r.firstStrain, factor)
		}
	}
}

func (r *reader) readMessages(file *document.Node) {
	for i, entry := range r.Entries(file.Get("messages")) {
		if !r.OK(entry.Only("about", "after", "sense", "radius", "falloff", "groups", "effects")) || !r.needsKeys(entry, "after", "sense") {
			return
		}
		msg := &r.messages[i]
		after := r.setOf("action", r.wordsOf(entry.Get("after")), namesOf(r.actions))
		if after == (set{}) {
			r.OK(entry.Get("after").KeyPlace.Errorf("a message comes after some action; name one"))
		}
		for action := range after.all() {
			if r.Err == nil {
				r.actions[action].messages = append(r.actions[action].messages, i)
			}
		}
		if msg.sense = medium(r.find("sense", r.word(entry.Get("sense")), []string{"sight", "sound", "hearsay"})); msg.sense != hearsay {
			r.needsKeys(entry, "radius")
		} else if entry.Get("radius") != nil || entry.Get("falloff") != nil {
			r.OK(entry.Get("sense").Place.Errorf("hearsay carries any distance, so it has no radius and no falloff"))
		}
		r.Number(&msg.radius, entry.Get("radius"), 0.1, longestTime)
		r.Number(&msg.falloff, entry.Get("falloff"), 0, 1)
		for _, word := range r.wordsOf(entry.Get("groups")) {
			switch input.Fold(word.Text) {
			case "of_sender":
				msg.ofSender = true
			case "of_receiver":
				msg.ofReceiver = true
			default:
				msg.groups = append(msg.groups, r.group(word))
			}
		}
		effect, ties := r.effect(entry.Get("effects"), "tie.sender", "tie.receiver")
		msg.effect, msg.tieToReceiver = effect, ties[1]
	}
}

func (r *reader) readEvents(file *document.Node) {
	r.events = make([]*effect, len(r.words.Events))
	for _, entry := range r.Entries(file.Get("events")) {
		event := r.find("event", keyOf(entry), arenas.Names(r.words.Events))
		if e, _ := r.effect(entry, "tie"); r.Err == nil {
			r.events[event] = &e
		}
	}
}
