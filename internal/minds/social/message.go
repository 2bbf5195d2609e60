package social

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
)

// deliver passes a message through the filters, appraises it and gives it effect.
// It reports whether the message got through.
func (s *Society) deliver(index int, onlooker, sender *member, receiver int, at *arenas.Situation) bool {
	msg := &s.messages[index]
	if onlooker == sender || onlooker.place == receiver || !s.isInGroup(msg, onlooker, sender, receiver) || !s.subscribes(index, onlooker, sender.place, receiver) {
		return false
	}
	share := msg.reach(onlooker.place, at)
	if share <= 0 {
		return false
	}
	importance := 0.0
	for _, party := range [2]int{sender.place, receiver} {
		s.ensureTie(onlooker, party, at.Time)
		if party != nobody {
			importance = max(importance, onlooker.tieTo(party).importance)
		}
	}
	effects := [2]effect{msg.effect, {tie: msg.tieToReceiver}}
	for i, party := range [2]int{sender.place, receiver} {
		if party != nobody {
			v := s.view(onlooker, party, at.Time)
			v.applyEffect(&effects[i], share*importance)
			v.sides[0].tie.remember(ofSaw, index, at.Time)
			v.applyTieTransitions(noAction)
			s.updateRoles(&v, noAction)
		}
	}
	onlooker.mustReconsider = true
	return true
}

func (s *Society) isInGroup(msg *message, onlooker, sender *member, receiver int) bool {
	return len(msg.groups) == 0 && !msg.ofSender && !msg.ofReceiver || sharesAny(onlooker.groups, msg.groups) ||
		msg.ofSender && sharesAny(onlooker.groups, sender.groups) ||
		msg.ofReceiver && receiver != nobody && sharesAny(onlooker.groups, s.members[receiver].groups)
}

// subscribes reports whether an onlooker listens for a message, itself or through a role. A
// role in a tie counts only if the tie leads to the sender or the receiver.
func (s *Society) subscribes(index int, onlooker *member, sender, receiver int) bool {
	hears := func(h heldRole) bool { return s.roles[h.role].hears.has(index) }
	if onlooker.hears.has(index) || slices.ContainsFunc(onlooker.roles, hears) {
		return true
	}
	for i := range onlooker.ties {
		if t := &onlooker.ties[i]; (t.to == sender || t.to == receiver) && slices.ContainsFunc(t.roles, hears) {
			return true
		}
	}
	return false
}

// reach is the share of a message that is left after the filters of sense, radius and fall-off.
func (msg *message) reach(place int, at *arenas.Situation) float64 {
	if msg.sense == hearsay {
		return 1
	}
	if at.Onlooker == nil {
		return 0
	}
	p := at.Onlooker(arenas.NPC(place))
	if msg.sense == sight && !p.Sees || msg.sense == sound && !p.Hears || p.Distance > msg.radius {
		return 0
	}
	return 1 - float64(msg.falloff*p.Distance)/msg.radius
}
