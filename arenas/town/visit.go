package town

import "github.com/npc-emotion-lab/genie/arenas"

// setOut starts a visit, unless it is the one under way.
func (g *game) setOut(v *villager, target arenas.Actor) {
	if target == arenas.Nobody {
		target = v.favourite()
	}
	if v.action != visit || v.sought != int32(target) {
		v.task = task{action: visit, sought: int32(target), heading: v.heading}
	}
}

func (k *kernel) favourite() arenas.Actor {
	best := tie{opinion: neutral}
	for _, t := range k.ties {
		if t.other != 0 && t.opinion > best.opinion {
			best = t
		}
	}
	return arenas.Actor(best.other)
}

// approach is blocked if there is nobody to visit, or that one turns out to be asleep.
func (g *game) approach(v *villager, hours float64) {
	other := g.villagerFor(arenas.Actor(v.sought))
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

// callOn starts a meeting, or waits while the other is in one. Both find out by the next tick.
func (g *game) callOn(v *villager) {
	if other := g.villagerFor(arenas.Actor(v.sought)); v.arrived && !v.blocked && other.companion == nil && g.Now >= v.aloneUntil {
		v.companion, other.companion, v.lookedAt, other.lookedAt = other, v, g.Now, g.Now
	}
}
