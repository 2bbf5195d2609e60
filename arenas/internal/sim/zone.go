package sim

import "github.com/npc-emotion-lab/genie/internal/level/grid"

// A Zone is the ground that a group of NPCs holds. They may leave it to attack,
// but retreat only within it, so a hunt for the last of them comes to an end.
type Zone struct {
	Centre grid.Cell
	Cells  []grid.Cell // nearest to the centre first
	// Outskirts are the cells and the ground beyond, for a hunt that finds nobody.
	Outskirts []grid.Cell
	contains  []bool
}

// Zone returns the zone within a walk of radius from centre, and of every post.
func (r *LevelReader) Zone(centre grid.Cell, radius float64, posts []grid.Cell) Zone {
	const outskirts = 3 // radii
	for _, post := range posts {
		radius = max(radius, r.Nav.Length(post, centre)+1)
	}
	zone := Zone{Centre: centre, Cells: r.Within(centre, radius), Outskirts: r.Within(centre, outskirts*radius)}
	zone.contains = make([]bool, r.Board.Cells())
	for _, cell := range zone.Cells {
		zone.contains[cell] = true
	}
	return zone
}

// Contains reports whether a cell is in the zone.
func (z *Zone) Contains(cell grid.Cell) bool { return z.contains[cell] }

// Hunt returns where a searcher should look next. It sweeps the zone and its outskirts by
// turns.
func (z *Zone) Hunt(sweep *grid.Sweep, b *grid.Board, view grid.View) grid.Cell {
	if sweep.Rounds%2 == 1 {
		return sweep.Next(b, view, z.Outskirts)
	}
	return sweep.Next(b, view, z.Cells)
}

// InnerHalf returns the half of the cells that is nearest to the centre.
func (z *Zone) InnerHalf() []grid.Cell { return z.Cells[:(len(z.Cells)+1)/2] }
