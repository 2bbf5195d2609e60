package sim

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Alert reports whether the NPC has any idea where the player is.
func (n *NPC) Alert() bool { return n.PlayerAt != grid.Nowhere }

// Learn tells the NPC where the player is, whether by sight, by sound or from an ally.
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
	n.SeesPlayer = line.within(sight) && line.isClear(n.world.Board)
	if n.SeesPlayer {
		n.MarkReached()
		n.Learn(player)
	}
	return n.SeesPlayer && !saw
}

// MarkNoticed records that the player has seen or heard the NPC.
func (n *NPC) MarkNoticed() {
	n.MarkReached()
	n.LastKnownAt = n.At
}

// Distance returns how far the NPC believes the player to be, capped at [Far] for use as a
// sense.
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

// Sound makes a noise of the player's at a cell. The NPCs who hear it learn that the player is
// there.
func Sound[T Character](w *World, at grid.Cell, others []T, reach, muffled float64) {
	w.ShowSound(arenas.Noise, arenas.ThePlayer, at, reach, "")
	for _, c := range others {
		if n := c.npc(); !n.SeesPlayer && !n.Fallen && w.Board.Hears(n.At, at, reach, muffled) {
			n.MarkReached()
			n.Learn(at)
		}
	}
}

// A sightline caches the distance and line of sight from the player's cell to an NPC's. Both
// sides ask every tick, but a step takes several ticks, so it is kept until one moves.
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
	l, offset := &n.line, n.world.Board.Offset(player, n.At)
	l.player, l.npc, l.offset = player, n.At, offset
	l.squared = float64(offset.Dot(offset))
	l.length, l.cast = math.Sqrt(l.squared), false
}

func (l *sightline) within(reach float64) bool { return l.squared <= reach*reach }

func (l *sightline) isClear(b *grid.Board) bool {
	if !l.cast {
		l.cast, l.clear = true, b.Sees(l.player, l.npc)
	}
	return l.clear
}

// DistanceTo returns the straight distance to a cell, from the cached sightline if it can.
func (n *NPC) DistanceTo(cell grid.Cell) float64 {
	if n.line.player == cell && n.line.npc == n.At {
		return n.line.length
	}
	return n.world.Board.Distance(n.At, cell)
}
