package stealth

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const legend = "genie level 1\nP = player\nk = treasure_key\nT = treasure\nK = exit_key\nX = exit\ng = post\n1 = patrol_1\nl = lamp\nmap\n"

// The post faces east, down the hall. The only lamp is far off, so all is dark.
const hall = `
Pg.....................
.......................
.......................
.......................
k.T.K.X...............l`

var quiet = simtest.Rules{"guards": 1, "noise.creaks": 0, "light.lamp": 1, "styles.prowler.torch": 0, "styles.prowler.crowbar": 0}

func newTestGame(t *testing.T, rows, action string, rules simtest.Rules) (*game, *simtest.Rig) {
	t.Helper()
	rig := simtest.New(t, Arena(), simtest.Setup(Arena(), legend+rows, quiet.With(rules)))
	rig.Always(action)
	g := rig.Game.(*game)
	g.start(rig.Begin(1))
	return g, rig
}

func (g *game) cell(x, y int) grid.Cell { return g.Board.CellAt(grid.Point{X: x, Y: y}) }

func (g *game) putPlayer(x, y int) { g.player.Walker = grid.Walker{At: g.cell(x, y)} }

func TestDetectionDependsOnDistanceLightAndTheCone(t *testing.T) {
	g, _ := newTestGame(t, hall, "idle", simtest.Rules{"sight": 10})
	for _, c := range []struct {
		x, y  int
		light float64
		want  int
	}{
		{5, 0, 1, high}, {6, 0, 1, medium}, {8, 0, 1, medium}, {9, 0, 1, low}, {11, 0, 1, low}, {12, 0, 1, undetected},
		{2, 0, 0, high}, {4, 0, 0, low}, {5, 0, 0, undetected},
		{0, 0, 1, undetected}, {1, 3, 1, undetected}, {4, 3, 1, high},
	} {
		if got := g.detect(g.guards[0], g.cell(c.x, c.y), c.light); got != c.want {
			t.Errorf("at (%d,%d) in the light %v: detection %d, want %d", c.x, c.y, c.light, got, c.want)
		}
	}
}

func TestTheTorchGivesThePlayerAway(t *testing.T) {
	for _, torch := range []bool{false, true} {
		g, _ := newTestGame(t, hall, "idle", nil)
		g.putPlayer(8, 0)
		g.player.torch = torch
		g.perceive(g.guards[0])
		if g.guards[0].SeesPlayer != torch {
			t.Errorf("torch %v: seen %v", torch, !torch)
		}
	}
}

func TestADaydreamerMissesWhatOthersNotice(t *testing.T) {
	for action, want := range map[int]bool{actionIdle: true, actionDaydream: false} {
		g, _ := newTestGame(t, hall, "idle", nil)
		g.guards[0].Action = action
		g.sound(g.cell(8, 2), 10, trueClue)
		if g.guards[0].Alert() != want {
			t.Errorf("%s: heard %v", actions[action].Name, !want)
		}
	}
}

func TestBumpingIntoAnExhibitMakesNoise(t *testing.T) {
	const gallery = "P.....k.T.K.X\n.oooo.#######\n......g.....l"
	for clumsiness, want := range []bool{false, true} {
		rules := simtest.Rules{"sight": 0, "noise.lock": 0, "player.clumsiness.novice": float64(clumsiness), "player.clumsiness.expert": float64(clumsiness)}
		g, rig := newTestGame(t, gallery, "idle", rules)
		simtest.Advance(t, g.tick, 15)
		if (rig.Sense(0, "alert") == 1) != want {
			t.Errorf("clumsiness %d: the guard's clue is %v", clumsiness, rig.Sense(0, "clue"))
		}
	}
}

func TestTheCrowbarStunsOnlyFromBehindAndIsHeard(t *testing.T) {
	rules := simtest.Rules{"guards": 2, "styles.prowler.crowbar": 1, "player.crowbar.novice": 1, "player.crowbar.expert": 1, "player.speed": 0.1}
	const twoPosts = "Pg.............\n.g#............\nk.T.K.X.......l"
	g, rig := newTestGame(t, twoPosts, "idle", rules)
	for _, n := range g.guards {
		n.facing = 0
	}
	simtest.Advance(t, g.tick, 1)
	awake := slices.IndexFunc(g.guards, func(n *guard) bool { return !n.stunned })
	if rig.Total("stunned") != 1 || !g.guards[awake].Alert() {
		t.Errorf("from behind: %v stunned, and the other guard has the clue %v", rig.Total("stunned"), g.guards[awake].clue)
	}
	g, rig = newTestGame(t, twoPosts, "idle", rules)
	for _, n := range g.guards {
		n.facing = 4
	}
	simtest.Advance(t, g.tick, 5)
	if rig.Total("stunned") != 0 {
		t.Error("a guard was stunned from the front")
	}
}

func TestAStunnedGuardIsFoundAndWoken(t *testing.T) {
	g, rig := newTestGame(t, "g.g............\nl..............\n##############.\nP.k.T.K.X......", "wake_ally", simtest.Rules{"guards": 2, "player.speed": 0.1})
	finder := slices.IndexFunc(g.guards, func(n *guard) bool { return n.At == g.cell(0, 0) })
	g.stun(g.guards[1-finder])
	simtest.Advance(t, g.tick, 35)
	if rig.Event(finder, "wake_ally") != 1 || g.guards[1-finder].stunned {
		t.Errorf("the finder's life: %+v", rig.Result.Lives[finder])
	}
}

func TestGuardsConvergeOnAnAlarm(t *testing.T) {
	rows := "g..P..................#...g\n" + strings.Repeat("...........................\n", 2) + "k.T.K.X...................l"
	g, rig := newTestGame(t, rows, "idle", simtest.Rules{"guards": 2, "light.dark": 1, "player.speed": 0.1, "player.run.novice": 0.1, "player.run.expert": 0.1})
	caller := slices.IndexFunc(g.guards, func(n *guard) bool { return n.At == g.cell(0, 0) })
	other := g.guards[1-caller]
	rig.Choose = func(slot int) string {
		return map[bool]string{true: "call_support", false: "converge"}[slot == caller]
	}
	simtest.Advance(t, g.tick, 10)
	if other.Alert() || g.Board.Distance(g.guards[caller].At, g.player.At) <= 3 {
		t.Fatal("the caller must first back away, and the alarm must take time")
	}
	simtest.Advance(t, g.tick, 75)
	if rig.Event(caller, "alarm") == 0 || g.Board.Distance(other.At, g.player.At) > 6 {
		t.Errorf("the other guard is at %v", g.Board.Point(other.At))
	}
}

func TestChasingCatchesAndDroppingTheSearchForgets(t *testing.T) {
	slow := simtest.Rules{"light.dark": 1, "player.speed": 0.1, "player.run.novice": 0.1, "player.run.expert": 0.1}
	g, rig := newTestGame(t, hall, "chase", slow)
	g.putPlayer(6, 0)
	if !simtest.Advance(t, g.tick, 300) || rig.Result.Outcome != arenas.PlayerLost || rig.Event(0, "catch") != 1 {
		t.Errorf("a chase: %+v", rig.Result)
	}
	g, rig = newTestGame(t, hall, "drop_search", slow)
	g.sound(g.cell(5, 2), 10, falseClue)
	simtest.Advance(t, g.tick, 2)
	if rig.Sense(0, "alert") != 0 {
		t.Error("the clue was kept")
	}
}

func TestAFalseNoiseLooksLikeATrueOneButStartsNoLife(t *testing.T) {
	var senses [2][]float64
	for i, truth := range []clueTruth{trueClue, falseClue} {
		g, rig := newTestGame(t, hall, "idle", simtest.Rules{"player.sight": 0, "player.speed": 0.1})
		g.sound(g.cell(5, 2), 10, truth)
		simtest.Advance(t, g.tick, 1)
		senses[i] = slices.Clone(g.Senses)
		if rig.Result.Lives[0].Reached != bool(truth) {
			t.Errorf("truth %v: reached %v", truth, !truth)
		}
	}
	if !slices.Equal(senses[0], senses[1]) {
		t.Errorf("the guard can tell them apart: %v", senses)
	}
}

func TestThePlayerTakesTheSitesInOrderAndWins(t *testing.T) {
	g, rig := newTestGame(t, "X.K.P.T.k.#g\n...........l", "idle", simtest.Rules{"sight": 0})
	var taken []int
	for site := 0; !simtest.Advance(t, g.tick, 1); site = g.player.site {
		if g.player.site != site {
			taken = append(taken, g.Board.Point(g.player.At).X)
		}
	}
	if !slices.Equal(taken, []int{8, 6, 2}) || rig.Result.Outcome != arenas.PlayerWon || rig.Total("theft") != 4 {
		t.Errorf("took things in the columns %v: %+v", taken, rig.Result)
	}
}

func TestACarefulPlayerGoesRoundAWatchedPlace(t *testing.T) {
	const rows = `
P..........k.T.K.X
..................
..................
..................
..................
..................
.....g...........l`
	spotted := func(care float64) float64 {
		g, rig := newTestGame(t, rows, "idle", simtest.Rules{
			"light.dark": 1, "sight": 6.5, "player.margin": 0, "player.dark": 1, "player.care.novice": care, "player.care.expert": care, "styles.prowler.patience": 600,
		})
		g.guards[0].facing = 6
		simtest.Advance(t, g.tick, 80)
		return rig.Total("spot_player")
	}
	if careless, careful := spotted(0), spotted(1); careless == 0 || careful > 0 {
		t.Errorf("spotted %v times when careless, and %v when careful", careless, careful)
	}
}

func TestThePlayerIgnoresGuardsThatItCannotPerceive(t *testing.T) {
	walk := func(guards float64) (path []grid.Cell) {
		rules := simtest.Rules{"guards": guards, "player.sight": 0, "noise.footsteps": 0, "noise.creaks": 0, "sight": 0, "styles.prowler.torch": 0}
		rig := simtest.New(t, Arena(), simtest.Setup(Arena(), strings.Replace(simtest.PresetFile(t, Arena(), "museum.level"), "#....P.#", "#......#", 1), rules))
		rig.Always("look_around")
		g := rig.Game.(*game)
		for g.start(rig.Begin(1)); !simtest.Advance(t, g.tick, 1); {
			path = append(path, g.player.At)
		}
		return path
	}
	if few, many := walk(1), walk(6); !slices.Equal(few, many) {
		t.Errorf("the player took %d ticks past one guard, and %d past six", len(few), len(many))
	}
}

func TestPatrolsWalkTheirRoute(t *testing.T) {
	g, rig := newTestGame(t, "1....1.#P\n.......#k\n1....1..T\nl......KX", "patrol", simtest.Rules{"sight": 0, "player.speed": 0.1})
	var stops []grid.Cell
	for len(stops) < 5 {
		simtest.Advance(t, g.tick, 1)
		if g.guards[0].atStop {
			stops = append(stops, g.guards[0].At)
		}
	}
	if stops[0] != stops[4] || len(slices.Compact(slices.Sorted(slices.Values(stops)))) != 4 || rig.Event(0, "checkpoint") != 5 {
		t.Errorf("stops %v", stops)
	}
}

func TestAListedRouteKeepsItsOrder(t *testing.T) {
	level := strings.Replace(legend, "map", "patrol_1 at 2,1\npatrol_1 at 20,1\npatrol_1 at 4,1\nmap", 1) + hall
	rig := simtest.New(t, Arena(), simtest.Setup(Arena(), level, quiet))
	g := rig.Game.(*game)
	g.start(rig.Begin(1))
	if stops := g.layout.stations[0].stops; !slices.Equal(stops, []grid.Cell{g.cell(2, 1), g.cell(20, 1), g.cell(4, 1)}) {
		t.Errorf("stops %v", stops)
	}
}

func TestAClueIsCalledInOnceAndKeepsItsAge(t *testing.T) {
	g, rig := newTestGame(t, hall, "call_support", simtest.Rules{"guards": 2, "sight": 0, "player.speed": 0.1})
	g.suspect(g.guards[0], g.cell(9, 2), clue{strength: 1, truth: trueClue})
	simtest.Advance(t, g.tick, 150)
	if rig.Total("alarm") != 1 || rig.Sense(1, "lost_time") != 15 {
		t.Errorf("%v alarms, and the other guard's clue is %v s old", rig.Total("alarm"), rig.Sense(1, "lost_time"))
	}
}

func TestTheTorchsGlowIsNoticedRoundACorner(t *testing.T) {
	for torch, want := range []bool{false, true} {
		g, rig := newTestGame(t, "P.....k.T.K.X\n############.\n...g........l", "idle", simtest.Rules{"styles.prowler.torch": float64(torch)})
		simtest.Advance(t, g.tick, 12)
		if (rig.Sense(0, "alert") == 1) != want {
			t.Errorf("torch %d: the guard's clue is %v", torch, rig.Sense(0, "clue"))
		}
	}
}

func TestAStartledGuardNeitherMovesNorCatches(t *testing.T) {
	g, rig := newTestGame(t, hall, "chase", simtest.Rules{"tactics.reaction": 1, "grip": 10, "player.wriggle.expert": 0})
	rig.PlayerAlways("wait")
	g.putPlayer(2, 1)
	if simtest.Advance(t, g.tick, 10) || g.guards[0].At != g.cell(1, 0) || !g.player.running {
		t.Fatal("the thief had no second in which to run")
	}
	if !simtest.Advance(t, g.tick, 1) {
		t.Error("the guard made no catch after it")
	}
}

func TestAStunnedGuardIsNotSolidAndWakesOnAFreeCell(t *testing.T) {
	g, _ := newTestGame(t, hall, "idle", simtest.Rules{"movement.solid_bodies": 1})
	n := g.guards[0]
	post := n.At
	wasFree := g.IsFree(post)
	g.stun(n)
	if wasFree || !g.IsFree(post) {
		t.Fatal("only a guard who is awake should block its cell")
	}
	g.putPlayer(1, 0)
	g.wake(n)
	if n.At == post || !g.Within(n.At, post, 1) || g.IsFree(n.At) {
		t.Errorf("it woke at %v", g.Point(n.At))
	}
}
