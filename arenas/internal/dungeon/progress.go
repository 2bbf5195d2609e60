package dungeon

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Progress is how far the player has got through a dungeon. An encounter's NPCs are spawned
// lazily, when the player comes near or they are called, and cost nothing until then.
type Progress struct {
	// Populate brings an encounter's NPCs into the game, and says how many there are.
	Populate func(room int) int
	// Half is 0 until the player has passed the gate, and then 1.
	Half int

	world   *sim.World
	layout  *Layout
	order   [2][PerHalf]int
	rooms   [Rooms]encounter
	hunting int       // the room that sweep is searching
	wokeAt  grid.Cell // where the player last woke this half from, or Nowhere
	sweep   grid.Sweep
}

type encounter struct {
	awake, visited bool
	size, left     int
}

// Start draws the order in which the player will take each half's encounters.
func (p *Progress) Start(world *sim.World, layout *Layout) {
	*p = Progress{Populate: p.Populate, world: world, layout: layout, hunting: -1, wokeAt: grid.Nowhere, sweep: p.sweep}
	for half := range p.order {
		for i := range PerHalf {
			p.order[half][i] = half*PerHalf + i
		}
		random.Shuffle(&world.RNG, p.order[half][:])
	}
}

// SpawnCell returns a random cell in the inner part of an encounter.
func (p *Progress) SpawnCell(room int) grid.Cell {
	cells := p.layout.Rooms[room].Cells
	return random.Pick(&p.world.RNG, cells[:(len(cells)+2)/3])
}

// WakeNear wakes the encounters of this half whose middle is within reach of a cell.
func (p *Progress) WakeNear(at grid.Cell, reach float64) {
	for _, room := range p.order[p.Half] {
		if e := &p.rooms[room]; !e.awake && p.world.Within(at, p.layout.Rooms[room].Centre, reach) {
			e.awake, e.size = true, p.Populate(room)
			e.left = e.size
		}
	}
}

// WakeNearPlayer is [Progress.WakeNear] for every tick, with one reach. It looks only when the player has moved.
func (p *Progress) WakeNearPlayer(at grid.Cell, reach float64) {
	if at != p.wokeAt {
		p.wokeAt = at
		p.WakeNear(at, reach)
	}
}

// CountDeath records the death of an NPC, and reports whether that clears its encounter.
func (p *Progress) CountDeath(room int) (cleared bool) {
	p.rooms[room].left--
	return p.rooms[room].left == 0
}

// Allies returns how many others of an NPC's encounter still stand, and the share that has fallen.
func (p *Progress) Allies(room int) (allies, losses float64) {
	e := &p.rooms[room]
	return float64(min(sim.Far, e.left-1)), float64(e.size-e.left) / float64(max(1, e.size-1))
}

// Goal returns where the player should go: to the next encounter, through it
// after whoever hides, and then to the gate. It is Nowhere once all are beaten.
// The player can tell that an encounter is not yet beaten, but not where its NPCs are.
func (p *Progress) Goal(view grid.View) grid.Cell {
	for _, room := range p.order[p.Half] {
		e, zone := &p.rooms[room], &p.layout.Rooms[room]
		if e.awake && e.left == 0 {
			continue
		}
		e.visited = e.visited || e.awake && view.From == zone.Centre
		if !e.visited {
			return zone.Centre
		}
		if p.hunting != room {
			p.hunting = room
			p.sweep.Reset()
		}
		if goal := zone.Hunt(&p.sweep, p.layout.Board, view); goal != grid.Nowhere {
			return goal
		}
		return zone.Centre
	}
	if p.Half == 0 {
		return p.layout.Gate
	}
	return grid.Nowhere
}

// Cleared reports whether every encounter of this half is beaten.
func (p *Progress) Cleared() bool {
	for _, room := range p.order[p.Half] {
		if e := &p.rooms[room]; !e.awake || e.left > 0 {
			return false
		}
	}
	return true
}

// PassGate opens the second half if the player is at the gate with the first
// beaten, and reports whether it did.
func (p *Progress) PassGate(at grid.Cell) bool {
	if p.Half == 1 || at != p.layout.Gate || !p.Cleared() {
		return false
	}
	p.Half, p.wokeAt = 1, grid.Nowhere
	return true
}

// GateProp shows the gate, which is a goal once the first half is beaten.
func (p *Progress) GateProp() arenas.Prop {
	return arenas.Prop{Name: GateMarker, At: p.world.Point(p.layout.Gate), Goal: p.Half == 0 && p.Cleared()}
}

// AppendEncounters shows a person the encounters of this half that are not yet beaten, which the script also knows.
func (p *Progress) AppendEncounters(props []arenas.Prop) []arenas.Prop {
	if p.world.Person == nil {
		return props
	}
	for room := p.Half * PerHalf; room < (p.Half+1)*PerHalf; room++ {
		if e := &p.rooms[room]; !e.awake || e.left > 0 {
			props = append(props, arenas.Prop{Name: "enemies", At: p.world.Point(p.layout.Rooms[room].Centre), Goal: true})
		}
	}
	return props
}
