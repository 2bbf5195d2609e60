package stealth

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

var markers = []arenas.Entry{
	{Name: grid.StartMarker, About: "a place where the player may start"},
	{Name: "treasure_key", About: "the key that opens the treasure's case"},
	{Name: "treasure", About: "the treasure"},
	{Name: "exit_key", About: "the key that opens the exit"},
	{Name: "exit", About: "the way out"},
	{Name: routeMarker(0), About: "a stop on the first patrol route; likewise patrol_2 and so on"},
	{Name: "post", About: "where a guard stands"},
	{Name: "lamp", About: "a light"},
}

func routeMarker(route int) string { return grid.RouteMarker + "_" + strconv.Itoa(route+1) }

// siteNames are what the player must reach, in order.
var siteNames = []string{"treasure_key", "treasure", "exit_key", "exit"}

const (
	minFloor   = 20
	maxRoutes  = 99
	siteRadius = 8 // round which a level without markers gets its guards and lamps
)

// A layout is a level as the stealth game understands it.
type layout struct {
	board    *grid.Board
	starts   []grid.Cell
	sites    []site
	stations []station
	light    []float32   // by cell, from 0 to 1
	creaky   []grid.Cell // where the building makes its noises
}

type site struct {
	at   grid.Cell
	walk []float32 // by cell, how far it is
}

// A station is a patrol route or, with one stop, a post.
type station struct {
	stops []grid.Cell
	front grid.Direction // of a post
}

func (r *rules) layOut(reader *sim.LevelReader) (*layout, error) {
	sites, err := reader.Route(siteNames, r.SiteSpacing)
	if err != nil {
		return nil, err
	}
	l := &layout{board: reader.Board, starts: reader.Starts}
	for _, at := range sites {
		walk := make([]float32, l.board.Cells())
		for cell, length := range reader.Nav.Around(at, math.Inf(1)) {
			walk[cell] = float32(length)
		}
		l.sites = append(l.sites, site{at, walk})
	}
	l.findStations(reader, sites)
	l.computeLight(reader.MarkedOr("lamp", func() (lamps []grid.Cell) {
		for _, at := range sites {
			lamps = append(lamps, reader.Sample(reader.Within(at, 2*siteRadius), 2)...)
		}
		return lamps
	}), r.Light.Lamp, reader)
	for _, s := range l.stations {
		for _, stop := range s.stops {
			l.creaky = append(l.creaky, reader.Sample(reader.Within(stop, siteRadius), 24/len(s.stops)+1)...)
		}
	}
	return l, nil
}

// findStations gives a level that marks none a route round each site, and posts between them.
func (l *layout) findStations(reader *sim.LevelReader, sites []grid.Cell) {
	marked := reader.Has("post")
	for i := range maxRoutes {
		marked = marked || reader.Has(routeMarker(i))
	}
	near := func(at grid.Cell, reach float64, n int) func() []grid.Cell {
		return func() []grid.Cell { return reader.Sample(reader.HiddenFromStart(reader.Within(at, reach)), n) }
	}
	for i := range maxRoutes {
		name := routeMarker(i)
		stops := reader.Marked(name)
		if !marked && i < len(sites) {
			stops = reader.MarkedOr(name, near(sites[i], 2*siteRadius, 4))
		}
		if len(stops) > 0 {
			if !reader.Ordered(name) {
				l.orderRoute(stops)
			}
			l.stations = append(l.stations, station{stops: stops, front: l.longestView(stops[0])})
		}
	}
	posts := reader.Marked("post")
	if !marked {
		posts = reader.MarkedOr("post", func() []grid.Cell {
			return slices.Concat(near(sites[1], 3*siteRadius, 1)(), near(sites[3], 3*siteRadius, 1)())
		})
	}
	for _, post := range posts {
		l.stations = append(l.stations, station{stops: []grid.Cell{post}, front: l.longestView(post)})
	}
}

// orderRoute orders a route's stops by the nearest-neighbour heuristic: each leads to the
// nearest not yet visited.
func (l *layout) orderRoute(stops []grid.Cell) {
	for i := 1; i < len(stops); i++ {
		slices.SortStableFunc(stops[i:], func(a, b grid.Cell) int {
			return cmp.Compare(l.board.SquaredDistance(stops[i-1], a), l.board.SquaredDistance(stops[i-1], b))
		})
	}
}

// longestView returns the direction with the most open floor ahead.
func (l *layout) longestView(from grid.Cell) (best grid.Direction) {
	longest := 0
	for d := range grid.Directions {
		length := 0
		for at := l.board.Neighbour(from, d); at != grid.Nowhere; at = l.board.Neighbour(at, d) {
			length++
		}
		if length > longest {
			best, longest = d, length
		}
	}
	return best
}

// computeLight gives full light within half a lamp's reach, fading to none at its edge.
func (l *layout) computeLight(lamps []grid.Cell, reach float64, reader *sim.LevelReader) {
	l.light = make([]float32, l.board.Cells())
	for _, lamp := range lamps {
		for cell := range reader.Nav.Around(lamp, 2*reach) {
			if distance := l.board.Distance(lamp, cell); distance < reach && l.board.Sees(lamp, cell) {
				l.light[cell] = max(l.light[cell], float32(min(1, 2*(reach-distance)/reach)))
			}
		}
	}
}

func (l *layout) besideExhibit(cell grid.Cell) bool {
	at := l.board.Point(cell)
	for d := range grid.Directions {
		if offset := d.Offset(); l.board.Level.At(grid.Point{X: at.X + offset.X, Y: at.Y + offset.Y}) == grid.Crate {
			return true
		}
	}
	return false
}
