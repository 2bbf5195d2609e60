package roguelike

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A level is cut from a lattice of slots, each with space for one room. Each
// half has two columns of slots, and a strip of rock lies between the halves.
const (
	slotWidth, slotHeight = 14, 12
	slotColumns, slotRows = 2, 3
	stripWidth            = 5
	halfWidth             = slotColumns * slotWidth
)

// A mason digs one level. Every room is dug with a corridor to an earlier one,
// and no pillar touches a wall or another pillar, so the level is always connected.
type mason struct {
	level   grid.Level
	luck    random.Stream
	markers []grid.Marker
}

type room struct {
	slot, low, high grid.Point // its floor runs from low to high, both included
}

func (r room) centre() grid.Point {
	return grid.Point{X: (r.low.X + r.high.X) / 2, Y: (r.low.Y + r.high.Y) / 2}
}

func generate(seed uint64) *grid.Level {
	m := mason{level: grid.Level{Width: 2*halfWidth + stripWidth, Height: slotRows * slotHeight}, luck: random.New(seed)}
	m.level.Terrain = make([]grid.Terrain, m.level.Width*m.level.Height)
	// Each half grows outward from the room at the bottleneck, so its last room lies far from it.
	halves := [2][]room{m.digHalf(0, slotColumns-1), m.digHalf(halfWidth+stripWidth, 0)}
	from, to := halves[0][0].centre(), halves[1][0].centre()
	gate := grid.Point{X: halfWidth + stripWidth/2, Y: (from.Y + to.Y) / 2}
	m.digCorridor(from, gate)
	m.digCorridor(to, gate)
	m.mark(dungeon.GateMarker, gate)
	m.mark(grid.StartMarker, halves[0][dungeon.PerHalf].centre())
	m.mark(treasureMarker, halves[1][dungeon.PerHalf].centre())
	for i, r := range slices.Concat(halves[0][:dungeon.PerHalf], halves[1][:dungeon.PerHalf]) {
		m.mark(dungeon.RoomMarker(i), r.centre())
		m.mark(lootMarker, grid.Point{X: random.Pick(&m.luck, []int{r.low.X + 1, r.high.X - 1}), Y: m.between(r.low.Y, r.high.Y)})
		m.raisePillars(r)
	}
	return m.level.With(m.markers)
}

func (m *mason) between(low, high int) int { return low + m.luck.Intn(high-low+1) }

func (m *mason) mark(name string, at grid.Point) {
	m.markers = append(m.markers, grid.Marker{Name: name, Point: at})
}

func (m *mason) set(at grid.Point, terrain grid.Terrain) {
	m.level.Terrain[at.Y*m.level.Width+at.X] = terrain
}

// digHalf returns the rooms of three encounters, and then one more.
func (m *mason) digHalf(left, firstColumn int) []room {
	rooms := []room{m.digRoom(left, grid.Point{X: firstColumn, Y: m.luck.Intn(slotRows)})}
	for len(rooms) <= dungeon.PerHalf {
		from, step := random.Pick(&m.luck, rooms), grid.Direction(2*m.luck.Intn(4)).Offset()
		slot := grid.Point{X: from.slot.X + step.X, Y: from.slot.Y + step.Y}
		if slot.X < 0 || slot.X >= slotColumns || slot.Y < 0 || slot.Y >= slotRows {
			continue
		}
		to := slices.IndexFunc(rooms, func(r room) bool { return r.slot == slot })
		if to < 0 {
			to, rooms = len(rooms), append(rooms, m.digRoom(left, slot))
		}
		m.digCorridor(from.centre(), rooms[to].centre()) // between old rooms, this may make a loop
	}
	return rooms
}

func (m *mason) digRoom(left int, slot grid.Point) room {
	width, height := m.between(7, slotWidth-2), m.between(6, slotHeight-2)
	low := grid.Point{X: left + slot.X*slotWidth + m.between(1, slotWidth-1-width), Y: slot.Y*slotHeight + m.between(1, slotHeight-1-height)}
	r := room{slot: slot, low: low, high: grid.Point{X: low.X + width - 1, Y: low.Y + height - 1}}
	for y := r.low.Y; y <= r.high.Y; y++ {
		for x := r.low.X; x <= r.high.X; x++ {
			m.set(grid.Point{X: x, Y: y}, grid.Floor)
		}
	}
	return r
}

// digCorridor goes up or down, and then across.
func (m *mason) digCorridor(at, to grid.Point) {
	for m.set(at, grid.Floor); at != to; m.set(at, grid.Floor) {
		if at.Y != to.Y {
			at.Y += cmp.Compare(to.Y, at.Y)
		} else {
			at.X += cmp.Compare(to.X, at.X)
		}
	}
}

func (m *mason) raisePillars(r room) {
	for range m.between(1, 5) {
		at := grid.Point{X: m.between(r.low.X, r.high.X), Y: m.between(r.low.Y, r.high.Y)}
		free := !slices.ContainsFunc(m.markers, func(marker grid.Marker) bool { return marker.Point == at })
		for d := range grid.Directions {
			free = free && m.level.At(grid.Point{X: at.X + d.Offset().X, Y: at.Y + d.Offset().Y}) == grid.Floor
		}
		if free {
			m.set(at, grid.Wall)
		}
	}
}
