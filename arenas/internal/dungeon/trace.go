package dungeon

import "github.com/npc-emotion-lab/genie/arenas"

// Props shows the gate, which is a goal once the first half is beaten.
func (c *Crawl) Props() []arenas.Prop {
	return []arenas.Prop{{Name: GateMarker, At: c.world.Point(c.layout.Gate), Goal: c.Half == 0 && c.Cleared()}}
}
