package sim

import (
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A LevelReader reads a level's markers for an arena, and places at random those that the
// level lacks.
type LevelReader struct {
	Board *grid.Board
	Nav   *grid.Navigator
	// RNG follows from the level's seed alone, so that runs with different
	// seeds play the same layout and can be compared.
	RNG    random.Stream
	Starts []grid.Cell
	Floor  []grid.Cell // all that the markers can reach or, if there are none, the largest connected area
	asked  []string
	seeded []string
	placed []grid.Marker
}

// NewLevelReader reads a level, and checks that all its markers can be reached.
func NewLevelReader(file arenas.Level, minFloor int) (*LevelReader, error) {
	level, err := grid.Parse(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	r := &LevelReader{Board: grid.NewBoard(level), RNG: random.New(file.Seed)}
	if r.Board.Cells() == 0 {
		return nil, r.Errorf("the level has no floor, so nobody can stand in it")
	}
	r.Nav = r.Board.NewNavigator(1)
	r.Starts = r.Marked(grid.StartMarker)
	if err := r.Board.CheckMarkers(); err != nil {
		return nil, err
	}
	if len(level.Markers) > 0 {
		r.Floor = r.Board.Region(r.Board.CellAt(level.Markers[0].Point))
	} else {
		r.Floor = r.Board.LargestRegion()
	}
	if len(r.Floor) < minFloor {
		return nil, r.Errorf("the level has %d connected floor cells, but this arena needs at least %d", len(r.Floor), minFloor)
	}
	return r, nil
}

// Errorf returns an error about the level as a whole.
func (r *LevelReader) Errorf(format string, args ...any) error {
	return input.Place{File: r.Board.Level.File}.Errorf(format, args...)
}

// Has reports whether the level carries a marker.
func (r *LevelReader) Has(name string) bool { return len(r.Board.Level.Marked(name)) > 0 }

// Ordered reports whether the level gives the markers of a name in an order of its own.
func (r *LevelReader) Ordered(name string) bool {
	markers := r.Board.Level.Marked(name)
	return len(markers) > 0 && !slices.ContainsFunc(markers, func(m grid.Marker) bool { return !m.Listed })
}

// Marked returns the cells that carry a marker.
func (r *LevelReader) Marked(name string) []grid.Cell {
	r.asked = append(r.asked, name)
	var cells []grid.Cell
	for _, marker := range r.Board.Level.Marked(name) {
		cells = append(cells, r.Board.CellAt(marker.Point))
	}
	return cells
}

// MarkedOr returns the cells that carry a marker or, if none does, those that place chooses.
func (r *LevelReader) MarkedOr(name string, place func() []grid.Cell) []grid.Cell {
	if cells := r.Marked(name); len(cells) > 0 {
		return cells
	}
	cells := place()
	r.seeded = append(r.seeded, name)
	for _, cell := range cells {
		r.placed = append(r.placed, grid.Marker{Name: name, Point: r.Board.Point(cell)})
	}
	return cells
}

// Layout returns the level with the markers that were placed for it.
func (r *LevelReader) Layout() []byte { return r.Board.Level.With(r.placed).Text() }

// HiddenFromStart keeps the cells that cannot see a start, unless the level is too open to have any.
func (r *LevelReader) HiddenFromStart(cells []grid.Cell) []grid.Cell {
	if hidden := slices.DeleteFunc(slices.Clone(cells), r.seenFromStart); len(hidden) > 0 {
		return hidden
	}
	return cells
}

// Within lists the cells within a walk of reach, nearest first.
func (r *LevelReader) Within(centre grid.Cell, reach float64) []grid.Cell {
	var cells []grid.Cell
	for cell := range r.Nav.Around(centre, reach) {
		cells = append(cells, cell)
	}
	return cells
}

// Sample returns up to n of the cells without replacement, by a Fisher-Yates shuffle of a
// copy.
func (r *LevelReader) Sample(cells []grid.Cell, n int) []grid.Cell {
	cells = slices.Clone(cells)
	random.Shuffle(&r.RNG, cells)
	return slices.Clone(cells[:min(n, len(cells))])
}

// Warnings names the markers that were placed for the level, and those of its
// own that the arena never asked for.
func (r *LevelReader) Warnings() []string {
	var warnings []string
	level := r.Board.Level
	if len(r.seeded) > 0 {
		warnings = append(warnings, input.Place{File: level.File}.Sprintf(
			"the level has no markers for %s, so they get seeded places (map.seed picks others)", strings.Join(r.seeded, ", ")))
	}
	known := slices.Clone(r.asked)
	for _, marker := range level.Markers {
		if slices.Contains(known, marker.Name) {
			continue
		}
		known = append(known, marker.Name)
		warning := marker.Place.Sprintf("this experiment does not use the marker %q", marker.Name)
		if nearest, isNear := input.Nearest(marker.Name, r.seeded); isNear {
			warning += "; did you mean " + input.Quote(nearest) + "?"
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

// Route fixes the starts, and returns a site for each name. Those that the
// level leaves unmarked lie about spacing cells' walk from the one before.
func (r *LevelReader) Route(names []string, spacing float64) ([]grid.Cell, error) {
	r.Starts = r.MarkedOr(grid.StartMarker, func() []grid.Cell { return r.Sample(r.Floor, 1) })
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

// nextSite returns the best of some random cells about spacing from the last site. It prefers
// open ground, far from the earlier sites and out of sight of the start.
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
