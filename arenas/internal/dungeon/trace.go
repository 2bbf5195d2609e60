package dungeon

import "github.com/npc-emotion-lab/genie/arenas"

// Props shows the gate, which is a goal once the first half is beaten.
func (p *Progress) Props() []arenas.Prop {
	return []arenas.Prop{{Name: GateMarker, At: p.world.Point(p.layout.Gate), Goal: p.Half == 0 && p.Cleared()}}
}
