package town

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// sidesteps are the turns that a villager tries, in eighths: straight on first, and back last.
var sidesteps = [grid.Directions]int{0, 1, -1, 2, -2, 3, -3, 4}

// occupy counts a villager as standing on its cell, once it has made way if it must.
// Nobody is ever held up: with no room beside it, it shares the cell.
func (g *game) occupy(v *villager) {
	if g.rules.MakeWay == 0 {
		return
	}
	if g.occupants[v.at] > 0 || g.blocksDoorway(v) {
		v.at = g.roomBeside(v)
	}
	g.occupants[v.at]++
}

// makeWay follows a villager's turn, which began on the given cell.
func (g *game) makeWay(v *villager, from grid.Cell) {
	if g.rules.MakeWay != 0 && (v.at != from || g.blocksDoorway(v)) {
		g.occupants[from]--
		g.occupy(v)
	}
}

func (g *game) blocksDoorway(v *villager) bool {
	return g.layout.isDoorway[v.at] && v.arrived && actions[v.action].kind != roaming
}

// roomBeside returns a free neighbouring cell, or else any on its site, or else the villager's own.
// It keeps to the same site, so that stepping aside never takes a villager from what it came for.
func (g *game) roomBeside(v *villager) grid.Cell {
	here := g.layout.siteAt[v.at]
	hasRoom := func(cell grid.Cell) bool {
		return cell != grid.Nowhere && g.occupants[cell] == 0 && !g.layout.isDoorway[cell] && g.layout.siteAt[cell] == here
	}
	for _, turn := range sidesteps {
		if cell := g.Board.Neighbour(v.at, v.heading.Turned(turn)); hasRoom(cell) {
			return cell
		}
	}
	if i := slices.IndexFunc(here.spots, hasRoom); i >= 0 {
		return here.spots[i]
	}
	return v.at
}

// findDoorways marks each cell that is closed on two opposite sides.
func (l *layout) findDoorways() {
	l.isDoorway = make([]bool, l.board.Cells())
	for cell := range grid.Cell(l.board.Cells()) {
		isClosed := func(d grid.Direction) bool { return l.board.Neighbour(cell, d) == grid.Nowhere }
		l.isDoorway[cell] = isClosed(0) && isClosed(4) || isClosed(2) && isClosed(6)
	}
}
