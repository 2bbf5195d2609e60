package sim

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Route fixes the starts, and returns a site for each name. Those that the
// level leaves unmarked lie about spacing cells' walk from the one before.
func (r *LevelReader) Route(names []string, spacing float64) ([]grid.Cell, error) {
	r.Starts = r.MarkedOr(grid.StartMarker, func() []grid.Cell { return r.Sample(r.floor, 1) })
	route := []grid.Cell{r.Starts[0]}
	for _, name := range names {
		sites := r.MarkedOr(name, func() []grid.Cell { return []grid.Cell{r.nextSite(route, spacing)} })
		if len(sites) > 1 {
			return nil, r.Board.Level.Marked(name)[1].Place.Errorf("%s is marked twice; a level has one", name)
		}
		route = append(route, sites[0])
	}
	return route[1:], nil
}

// nextSite prefers open ground, far from the earlier sites and out of sight of the start.
func (r *LevelReader) nextSite(route []grid.Cell, spacing float64) grid.Cell {
	const candidates, room = 40, 4
	cells := r.Within(route[len(route)-1], spacing)
	best, bestScore := cells[0], math.Inf(-1)
	for _, cell := range r.Sample(cells[len(cells)*2/3:], candidates) {
		apart := math.Inf(1)
		for _, earlier := range route {
			apart = min(apart, r.Board.Distance(cell, earlier))
		}
		score := apart * float64(len(r.Within(cell, room)))
		if r.seenFromStart(cell) {
			score /= 2
		}
		if score > bestScore {
			best, bestScore = cell, score
		}
	}
	return best
}

// seenFromStart reports whether a line of sight joins a cell to any start.
func (r *LevelReader) seenFromStart(cell grid.Cell) bool {
	return slices.ContainsFunc(r.Starts, func(start grid.Cell) bool { return r.Board.Sees(start, cell) })
}
