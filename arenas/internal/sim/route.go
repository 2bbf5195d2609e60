package sim

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Route fixes the starts, and returns a site for each name. Those that the
// level leaves unmarked lie about spacing cells' walk from the one before.
func (s *Survey) Route(names []string, spacing float64) ([]grid.Cell, error) {
	s.Starts = s.MarkedOr(grid.StartMarker, func() []grid.Cell { return s.Some(s.floor, 1) })
	route := []grid.Cell{s.Starts[0]}
	for _, name := range names {
		sites := s.MarkedOr(name, func() []grid.Cell { return []grid.Cell{s.nextSite(route, spacing)} })
		if len(sites) > 1 {
			return nil, s.Board.Level.Marked(name)[1].Place.Errorf("%s is marked twice; a level has one", name)
		}
		route = append(route, sites[0])
	}
	return route[1:], nil
}

// nextSite prefers open ground, far from the earlier sites and out of sight of the start.
func (s *Survey) nextSite(route []grid.Cell, spacing float64) grid.Cell {
	const candidates, room = 40, 4
	cells := s.Within(route[len(route)-1], spacing)
	best, bestWorth := cells[0], math.Inf(-1)
	for _, cell := range s.Some(cells[len(cells)*2/3:], candidates) {
		apart := math.Inf(1)
		for _, earlier := range route {
			apart = min(apart, s.Board.Distance(cell, earlier))
		}
		worth := apart * float64(len(s.Within(cell, room)))
		if s.seenFromStart(cell) {
			worth /= 2
		}
		if worth > bestWorth {
			best, bestWorth = cell, worth
		}
	}
	return best
}

// seenFromStart reports whether a line of sight joins a cell to any start.
func (s *Survey) seenFromStart(cell grid.Cell) bool {
	return slices.ContainsFunc(s.Starts, func(start grid.Cell) bool { return s.Board.Sees(start, cell) })
}
