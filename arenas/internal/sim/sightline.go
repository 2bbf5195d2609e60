package sim

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A sightline is the way from the player's cell to an NPC's. Both look along it
// every tick, and a step takes several, so it is kept until one of them moves.
type sightline struct {
	player, npc     grid.Cell
	offset          grid.Point
	squared, length float64
	// The ray is cast only when someone is near enough to ask.
	cast, clear bool
}

// lineFrom returns the NPC's sightline from where the player is.
func (n *NPC) lineFrom(player grid.Cell) *sightline {
	if n.line.player != player || n.line.npc != n.At {
		n.redrawLine(player)
	}
	return &n.line
}

func (n *NPC) redrawLine(player grid.Cell) {
	offset := n.world.Board.Offset(player, n.At)
	squared := float64(offset.Dot(offset))
	n.line = sightline{player: player, npc: n.At, offset: offset, squared: squared, length: math.Sqrt(squared)}
}

func (l *sightline) within(reach float64) bool { return l.squared <= reach*reach }

func (l *sightline) isClear(b *grid.Board) bool {
	if !l.cast {
		l.cast, l.clear = true, b.Sees(l.player, l.npc)
	}
	return l.clear
}

// DistanceTo returns the straight distance to a cell, soonest for the player's.
func (n *NPC) DistanceTo(cell grid.Cell) float64 {
	if n.line.player == cell && n.line.npc == n.At {
		return n.line.length
	}
	return n.world.Board.Distance(n.At, cell)
}
