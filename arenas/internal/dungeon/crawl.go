package dungeon

import (
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A Crawl is the player's progress through a dungeon. An encounter's NPCs sleep,
// and cost nothing, until the player comes near or they are called.
type Crawl struct {
	// Populate brings an encounter's NPCs into the game, and says how many there are.
	Populate func(room int) int
	// Half is 0 until the player has passed the gate, and then 1.
	Half int

	world   *sim.World
	layout  *Layout
	order   [2][PerHalf]int
	rooms   [Rooms]progress
	hunting int // the room that the sweep is for
	sweep   grid.Sweep
}

type progress struct {
	awake, visited bool
	size, left     int
}

// Start draws the order in which the player will take each half's encounters.
func (c *Crawl) Start(world *sim.World, layout *Layout) {
	c.world, c.layout, c.Half, c.rooms, c.hunting = world, layout, 0, [Rooms]progress{}, -1
	for half := range c.order {
		for i := range PerHalf {
			c.order[half][i] = half*PerHalf + i
		}
		random.Shuffle(&world.Luck, c.order[half][:])
	}
}

// Post returns a random cell in the inner part of an encounter.
func (c *Crawl) Post(room int) grid.Cell {
	cells := c.layout.Rooms[room].Cells
	return random.Pick(&c.world.Luck, cells[:(len(cells)+2)/3])
}

// Stir wakes the encounters of this half whose middle is within reach of a cell.
func (c *Crawl) Stir(at grid.Cell, reach float64) {
	for _, room := range c.order[c.Half] {
		if p := &c.rooms[room]; !p.awake && c.world.Within(at, c.layout.Rooms[room].Centre, reach) {
			p.awake, p.size = true, c.Populate(room)
			p.left = p.size
		}
	}
}

// Fell counts an NPC out, and reports whether that clears its encounter.
func (c *Crawl) Fell(room int) (cleared bool) {
	c.rooms[room].left--
	return c.rooms[room].left == 0
}

// Company returns how many others of an NPC's encounter still stand, and the share that has fallen.
func (c *Crawl) Company(room int) (allies, losses float64) {
	p := &c.rooms[room]
	return float64(min(sim.Far, p.left-1)), float64(p.size-p.left) / float64(max(1, p.size-1))
}

// Goal returns where the player should go: to the next encounter, through it
// after whoever hides, and then to the gate. It is Nowhere once all are beaten.
// The player can tell that an encounter is not yet beaten, but not where its NPCs are.
func (c *Crawl) Goal(view grid.View) grid.Cell {
	for _, room := range c.order[c.Half] {
		p, zone := &c.rooms[room], &c.layout.Rooms[room]
		if p.awake && p.left == 0 {
			continue
		}
		if p.visited = p.visited || p.awake && view.From == zone.Centre; !p.visited {
			return zone.Centre
		}
		if c.hunting != room {
			c.hunting = room
			c.sweep.Reset()
		}
		if goal := zone.Hunt(&c.sweep, c.layout.Board, view); goal != grid.Nowhere {
			return goal
		}
		return zone.Centre
	}
	if c.Half == 0 {
		return c.layout.Gate
	}
	return grid.Nowhere
}

// Cleared reports whether every encounter of this half is beaten.
func (c *Crawl) Cleared() bool {
	for _, room := range c.order[c.Half] {
		if p := &c.rooms[room]; !p.awake || p.left > 0 {
			return false
		}
	}
	return true
}

// PassGate opens the second half if the player is at the gate with the first
// beaten, and reports whether it did.
func (c *Crawl) PassGate(at grid.Cell) bool {
	if c.Half == 1 || at != c.layout.Gate || !c.Cleared() {
		return false
	}
	c.Half = 1
	return true
}
