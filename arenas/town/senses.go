package town

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

// The state values come first: Eccles' eight, and Halstead's thirst.
const (
	hunger = iota
	energy
	wealth
	resources
	mood
	temper
	sociability
	soberness
	thirst
	states
)

const (
	senseTimeOfDay = states + iota
	senseNight
	senseOccupation
	senseMeeting
	senseTalking
	senseRelationship
	senseAttacked
	senseArrived
	senseBlocked
	senseHasFood
	senseBerries
	senseAtHome
	senseAtWork
	senseAtMarket
	senseAtTavern
	senseAtChurch
	senseAtWell
)

var senses = [...]arenas.Entry{
	hunger:      sim.ShareSense("hunger", "1 is starving"),
	energy:      sim.ShareSense("energy", "1 is fully rested"),
	wealth:      sim.ShareSense("wealth", "its money; 1 is a full purse"),
	resources:   sim.ShareSense("resources", "its stores, to eat at home or to sell"),
	mood:        sim.ShareSense("mood", "1 is happy"),
	temper:      sim.ShareSense("temper", "1 is good-tempered, and 0 is furious"),
	sociability: sim.ShareSense("sociability", "its wish for company; 1 is lonely"),
	soberness:   sim.ShareSense("soberness", "0 is dead drunk"),
	thirst:      sim.ShareSense("thirst", "1 is parched"),

	senseTimeOfDay:    sim.Sense("time_of_day", "o'clock", hoursPerDay, "the hour, from midnight"),
	senseNight:        sim.FlagSense("night", "it is between dusk and dawn, and the market is closed"),
	senseOccupation:   sim.Sense("occupation", "number", occupations-1, "0 blacksmith, 1 farmer, 2 woodcutter, 3 guard, 4 hunter"),
	senseMeeting:      sim.FlagSense("meeting", "it is face to face with someone; they part unless both socialise or one fights"),
	senseTalking:      sim.FlagSense("talking", "both have agreed to socialise"),
	senseRelationship: sim.ShareSense("relationship", "its own opinion of the one it meets; 0.5 for a stranger or nobody"),
	senseAttacked:     sim.FlagSense("attacked", "the one it meets is fighting it"),
	senseArrived:      sim.FlagSense("arrived", "it is at the place of its last action"),
	senseBlocked:      sim.FlagSense("blocked", "its last action could not be done, as for want of money, food or a companion"),
	senseHasFood:      sim.FlagSense("has_food", "it carries a meal"),
	senseBerries:      sim.FlagSense("berries", "there is a meal left on the bushes"),
	senseAtHome:       sim.FlagSense("at_home", "it is in its home"),
	senseAtWork:       sim.FlagSense("at_work", "it is at its workplace"),
	senseAtMarket:     sim.FlagSense("at_market", "it is at the market"),
	senseAtTavern:     sim.FlagSense("at_tavern", "it is in the tavern"),
	senseAtChurch:     sim.FlagSense("at_church", "it is in the church"),
	senseAtWell:       sim.FlagSense("at_well", "it is at the well"),
}

// senseWorld fills in what is the same for everyone in this tick.
func (g *game) senseWorld() {
	s := (*[len(senses)]float64)(g.Senses)
	s[senseTimeOfDay], s[senseNight] = g.clock(), sim.Flag(g.night)
	g.situation.Time = g.Now.Seconds()
}

func (g *game) sense(v *villager) {
	g.deciding = v
	s := (*[len(senses)]float64)(g.Senses)
	*(*[states]float64)(s[:states]) = v.state
	s[senseOccupation] = float64(v.occupation)
	s[senseRelationship] = neutral
	s[senseBerries] = sim.Flag(g.berries >= 1)
	s[senseMeeting] = sim.Flag(v.companion != nil)
	s[senseTalking] = sim.Flag(v.talking)
	s[senseAttacked] = sim.Flag(v.attacked)
	s[senseArrived] = sim.Flag(v.arrived)
	s[senseBlocked] = sim.Flag(v.blocked)
	s[senseHasFood] = sim.Flag(v.hasFood)
	here := g.layout.siteAt[v.at]
	s[senseAtHome] = sim.Flag(here == v.home)
	s[senseAtWork] = sim.Flag(here.marker == workMarker+int(v.occupation))
	s[senseAtMarket] = sim.Flag(here.marker == marketMarker)
	s[senseAtTavern] = sim.Flag(here.marker == tavernMarker)
	s[senseAtChurch] = sim.Flag(here.marker == churchMarker)
	s[senseAtWell] = sim.Flag(here.marker == wellMarker)
	g.situation.Nearby = g.situation.Nearby[:0]
	if v.companion != nil {
		s[senseRelationship] = v.opinionOf(v.companion.actor)
		g.situation.Nearby = append(g.situation.Nearby, v.companion.actor)
	}
}

// onlooker tells how an actor perceives the villager who is deciding. Sound passes through
// walls. One who sleeps, or runs at low detail, notices nothing.
func (g *game) onlooker(actor arenas.Actor) arenas.Perception {
	other := g.villagerFor(actor)
	if other == nil {
		return arenas.Perception{}
	}
	from, alert := g.deciding.at, !other.isAsleep() && !g.isDistant(other)
	return arenas.Perception{Distance: math.Sqrt(float64(g.Board.SquaredDistance(from, other.at))), Sees: alert && g.Board.Sees(other.at, from), Hears: alert}
}
