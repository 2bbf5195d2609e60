package roguelike

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A level is cut from a lattice of sectors, each with space for one room. Each
// half has two columns of sectors, and a strip of rock lies between the halves.
const (
	sectorWidth, sectorHeight = 14, 12
	sectorColumns, sectorRows = 2, 3
	stripWidth                = 5
	halfWidth                 = sectorColumns * sectorWidth
)

// A generator makes one level of rooms and corridors, by growing a random tree of rooms over
// the sectors. Every room is dug with a corridor to an earlier one, and no pillar touches a
// wall or another pillar, so the level is always connected.
type generator struct {
	level   grid.Level
	rng     random.Stream
	markers []grid.Marker
}

type room struct {
	sector, low, high grid.Point // its floor runs from low to high, both included
}

func (r room) centre() grid.Point {
	return grid.Point{X: (r.low.X + r.high.X) / 2, Y: (r.low.Y + r.high.Y) / 2}
}

func generate(seed uint64) *grid.Level {
	g := generator{level: grid.Level{Width: 2*halfWidth + stripWidth, Height: sectorRows * sectorHeight}, rng: random.New(seed)}
	g.level.Terrain = make([]grid.Terrain, g.level.Width*g.level.Height)
	// Each half grows outward from the room at the bottleneck, so its last room lies far from it.
	halves := [2][]room{g.digHalf(0, sectorColumns-1), g.digHalf(halfWidth+stripWidth, 0)}
	from, to := halves[0][0].centre(), halves[1][0].centre()
	gate := grid.Point{X: halfWidth + stripWidth/2, Y: (from.Y + to.Y) / 2}
	g.digCorridor(from, gate)
	g.digCorridor(to, gate)
	g.mark(dungeon.GateMarker, gate)
	g.mark(grid.StartMarker, halves[0][dungeon.PerHalf].centre())
	g.mark(treasureMarker, halves[1][dungeon.PerHalf].centre())
	for i, r := range slices.Concat(halves[0][:dungeon.PerHalf], halves[1][:dungeon.PerHalf]) {
		g.mark(dungeon.RoomMarker(i), r.centre())
		g.mark(lootMarker, grid.Point{X: random.Pick(&g.rng, []int{r.low.X + 1, r.high.X - 1}), Y: g.between(r.low.Y, r.high.Y)})
		g.addPillars(r)
	}
	return g.level.With(g.markers)
}

func (g *generator) between(low, high int) int { return low + g.rng.Intn(high-low+1) }

func (g *generator) mark(name string, at grid.Point) {
	g.markers = append(g.markers, grid.Marker{Name: name, Point: at})
}

func (g *generator) set(at grid.Point, terrain grid.Terrain) {
	g.level.Terrain[at.Y*g.level.Width+at.X] = terrain
}

// digHalf returns the rooms of three encounters, and then one more.
func (g *generator) digHalf(left, firstColumn int) []room {
	rooms := []room{g.digRoom(left, grid.Point{X: firstColumn, Y: g.rng.Intn(sectorRows)})}
	for len(rooms) <= dungeon.PerHalf {
		from, step := random.Pick(&g.rng, rooms), grid.Direction(2*g.rng.Intn(4)).Offset()
		sector := grid.Point{X: from.sector.X + step.X, Y: from.sector.Y + step.Y}
		if sector.X < 0 || sector.X >= sectorColumns || sector.Y < 0 || sector.Y >= sectorRows {
			continue
		}
		to := slices.IndexFunc(rooms, func(r room) bool { return r.sector == sector })
		if to < 0 {
			to, rooms = len(rooms), append(rooms, g.digRoom(left, sector))
		}
		g.digCorridor(from.centre(), rooms[to].centre()) // between old rooms, this may make a loop
	}
	return rooms
}

func (g *generator) digRoom(left int, sector grid.Point) room {
	width, height := g.between(7, sectorWidth-2), g.between(6, sectorHeight-2)
	low := grid.Point{X: left + sector.X*sectorWidth + g.between(1, sectorWidth-1-width), Y: sector.Y*sectorHeight + g.between(1, sectorHeight-1-height)}
	r := room{sector: sector, low: low, high: grid.Point{X: low.X + width - 1, Y: low.Y + height - 1}}
	for y := r.low.Y; y <= r.high.Y; y++ {
		for x := r.low.X; x <= r.high.X; x++ {
			g.set(grid.Point{X: x, Y: y}, grid.Floor)
		}
	}
	return r
}

// digCorridor digs an L-shaped corridor: up or down, and then across.
func (g *generator) digCorridor(at, to grid.Point) {
	for g.set(at, grid.Floor); at != to; g.set(at, grid.Floor) {
		if at.Y != to.Y {
			at.Y += cmp.Compare(to.Y, at.Y)
		} else {
			at.X += cmp.Compare(to.X, at.X)
		}
	}
}

func (g *generator) addPillars(r room) {
	for range g.between(1, 5) {
		at := grid.Point{X: g.between(r.low.X, r.high.X), Y: g.between(r.low.Y, r.high.Y)}
		free := !slices.ContainsFunc(g.markers, func(marker grid.Marker) bool { return marker.Point == at })
		for d := range grid.Directions {
			free = free && g.level.At(grid.Point{X: at.X + d.Offset().X, Y: at.Y + d.Offset().Y}) == grid.Floor
		}
		if free {
			g.set(at, grid.Wall)
		}
	}
}
