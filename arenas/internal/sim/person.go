package sim

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A person moves freely, where scripts step from cell to cell, so that a key shows in the next tick. The
// world keeps its offset from the middle of its cell, and every rule still goes by the cell.

// Anywhere allows a person into every cell.
func Anywhere(grid.Cell) bool { return true }

// Steer moves a person by effort, a distance in cells, and reports whether it entered a new cell. Each axis
// moves alone, so a person slides along a wall and cuts no corner.
func (w *World) Steer(walker *grid.Walker, in arenas.Input, effort float64, allowed func(grid.Cell) bool) (stepped bool) {
	move := grid.Point{X: in.MoveX, Y: in.MoveY}
	if move.X != 0 && move.Y != 0 {
		effort /= math.Sqrt2
	} else if move != (grid.Point{}) {
		move = w.roundCorner(walker.At, move.Direction(0)).Offset()
	}
	effort = min(effort, 1)
	offset := &w.player.offset
	steppedX := w.slide(walker, &offset.X, float64(float64(move.X)*effort), grid.Point{X: 1}, allowed)
	steppedY := w.slide(walker, &offset.Y, float64(float64(move.Y)*effort), grid.Point{Y: 1}, allowed)
	return steppedX || steppedY
}

// roundCorner is corner correction: a person who walks into a wall with an opening on just one side is turned toward
// that. Without it, a doorway one cell wide must be lined up exactly.
func (w *World) roundCorner(at grid.Cell, d grid.Direction) grid.Direction {
	opensAt := func(side grid.Direction) bool {
		beside := w.Board.Neighbour(at, side)
		return beside != grid.Nowhere && w.Board.Neighbour(beside, d) != grid.Nowhere
	}
	left, right := d.Turned(-2), d.Turned(2)
	switch {
	case w.Board.Neighbour(at, d) != grid.Nowhere || opensAt(left) == opensAt(right):
		return d
	case opensAt(left):
		return left
	}
	return right
}

// slide moves along one axis. Toward a cell that it cannot enter, a person goes no further than the middle of its own.
// A solid NPC stops it where it is, until it has pushed for long enough.
func (w *World) slide(walker *grid.Walker, offset *float64, distance float64, axis grid.Point, allowed func(grid.Cell) bool) (stepped bool) {
	before := *offset
	*offset += distance
	for *offset != 0 {
		sign := int(math.Copysign(1, *offset))
		d := grid.Point{X: sign * axis.X, Y: sign * axis.Y}.Direction(0)
		next := w.Board.Neighbour(walker.At, d)
		if next == grid.Nowhere || !allowed(next) {
			*offset = 0
			break
		}
		if other := w.occupant(next); other != nil && distance*float64(sign) > 0 && !w.press(other) {
			*offset = math.Copysign(max(0, before*float64(sign)), *offset)
			break
		}
		if math.Abs(*offset) <= 0.5 || !w.walkThrough(walker, d, 1) {
			break
		}
		*offset -= float64(sign)
		stepped = true
	}
	return stepped
}

// Aim returns the way that a person aims, or otherwise if it aims no way.
func Aim(in arenas.Input, otherwise grid.Point) grid.Point {
	if in.AimX == 0 && in.AimY == 0 {
		return otherwise
	}
	return grid.Point{X: in.AimX, Y: in.AimY}
}

// aimSlack is how far, in cells, a person's line of aim may pass from an NPC. The page draws an NPC up to a step behind.
const aimSlack = 1.1

// AimedAt returns the NPC in view and within reach that lies nearest to a person's line of aim.
func AimedAt[T Character](w *World, view grid.View, reach float64, active []T) (target T, found bool) {
	// Of two on the line, the nearer shields the further.
	const nearnessWeight = 0.05
	aim := Vector(view.Facing)
	length := math.Sqrt(float64(view.Facing.Dot(view.Facing)))
	least := math.Inf(1)
	for _, c := range active {
		n := c.npc()
		if !view.Shows(w.Board, n.At) || !w.Within(view.From, n.At, reach) {
			continue
		}
		to := Vector(w.Board.Offset(view.From, n.At))
		x, y := to.X-w.player.offset.X, to.Y-w.player.offset.Y
		along := (float64(x*aim.X) + float64(y*aim.Y)) / length
		across := math.Abs(float64(x*aim.Y)-float64(y*aim.X)) / length
		if cost := across + float64(nearnessWeight*along); (along > 0 || n.At == view.From) && across <= aimSlack && cost < least {
			target, found = c, true
			least = cost
		}
	}
	return target, found
}

// ShowMiss shows a person's attack on nobody. It goes along the line of aim as far as its reach, or to a wall.
func (w *World) ShowMiss(view grid.View, reach float64) {
	from, aim := w.Point(view.From), Vector(view.Facing)
	length := math.Sqrt(float64(view.Facing.Dot(view.Facing)))
	to := from
	for step := 1.0; step <= reach; step++ {
		next := arenas.Point{X: from.X + float64(aim.X/length*step), Y: from.Y + float64(aim.Y/length*step)}
		if w.Board.Level.At(nearestPoint(next)) == grid.Wall {
			break
		}
		to = next
	}
	w.frame.Cues = append(w.frame.Cues, arenas.Cue{Kind: AttackCue(reach), By: arenas.ThePlayer, From: from, To: to, Missed: true})
}

func nearestPoint(p arenas.Point) grid.Point {
	return grid.Point{X: int(math.Round(p.X)), Y: int(math.Round(p.Y))}
}
