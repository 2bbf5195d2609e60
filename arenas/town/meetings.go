package town

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

// updateMeeting follows a villager's own turn. It starts a meeting, or plays a tick of one
// once both sides have decided.
func (g *game) updateMeeting(v *villager) {
	switch other := v.companion; {
	case other == nil && v.action == visit:
		g.meetHost(v)
	case other == nil:
		g.findCompanion(v)
	case other.due <= g.Now, v.lookedAt == g.Now:
	case v.action == fight || other.action == fight:
		g.brawl(v, other)
	case v.speaks() && other.speaks():
		g.talk(v, other)
	default:
		for _, one := range [2]*villager{v, other} {
			if one.speaks() && !one.talking && one.brawled == 0 {
				one.record(eventSnub, 1, one.companion.actor)
			}
		}
		g.endMeeting(v, other)
	}
}

func (v *villager) speaks() bool { return actions[v.action].kind == speech }

// findCompanion pairs a villager with another that looked for company in the same square in
// this tick, or else leaves it waiting for one. Both find out in the next tick.
func (g *game) findCompanion(v *villager) {
	if v.isAsleep() || v.action == flee && !v.arrived || g.Now < v.aloneUntil || !g.RNG.Chance(g.rules.Company.Meetings*sim.TickSeconds) {
		return
	}
	waiting := &g.waiting[g.layout.square[v.at]]
	other := *waiting
	if other == nil || other == v || other.lookedAt != g.Now || other.companion != nil || g.layout.square[other.at] != g.layout.square[v.at] || !g.Board.Sees(v.at, other.at) {
		*waiting, v.lookedAt = v, g.Now
		return
	}
	*waiting = nil
	v.companion, other.companion = other, v
}

func (g *game) talk(a, b *villager) {
	for _, speaker := range [2]*villager{a, b} {
		listener, e := speaker.companion, &speaker.actions[speaker.action]
		if !speaker.talking {
			g.Remark(speaker.actor, speaker.at, actions[speaker.action].name)
		}
		if listener.tieTo(speaker.actor) == nil {
			listener.record(eventStranger, 1, speaker.actor)
		}
		speaker.talking, speaker.attacked = true, false
		speaker.applyEffect(e, sim.TickSeconds)
		speaker.record(eventTalk, sim.TickSeconds, listener.actor)
		listener.changeOpinion(speaker.actor, e[opinion]*sim.TickSeconds)
		if speaker.action == socialiseMean {
			listener.record(eventInsult, sim.TickSeconds, speaker.actor)
		} else {
			listener.record(eventKindness, sim.TickSeconds, speaker.actor)
		}
	}
}

// brawl plays a tick of a fight. One who is attacked cannot get away until it has had a tick
// to answer.
func (g *game) brawl(a, b *villager) {
	over := a.brawled+1 >= g.rules.Company.Brawl
	for _, v := range [2]*villager{a, b} {
		other := v.companion
		if v.attacked && v.action == flee {
			v.record(eventFlight, 1, other.actor)
			over = true
		}
		if v.brawled == 0 && v.action != fight {
			v.record(eventAttacked, 1, other.actor)
		}
		v.brawled++
		v.talking, v.attacked = false, other.action == fight
	}
	for _, v := range [2]*villager{a, b} {
		if other, e := v.companion, &v.actions[fight]; v.action == fight {
			v.applyEffect(e, sim.TickSeconds)
			if other.action != flee && !g.Within(v.at, other.at, squareSide) {
				from := v.at
				v.at = other.at // it follows
				g.makeWay(v, from)
			}
			v.record(eventFight, sim.TickSeconds, other.actor)
			other.changeOpinion(v.actor, e[opinion]*sim.TickSeconds)
			g.Show(sim.Cue{Kind: arenas.Blow, By: v.actor, From: v.at, To: other.at})
		}
	}
	if over {
		g.endMeeting(a, b)
	}
}

func (g *game) endMeeting(a, b *villager) {
	for _, v := range [2]*villager{a, b} {
		v.meeting = meeting{lookedAt: v.lookedAt, aloneUntil: g.Now + g.rules.Company.Rest}
	}
}

// startVisit starts a visit, unless it is the one under way.
func (g *game) startVisit(v *villager, target arenas.Actor) {
	if target == arenas.Nobody {
		target = v.favourite()
	}
	if v.action != visit || v.host != int32(target) {
		v.task = task{action: visit, host: int32(target), heading: v.heading}
	}
}

// favourite returns the one whom the villager likes best, or Nobody if it likes none.
func (p *persistentState) favourite() arenas.Actor {
	best := tie{opinion: neutral}
	for _, t := range p.ties {
		if t.other != 0 && t.opinion > best.opinion {
			best = t
		}
	}
	return arenas.Actor(best.other)
}

// approach walks toward the host of a visit. The visit is blocked if there is no host, or the
// host turns out to be asleep or at low detail.
func (g *game) approach(v *villager, hours float64) {
	other := g.villagerFor(arenas.Actor(v.host))
	if other == nil || other == v {
		v.arrived, v.blocked = true, true
		return
	}
	isNear := func() bool { return g.Within(v.at, other.at, siteReach) && g.Board.Sees(v.at, other.at) }
	v.stride += float64(v.pace() * hours)
	for v.arrived = isNear(); !v.arrived && g.step(v, other.at); {
		v.arrived = isNear()
	}
	if v.arrived {
		v.stride = 0
	}
	v.blocked = v.arrived && (other.isAsleep() || g.isDistant(other))
}

// meetHost starts a meeting, or waits while the other is in one. Both find out by the next tick.
func (g *game) meetHost(v *villager) {
	if other := g.villagerFor(arenas.Actor(v.host)); v.arrived && !v.blocked && other.companion == nil && g.Now >= v.aloneUntil {
		v.companion, other.companion = other, v
		v.lookedAt, other.lookedAt = g.Now, g.Now
	}
}
