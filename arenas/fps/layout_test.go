package fps

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func TestTheHarbourHasAShelteredStartAndItsSupplies(t *testing.T) {
	rules, _ := rulebook.Resolve(nil)
	levels, err := sim.LayOut(setupFor(harbour(t), nil).Levels, minFloor, rules.layOut)
	if err != nil {
		t.Fatal(err)
	}
	l := levels.Layouts[0]
	for _, m := range l.missions {
		for _, spawn := range m.spawns {
			for _, start := range l.starts {
				if l.board.Sees(start, spawn) || l.board.Distance(start, spawn) < 15 {
					t.Errorf("the spawn at %v threatens the start", l.board.Point(spawn))
				}
			}
		}
		if !slices.ContainsFunc(l.ammo, m.Contains) {
			t.Errorf("the zone at %v has no ammunition", l.board.Point(m.Centre))
		}
	}
	for _, terrain := range []grid.Terrain{grid.Crate, grid.Water, grid.Passage} {
		if !slices.Contains(l.board.Level.Terrain, terrain) {
			t.Errorf("no %s", terrain)
		}
	}
}

func TestUnplayableLevels(t *testing.T) {
	const legend = "genie level 1\nP = player\n1 = goal_1\nmap\n"
	for rows, want := range map[string]string{
		"###":                "test.level: the level has no floor",
		"P.1":                "3 connected floor cells, but this arena needs at least 12",
		"P.............#1":   "test.level:5:16: goal_1 is unreachable",
		"P.............1.1.": "test.level:5:17: goal_1 is marked twice",
	} {
		if _, err := prepare(setupFor(legend+rows, nil)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rows, err, want)
		}
	}
}

func TestASpawnWithoutANumberJoinsTheGoalThatIsTheShortestWalkAway(t *testing.T) {
	const level = "genie level 1\nP = player\n1 = goal_1\n2 = goal_2\ns = spawn\nb = spawn_2\nmap\n1......s.P\n#########.\ns..2.b...."
	rules, _ := rulebook.Resolve(simtest.Rules{"missions": 2})
	levels, err := sim.LayOut(setupFor(level, nil).Levels, minFloor, rules.layOut)
	if err != nil {
		t.Fatal(err)
	}
	l := levels.Layouts[0]
	at := func(x, y int) grid.Cell { return l.board.CellAt(grid.Point{X: x, Y: y}) }
	if !slices.Equal(l.missions[0].spawns, []grid.Cell{at(7, 0)}) || !slices.Equal(l.missions[1].spawns, []grid.Cell{at(5, 2), at(0, 2)}) {
		t.Errorf("the waves start at %v and %v", l.missions[0].spawns, l.missions[1].spawns)
	}
}

func TestAMisspeltMarkerIsPointedOut(t *testing.T) {
	stage, err := prepare(setupFor("genie level 1\nP = plyer\nmap\nP...............", nil))
	if got := strings.Join(stage.Warnings, "\n"); err != nil || !strings.Contains(got, "seeded places") || !strings.Contains(got, `did you mean "player"?`) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRandomUnmarkedLevelsCanBeWon(t *testing.T) {
	rng, wins := random.New(1), 0
	const levels = 60
	for seed := range levels {
		width, text := 8+rng.Intn(30), "genie level 1\nmap"
		for cell := range width * (8 + rng.Intn(30)) {
			if cell%width == 0 {
				text += "\n"
			}
			text += random.Pick(&rng, strings.Split("...................##o~=", ""))
		}
		rig := simtest.New(t, Arena(), setupFor(text, simtest.Rules{"player.health": 100_000, "time_limit": 1000}))
		rig.Choose = func(slot int) string { return actions[(slot+seed)%len(actions)].Name }
		if rig.Play(seed) == arenas.PlayerWon {
			wins++
		}
	}
	if wins < levels-2 {
		t.Errorf("a player who cannot die finished %d of %d levels", wins, levels)
	}
}

func TestClassesShareAWave(t *testing.T) {
	for _, c := range []struct {
		counts, want []int
		warns        bool
	}{
		{[]int{0}, []int{0, 0, 0, 0, 0}, false},
		{[]int{0, 1}, []int{1, 0, 0, 0, 0}, false},
		{[]int{0, 0}, []int{0, 1, 0, 1, 0}, false},
		{[]int{2, 1}, []int{0, 0, 1}, true},
		{[]int{0, 5}, nil, false},
	} {
		var classes []arenas.Class
		for _, count := range c.counts {
			classes = append(classes, arenas.Class{Count: count})
		}
		if got, warnings, err := sim.AssignClasses(classes, "wave_size", 5); !slices.Equal(got, c.want) || (len(warnings) > 0) != c.warns || (err != nil) != (c.want == nil) {
			t.Errorf("counts %v: %v, %v, %v", c.counts, got, warnings, err)
		}
	}
}
