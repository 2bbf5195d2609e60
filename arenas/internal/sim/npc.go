package sim

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// An NPC is the state that every arena's NPCs have: where it is, what it knows of the player,
// and what it is doing.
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

	// LastKnownAt is where the player last saw or heard this NPC, or Nowhere.
	LastKnownAt grid.Cell

	world     *World
	mind      arenas.Mind
	record    *arenas.Life
	reachedAt Ticks
	line      sightline

	wants         grid.Cell // the cell that it is stepping to among solid bodies, or Nowhere
	queued        Ticks     // how long it has waited behind a body since its last step
	givesWayUntil Ticks
	turnsBackAt   Ticks // the earliest that it will undo its last step
}

// A Gait is how an NPC gets about.
type Gait struct {
	Speed    float64 // cells a second, at a pace of 1
	Pause    Ticks   // its stop at each end of a wander
	HideTime Ticks   // its stay in one hiding place, or 0 for no limit
}

// Spawn returns a new NPC for a slot of the roster.
func (w *World) Spawn(slot int, at grid.Cell, zone *Zone, gait Gait) NPC {
	return NPC{
		Walker: grid.Walker{At: at}, Gait: gait, Actor: arenas.NPC(slot), Zone: zone, Since: w.Now,
		PlayerAt: grid.Nowhere, Goal: grid.Nowhere, PlannedOn: grid.Nowhere, LastKnownAt: grid.Nowhere, wants: grid.Nowhere,
		world: w, mind: w.Episode.Minds[slot], record: &w.result.Lives[slot], line: sightline{npc: grid.Nowhere},
	}
}

func (n *NPC) npc() *NPC { return n }

// MarkReached starts the lifespan, unless it has started already.
func (n *NPC) MarkReached() {
	if !n.record.Reached {
		n.record.Reached, n.reachedAt = true, n.world.Now
	}
}

func (n *NPC) endLife() {
	n.Fallen, n.world.anyFell = true, true
	n.world.fallen++
	n.Vacate()
	if n.record.Reached {
		n.record.Lifespan = (n.world.Now - n.reachedAt).Seconds()
	}
}

// Defeat ends the life in the middle of an episode. A trace shows the NPC lying
// where it is from then on, in that state and with that share of its health.
func (n *NPC) Defeat(state string, health float64) {
	if w := n.world; w.frame != nil {
		w.frame.fallen = append(w.frame.fallen, arenas.Body{Actor: n.Actor, At: w.Point(n.At), Wounds: 1 - health, State: state, Down: true})
	}
	n.endLife()
}

// Record counts an event and tells the mind.
func (n *NPC) Record(event int, amount float64, source arenas.Actor) {
	n.record.Events[event] += float64(amount)
	n.mind.Notice(arenas.Notice{Event: event, Amount: amount, Source: source})
}

// Did records one event that the NPC itself brought about.
func (n *NPC) Did(event int) { n.Record(event, 1, n.Actor) }
