package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A meeting is a truce before each half, between the player and some of those
// it will fight. It starts no lifespan, which counts combat only.
type meeting struct {
	open       bool
	endsAt     sim.Ticks
	ground     *sim.Zone
	candidates []int
}

func (g *game) openMeeting(ground *sim.Zone) {
	m := &g.meeting
	m.ground = ground
	m.candidates = m.candidates[:0]
	for slot, p := range g.specs {
		if p.room/dungeon.PerHalf == g.progress.Half {
			m.candidates = append(m.candidates, slot)
		}
	}
	g.Reseed(g.progress.Half)
	random.Shuffle(&g.RNG, m.candidates)
	for _, slot := range m.candidates[:min(len(m.candidates), g.rules.Meeting.Guests)] {
		g.spawn(slot, random.Pick(&g.RNG, ground.InnerHalf()), ground).Learn(g.player.At)
	}
	m.open, m.endsAt = len(g.active) > 0, g.Now+g.rules.Meeting.Time
}

// closeMeeting sends the guests back to their encounters.
func (g *game) closeMeeting() {
	for _, c := range g.active {
		c.Vacate()
	}
	g.meeting.open, g.active = false, g.active[:0]
}

func (g *game) actInPeace(c *creature) {
	switch c.Action {
	case actionPatrol:
		c.Wander(c.tactics.Stroll)
	case actionAvoid:
		c.Flee(1)
	case actionTalk:
		if g.attend(c) && !c.talked {
			c.talked = true
			c.Did(eventTalk)
			g.Remark(c.Actor, c.At, "talks")
		}
	case actionHelp:
		if g.attend(c) && !c.helped {
			c.helped = true
			g.player.health += g.rules.Meeting.Gift
			c.Did(eventHelp)
			g.Show(sim.Cue{Kind: arenas.Aid, By: c.Actor, From: c.At, To: g.player.At, Text: "helps"})
		}
	}
}

// attend walks up to the player, and reports whether it has been there long enough.
func (g *game) attend(c *creature) bool {
	if c.Approach(c.PlayerAt, g.rules.Meeting.Distance, 1) {
		c.Arrived++
	}
	return c.Arrived > g.rules.Meeting.Chat
}

// forewarning is the player's head start over an encounter, if one of its NPCs talked.
func (g *game) forewarning(room int) float64 {
	for i := range g.creatures {
		if c := &g.creatures[i]; c.talked && c.room == room {
			return g.rules.Meeting.Forewarned
		}
	}
	return 0
}
