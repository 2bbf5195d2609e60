package town

import "github.com/npc-emotion-lab/genie/arenas"

// startVisit starts a visit, unless it is the one under way.
func (g *game) startVisit(v *villager, target arenas.Actor) {
	if target == arenas.Nobody {
		target = v.favourite()
	}
	if v.action != visit || v.host != int32(target) {
		v.task = task{action: visit, host: int32(target), heading: v.heading}
	}
}

func (p *persistentState) favourite() arenas.Actor {
	best := tie{opinion: neutral}
	for _, t := range p.ties {
		if t.other != 0 && t.opinion > best.opinion {
			best = t
		}
	}
	return arenas.Actor(best.other)
}

// approach is blocked if there is nobody to visit, or that one turns out to be asleep.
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
