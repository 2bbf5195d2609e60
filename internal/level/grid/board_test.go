package grid

import (
	"math"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestSight(t *testing.T) {
	for _, c := range []struct {
		rows []string
		want bool
	}{
		{[]string{"A..B"}, true},
		{[]string{"A#.B"}, false},
		{[]string{"Ao~B"}, true},
		{[]string{"A=.B"}, false},
		{[]string{"A#", "#B"}, false},
		{[]string{"A#", ".B"}, true},
	} {
		b := boardOf(t, c.rows...)
		if got := b.Sees(marked(b)); got != c.want {
			t.Errorf("%q: sees = %v", c.rows, got)
		}
	}
	b := boardOf(t, "=..")
	if !b.Sees(0, 1) || b.Sees(0, 2) {
		t.Error("someone in a passage must be seen by neighbours, and by nobody else")
	}
}

func TestWallsMuffleSound(t *testing.T) {
	open, walled := boardOf(t, "A.....B"), boardOf(t, "A..#..B")
	hears := func(b *Board, reach float64) bool {
		listener, source := marked(b)
		return b.Hears(listener, source, reach, 0.5)
	}
	if !hears(open, 6) || hears(open, 5.9) || hears(walled, 11.9) || !hears(walled, 12) {
		t.Error("six cells must take a reach of 6 in the open, and 12 through a wall")
	}
}

func TestCoverFacesOneWay(t *testing.T) {
	for _, c := range []struct {
		rows []string
		want bool
	}{
		{[]string{"Ao...B"}, true},
		{[]string{"oA...B"}, false},
		{[]string{"A.o..B"}, false},
		{[]string{"AoB"}, false},
		{[]string{"A....B", "oooooo"}, false},
		{[]string{"B...", "....", "..o.", "...A"}, true},
	} {
		b := boardOf(t, c.rows...)
		if got := b.Covered(marked(b)); got != c.want {
			t.Errorf("%q: covered = %v", c.rows, got)
		}
	}
}

func TestPathsCutNoCorners(t *testing.T) {
	for _, c := range []struct {
		rows []string
		want float64
	}{
		{[]string{"A.", ".B"}, math.Sqrt2},
		{[]string{"A#", ".B"}, 2},
		{[]string{"A~", "oB"}, math.Inf(1)},
		{[]string{"A=B"}, 2},
	} {
		b := boardOf(t, c.rows...)
		if got := b.NewNavigator(1).Length(marked(b)); got != c.want {
			t.Errorf("%q: length = %v, want %v", c.rows, got, c.want)
		}
	}
}

func randomLevel(rng *random.Stream) *Level {
	level := &Level{Width: 2 + rng.Intn(18), Height: 2 + rng.Intn(18)}
	mix := append(slices.Repeat([]Terrain{Floor}, random.Pick(rng, []int{6, 30})), Wall, Crate, Passage)
	for range level.Width * level.Height {
		level.Terrain = append(level.Terrain, random.Pick(rng, mix))
	}
	level.Terrain[0] = Floor
	return level
}

// relaxedLengths is Bellman and Ford's method, which shares no code with the navigator's search.
func relaxedLengths(b *Board, goal Cell) []float64 {
	lengths := slices.Repeat([]float64{math.Inf(1)}, b.Cells())
	lengths[goal] = 0
	for changed := true; changed; {
		changed = false
		for cell := range Cell(b.Cells()) {
			for _, next := range b.neighbours[cell] {
				if next != Nowhere && lengths[next]+b.Distance(cell, next) < lengths[cell]-1e-9 {
					lengths[cell], changed = lengths[next]+b.Distance(cell, next), true
				}
			}
		}
	}
	return lengths
}

func TestRandomLevelsAgreeWithAndWithoutTables(t *testing.T) {
	rng := random.New(1)
	for range 150 {
		level := randomLevel(&rng)
		tabled, plain := newBoard(level, math.MaxInt), newBoard(level, 0)
		fast, slow := tabled.NewNavigator(1), plain.NewNavigator(2)
		for range 6 {
			goal := Cell(rng.Intn(tabled.Cells()))
			want, searched := relaxedLengths(plain, goal), newDistanceField(plain)
			searched.restart(goal)
			for range 30 {
				from := Cell(rng.Intn(tabled.Cells()))
				slow.Toward(from, Cell(rng.Intn(tabled.Cells()))) // stirs the cache
				if fast.Toward(from, goal) != slow.Toward(from, goal) {
					t.Fatalf("steps differ from %d to %d in %q", from, goal, level.Rows())
				}
				if got := fast.Toward(from, goal); got != searched.direction(from) {
					t.Fatalf("the step from %d to %d is %d, which is not the search's, in %q", from, goal, got, level.Rows())
				}
				if got := slow.Length(from, goal); got != want[from] && !testenv.Near(got, want[from], 1e-6) {
					t.Fatalf("length from %d to %d is %v, want %v, in %q", from, goal, got, want[from], level.Rows())
				}
				if sees := tabled.Sees(from, goal); sees != plain.Sees(from, goal) || sees != tabled.Sees(goal, from) {
					t.Fatalf("sight differs between %d and %d in %q", from, goal, level.Rows())
				}
			}
		}
	}
}

func TestAroundGoesByWalkingDistance(t *testing.T) {
	b := boardOf(t, ".#.", "...")
	var got []Point
	for cell := range b.NewNavigator(1).Around(0, 3) {
		got = append(got, b.Point(cell))
	}
	if want := []Point{{0, 0}, {0, 1}, {1, 1}, {2, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSweepSeesEveryCell(t *testing.T) {
	rng := random.New(2)
	for range 50 {
		b := NewBoard(randomLevel(&rng))
		area, nav, at := b.Region(0), b.NewNavigator(1), Cell(0)
		unseen := slices.Clone(area)
		var sweep Sweep
		sweep.Reset()
		for steps := 0; len(unseen) > 0; steps++ {
			if steps > 20*len(area) {
				t.Fatalf("never saw %v in %q", unseen, b.Level.Rows())
			}
			unseen = slices.DeleteFunc(unseen, func(cell Cell) bool { return b.Sees(at, cell) && b.Distance(at, cell) <= 5 })
			if goal := sweep.Next(b, View{From: at, Edge: -1, Reach: 5}, area); goal != Nowhere {
				at = b.Neighbour(at, nav.Toward(at, goal))
			}
		}
	}
}

func TestWalkerKeepsItsSpeed(t *testing.T) {
	b := boardOf(t, "............")
	var w Walker
	for range 40 {
		w.Walk(b, 0, 0.25)
	}
	if w.At != 10 {
		t.Errorf("40 quarter steps reached cell %d", w.At)
	}
}

// The integration tests walk every row of the maze; here one in 50 stands for them.
func TestMovingAIScenarios(t *testing.T) {
	for _, c := range []struct {
		name                 string
		blocked, rows, every int
	}{{"arena", 347, 160, 1}, {"den312d", 2820, 320, 1}, {"lak303d", 22852, 1060, 1}, {"maze512-32-0", 8304, 6170, 50}} {
		path := testenv.Data(t, "outside/movingai/"+c.name+".map")
		level, err := Parse(path, testenv.Read(t, path))
		if err != nil {
			t.Fatal(err)
		}
		b := NewBoard(level)
		all, err := b.ParseScenario(path, testenv.Read(t, path+".scen"))
		if err != nil || len(all) != c.rows || level.Blocked() != c.blocked {
			t.Fatalf("%s: %d rows, %d blocked, %v", c.name, len(all), level.Blocked(), err)
		}
		var trips []Trip
		for chunk := range slices.Chunk(all, c.every) {
			trips = append(trips, chunk[0])
		}
		lengths, _ := b.Lengths(t.Context(), trips, 2)
		for i, trip := range trips {
			if !testenv.Near(lengths[i], trip.Stated, 0.001) {
				t.Errorf("%s: length %v, want %v", trip.Place, lengths[i], trip.Stated)
			}
		}
	}
}
