package sim

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A Survey reads a level's markers for an arena, and places those that it lacks.
type Survey struct {
	Board *grid.Board
	Nav   *grid.Navigator
	// Luck follows from the level's seed alone, so that runs with different
	// seeds play the same layout and can be compared.
	Luck   random.Stream
	Starts []grid.Cell
	floor  []grid.Cell // all that the player can reach
	asked  []string
	seeded []string
	placed []grid.Marker
}

// NewSurvey reads a level, and checks that all its markers can be reached.
func NewSurvey(file arenas.Level, leastFloor int) (*Survey, error) {
	level, err := grid.Parse(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	s := &Survey{Board: grid.NewBoard(level), Luck: random.New(file.Seed)}
	if s.Board.Cells() == 0 {
		return nil, s.Errorf("the level has no floor, so nobody can stand in it")
	}
	s.Nav = s.Board.NewNavigator(1)
	s.Starts = s.Marked(grid.StartMarker)
	if err := s.Board.CheckMarkers(); err != nil {
		return nil, err
	}
	if len(level.Markers) > 0 {
		s.floor = s.Board.Region(s.Board.CellAt(level.Markers[0].Point))
	} else {
		s.floor = s.Board.LargestRegion()
	}
	if len(s.floor) < leastFloor {
		return nil, s.Errorf("the level has %d connected floor cells, but this arena needs at least %d", len(s.floor), leastFloor)
	}
	return s, nil
}

// Errorf returns an error about the level as a whole.
func (s *Survey) Errorf(format string, args ...any) error {
	return input.Place{File: s.Board.Level.File}.Errorf(format, args...)
}

// Floor lists the cells that the markers can reach or, if there are none, the largest connected area.
func (s *Survey) Floor() []grid.Cell { return s.floor }

// Has reports whether the level carries a marker.
func (s *Survey) Has(name string) bool { return len(s.Board.Level.Marked(name)) > 0 }

// Ordered reports whether the level gives the markers of a name in an order of its own.
func (s *Survey) Ordered(name string) bool {
	markers := s.Board.Level.Marked(name)
	return len(markers) > 0 && !slices.ContainsFunc(markers, func(m grid.Marker) bool { return !m.Listed })
}

// Marked returns the cells that carry a marker.
func (s *Survey) Marked(name string) []grid.Cell {
	s.asked = append(s.asked, name)
	var cells []grid.Cell
	for _, marker := range s.Board.Level.Marked(name) {
		cells = append(cells, s.Board.CellAt(marker.Point))
	}
	return cells
}

// MarkedOr returns the cells that carry a marker or, if none does, those that place chooses.
func (s *Survey) MarkedOr(name string, place func() []grid.Cell) []grid.Cell {
	if cells := s.Marked(name); len(cells) > 0 {
		return cells
	}
	cells := place()
	s.seeded = append(s.seeded, name)
	for _, cell := range cells {
		s.placed = append(s.placed, grid.Marker{Name: name, Point: s.Board.Point(cell)})
	}
	return cells
}

// Layout returns the level with the markers that were placed for it.
func (s *Survey) Layout() []byte { return s.Board.Level.With(s.placed).Text() }

// Sheltered keeps the cells that cannot see a start, unless the level is too open to have any.
func (s *Survey) Sheltered(cells []grid.Cell) []grid.Cell {
	if hidden := slices.DeleteFunc(slices.Clone(cells), s.seenFromStart); len(hidden) > 0 {
		return hidden
	}
	return cells
}

// Within lists the cells within a walk of reach, nearest first.
func (s *Survey) Within(centre grid.Cell, reach float64) []grid.Cell {
	var cells []grid.Cell
	for cell := range s.Nav.Around(centre, reach) {
		cells = append(cells, cell)
	}
	return cells
}

// Some returns up to n of cells, chosen at random.
func (s *Survey) Some(cells []grid.Cell, n int) []grid.Cell {
	cells = slices.Clone(cells)
	random.Shuffle(&s.Luck, cells)
	return slices.Clone(cells[:min(n, len(cells))])
}

// Warnings names the markers that were placed for the level, and those of its
// own that the arena never asked for.
func (s *Survey) Warnings() []string {
	var warnings []string
	level := s.Board.Level
	if len(s.seeded) > 0 {
		warnings = append(warnings, input.Place{File: level.File}.Sprintf(
			"the level has no markers for %s, so they get seeded places (map.seed picks others)", strings.Join(s.seeded, ", ")))
	}
	told := slices.Clone(s.asked)
	for _, marker := range level.Markers {
		if slices.Contains(told, marker.Name) {
			continue
		}
		told = append(told, marker.Name)
		warning := marker.Place.Sprintf("this experiment does not use the marker %q", marker.Name)
		if nearest, isNear := input.Nearest(marker.Name, s.seeded); isNear {
			warning += "; did you mean " + input.Quote(nearest) + "?"
		}
		warnings = append(warnings, warning)
	}
	return warnings
}
