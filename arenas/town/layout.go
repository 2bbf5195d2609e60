package town

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A place is where a mind can send a villager: 0, or one more than a position in places.
const (
	anywhere = iota
	home
	work
	market
	tavern
	church
	well
	pond
	bushes
)

var places = []arenas.Entry{
	{Name: "home", About: "its own home"},
	{Name: "work", About: "the workplace of its occupation"},
	{Name: "market", About: "food is bought, eaten and stolen here, and wares are sold"},
	{Name: "tavern", About: "for drinking"},
	{Name: "church", About: "for praying"},
	{Name: "well", About: "for water"},
	{Name: "pond", About: "a bank to fish from"},
	{Name: "bushes", About: "where berries grow"},
}

// The markers are the places but work, in order, and then the workplaces.
const (
	homeMarker = iota
	marketMarker
	tavernMarker
	churchMarker
	wellMarker
	pondMarker
	bushesMarker
	workMarker
	siteMarkers = workMarker + occupations
)

const (
	focusMarker = "focus"
	minFloor    = 40
	seededHomes = 8
	siteReach   = 2.5 // the walk from its marker that a site takes up
	townReach   = 24  // the walk from the market within which missing markers are placed
	squareSide  = 4   // of the open ground within which villagers meet
)

func markers() []arenas.Entry {
	list := slices.Concat([]arenas.Entry{{Name: "home", About: "a house; villagers share them if there are too few"}}, places[market-1:])
	for occupation, name := range [occupations]string{"smithy", "farm", "woods", "gate", "hunting_ground"} {
		list = append(list, arenas.Entry{Name: name, About: "where a " + occupationNames[occupation] + " works"})
	}
	return append(list, arenas.Entry{Name: focusMarker, About: "the middle of what runs at full detail; the market, if it is not marked"})
}

// A layout is a level as the town understands it.
type layout struct {
	board     *grid.Board
	sites     [siteMarkers][]*site
	all       []*site
	siteAt    []*site // by cell
	isDoorway []bool  // by cell
	// square gives each cell the number of the area within which villagers meet.
	square  []int32
	squares int
	focus   grid.Cell
}

// A site is a marker and the cells round it.
type site struct {
	marker int
	name   string
	centre grid.Cell
	spots  []grid.Cell
}

var outdoors = &site{marker: -1}

func layOut(reader *sim.LevelReader) (*layout, error) {
	l := &layout{board: reader.Board, siteAt: slices.Repeat([]*site{outdoors}, reader.Board.Cells())}
	l.findSites(reader)
	l.assignCells(reader)
	l.findDoorways()
	l.focus = l.sites[marketMarker][0].centre
	if reader.Has(focusMarker) {
		l.focus = reader.Marked(focusMarker)[0]
	}
	return l, nil
}

// findSites reads the sites' markers. Those that the level lacks are spread round the market
// by best-candidate sampling: each takes the furthest from the others of a few random cells.
func (l *layout) findSites(reader *sim.LevelReader) {
	const candidates = 12
	names := arenas.Names(markers())
	stalls := reader.MarkedOr(names[marketMarker], func() []grid.Cell { return reader.Sample(reader.Floor, 1) })
	ground, taken := reader.Within(stalls[0], townReach), slices.Clone(stalls)
	for _, marker := range reader.Board.Level.Markers {
		taken = append(taken, l.board.CellAt(marker.Point))
	}
	clearance := func(cell grid.Cell) int {
		apart := math.MaxInt
		for _, other := range taken {
			apart = min(apart, l.board.SquaredDistance(cell, other))
		}
		return apart
	}
	spread := func(count int) (cells []grid.Cell) {
		for range count {
			best := slices.MaxFunc(reader.Sample(ground, candidates), func(a, b grid.Cell) int { return cmp.Compare(clearance(a), clearance(b)) })
			cells, taken = append(cells, best), append(taken, best)
		}
		return cells
	}
	for marker := range siteMarkers {
		centres, count := stalls, 1
		if marker == homeMarker {
			count = seededHomes
		}
		if marker != marketMarker {
			centres = reader.MarkedOr(names[marker], func() []grid.Cell { return spread(count) })
		}
		for _, centre := range centres {
			s := &site{marker: marker, name: names[marker], centre: centre}
			l.sites[marker], l.all = append(l.sites[marker], s), append(l.all, s)
		}
	}
}

// assignCells gives each cell that is near a site, and in its sight, to the nearest such site.
// Each site is one square for meetings, and the open ground is cut into a grid of them.
func (l *layout) assignCells(reader *sim.LevelReader) {
	across := l.board.Level.Width/squareSide + 1
	l.squares = len(l.all) + across*(l.board.Level.Height/squareSide+1)
	for cell := range grid.Cell(l.board.Cells()) {
		at := l.board.Point(cell)
		l.square = append(l.square, int32(len(l.all)+at.Y/squareSide*across+at.X/squareSide))
	}
	for number, s := range l.all {
		for _, cell := range reader.Within(s.centre, siteReach) {
			other := l.siteAt[cell]
			if l.board.Sees(s.centre, cell) && (other == outdoors || l.board.SquaredDistance(cell, s.centre) < l.board.SquaredDistance(cell, other.centre)) {
				l.siteAt[cell], l.square[cell] = s, int32(number)
			}
		}
	}
	for cell, s := range l.siteAt {
		if s != outdoors {
			s.spots = append(s.spots, grid.Cell(cell))
		}
	}
	for _, s := range l.all {
		if len(s.spots) == 0 { // it shares its cell with another
			s.spots = []grid.Cell{s.centre}
		}
	}
}

// siteFor returns the villager's home, or the nearest site of another place.
func (l *layout) siteFor(v *villager, place int) *site {
	marker := place - market + marketMarker
	switch place {
	case anywhere:
		return nil
	case home:
		return v.home
	case work:
		marker = workMarker + int(v.occupation)
	}
	return slices.MinFunc(l.sites[marker], func(a, b *site) int {
		return cmp.Compare(l.board.SquaredDistance(v.at, a.centre), l.board.SquaredDistance(v.at, b.centre))
	})
}
