package sim

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/grid"
)

// An NPC is a life on the board: where it is, what it knows of the player, and
// what it is doing.
type NPC struct {
	grid.Walker
	Gait
	Actor  arenas.Actor
	Zone   *Zone
	Fallen bool // out of the episode for good

	SeesPlayer  bool
	PlayerAt    grid.Cell // where it last believed the player to be, or Nowhere
	AlertSince  Ticks
	LastContact Ticks

	Action    int
	Since     Ticks     // when it took up the action
	Goal      grid.Cell // of the action, or Nowhere
	PlannedOn grid.Cell // PlayerAt when the goal was chosen
	Arrived   Ticks     // time spent at the goal
	Moving    bool
	Stepped   bool // it entered a new cell this tick

	// Lead is the player's note of where this NPC was last seen or heard, or Nowhere.
	Lead grid.Cell

	world     *World
	mind      arenas.Mind
	record    *arenas.Life
	reachedAt Ticks
	line      sightline
}

// A Gait is how an NPC gets about.
type Gait struct {
	Speed float64 // cells a second, at a pace of 1
	Pause Ticks   // its stop at each end of a wander
}

// Spawn starts the life at a place in the roster.
func (w *World) Spawn(place int, at grid.Cell, zone *Zone, gait Gait) NPC {
	return NPC{
		Walker: grid.Walker{At: at}, Gait: gait, Actor: arenas.NPC(place), Zone: zone, Since: w.Now,
		PlayerAt: grid.Nowhere, Goal: grid.Nowhere, PlannedOn: grid.Nowhere, Lead: grid.Nowhere,
		world: w, mind: w.Episode.Minds[place], record: &w.result.Lives[place], line: sightline{npc: grid.Nowhere},
	}
}

func (n *NPC) npc() *NPC { return n }

// Reach starts the lifespan, unless it has started already.
func (n *NPC) Reach() {
	if !n.record.Reached {
		n.record.Reached, n.reachedAt = true, n.world.Now
	}
}

// Fall ends the life.
func (n *NPC) Fall() {
	n.Fallen, n.world.anyFell = true, true
	if n.record.Reached {
		n.record.Lifespan = (n.world.Now - n.reachedAt).Seconds()
	}
}

// Record counts an event and tells the mind.
func (n *NPC) Record(event int, amount float64, source arenas.Actor) {
	n.record.Events[event] += float64(amount)
	n.mind.Notice(arenas.Notice{Event: event, Amount: amount, Source: source})
}

// Did records one event that the NPC itself brought about.
func (n *NPC) Did(event int) { n.Record(event, 1, n.Actor) }

// Alert reports whether the NPC has any idea where the player is.
func (n *NPC) Alert() bool { return n.PlayerAt != grid.Nowhere }

// Learn gives the NPC the player's place, at first or second hand.
func (n *NPC) Learn(at grid.Cell) {
	if !n.Alert() {
		n.AlertSince = n.world.Now
	}
	n.PlayerAt, n.LastContact = at, n.world.Now
}

// Look has the NPC look all round for the player, and reports whether it has
// only now caught sight.
func (n *NPC) Look(player grid.Cell, sight float64) (spotted bool) {
	saw, line := n.SeesPlayer, n.lineFrom(player)
	if n.SeesPlayer = line.within(sight) && line.isClear(n.world.Board); n.SeesPlayer {
		n.Reach()
		n.Learn(player)
	}
	return n.SeesPlayer && !saw
}

// Noticed is for when the player sees or hears the NPC.
func (n *NPC) Noticed() {
	n.Reach()
	n.Lead = n.At
}

// Distance reads as a sense how far the NPC believes the player to be.
func (n *NPC) Distance() float64 {
	if !n.Alert() {
		return Far
	}
	return min(Far, n.DistanceTo(n.PlayerAt))
}

// InReach reports whether the player is in sight and at most that far.
func (n *NPC) InReach(reach float64) bool {
	if !n.SeesPlayer {
		return false
	}
	line := n.lineFrom(n.PlayerAt)
	return line.within(reach) && line.isClear(n.world.Board)
}

// Warn tells those within earshot of an NPC where it believes the player to be.
func Warn[T Character](from *NPC, others []T, reach, muffled float64) {
	isNews := false
	for _, c := range others {
		if n := c.npc(); !n.SeesPlayer && from.world.Board.Hears(from.At, n.At, reach, muffled) {
			isNews = isNews || !n.Alert()
			n.Learn(from.PlayerAt)
		}
	}
	if isNews {
		from.world.ShowSound(arenas.Alarm, from.Actor, from.At, reach, "shout")
	}
}

// Sound tells those within earshot of a noise of the player's where it came from.
func Sound[T Character](w *World, at grid.Cell, others []T, reach, muffled float64) {
	w.ShowSound(arenas.Noise, arenas.ThePlayer, at, reach, "")
	for _, c := range others {
		if n := c.npc(); !n.SeesPlayer && !n.Fallen && w.Board.Hears(n.At, at, reach, muffled) {
			n.Reach()
			n.Learn(at)
		}
	}
}
