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
		a.does = r.decision(entry.Get("does"), entry.Get("place"))
		a.when = r.conditions(entry.Get("when"), true)
		a.appeal = r.formula(entry.Get("appeal"), r.firstStrain, factorRange)
		a.sender, _ = r.effect(entry.Get("sender"), "tie")
		a.receiver, _ = r.effect(entry.Get("receiver"), "tie")
		a.directed = entry.Get("receiver") != nil
		if a.directed && entry.Get("place") != nil {
			r.OK(entry.Get("place").KeyPlace.Errorf("an action with a receiver is done wherever the receiver is, so it has no place"))
		}
		if shown := r.words.Actions[a.does.Action]; shown.Together && !a.directed {
			r.OK(entry.Get("does").Place.Errorf("%s is done to someone, so this action needs a receiver, if only receiver: {}", shown.Name))
		}
		a.hours = r.NumberOr(entry.Get("hours"), defaultHours, 0.1, maxNumber)
		r.Number(&a.rest, entry.Get("rest"), 0, maxNumber)
		for _, expected := range r.Entries(entry.Get("expects")) {
			sense := r.firstSense + r.find("sense", keyOf(expected), r.names[r.firstSense:r.firstStress])
			a.expects = append(a.expects, change{sense, r.NumberOr(expected, 0, -maxNumber, maxNumber)})
		}
		for _, stance := range r.Entries(entry.Get("values")) {
			value := r.find("value of a role", keyOf(stance), r.valueNames)
			a.values = append(a.values, change{value, r.NumberOr(stance, 0, -1, 1)})
		}
	}
}

func (r *reader) readGoals(file *document.Node) {
	for i, entry := range r.Entries(file.Get("goals")) {
		if r.OK(entry.Only("about", "wants", "priority")) && r.needsKeys(entry, "wants") {
			r.goals[i].wants, r.goals[i].priority = r.someConditions(entry.Get("wants"), true), r.formula(entry.Get("priority"), r.firstStrain, factorRange)
		}
	}
}

func (r *reader) readMessages(file *document.Node) {
	for i, entry := range r.Entries(file.Get("messages")) {
		if !r.OK(entry.Only("about", "after", "sense", "radius", "falloff", "groups", "effects")) || !r.needsKeys(entry, "after", "sense") {
			return
		}
		msg := &r.messages[i]
		after := r.setOf("action", r.Words(entry.Get("after")), namesOf(r.actions))
		if after == (set{}) {
			r.OK(entry.Get("after").KeyPlace.Errorf("a message comes after some action; name one"))
		}
		for action := range after.all() {
			if r.Err == nil {
				r.actions[action].messages = append(r.actions[action].messages, i)
			}
		}
		msg.sense = medium(r.find("sense", r.Word(entry.Get("sense")), []string{"sight", "sound", "hearsay"}))
		if msg.sense != hearsay {
			r.needsKeys(entry, "radius")
		} else if entry.Get("radius") != nil || entry.Get("falloff") != nil {
			r.OK(entry.Get("sense").Place.Errorf("hearsay carries any distance, so it has no radius and no falloff"))
		}
		r.Number(&msg.radius, entry.Get("radius"), 0.1, maxNumber)
		r.Number(&msg.falloff, entry.Get("falloff"), 0, 1)
		for _, word := range r.Words(entry.Get("groups")) {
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
