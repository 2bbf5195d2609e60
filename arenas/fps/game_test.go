package fps

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// With these rules the player watches, and neither side can fall.
var watching = simtest.Rules{
	"player.speed": 0.1, "player.rifle.damage": 0, "player.health": 100_000, "health": 100_000, "time_limit": 3600,
	"styles.balanced.near": 0, "styles.balanced.far": 99, "styles.balanced.patience": 60, "styles.balanced.cover": 0, "zone_radius": 30,
}

const yard = `
.....................
.....................
.....................
.....................
.....................
P1........S..........
.....................
............o........
...............##....
...............##....
.........w.........a.`

func (g *game) gap() float64 { return g.Board.Distance(g.player.At, g.soldiers[0].At) }

func TestActionsMoveTheSoldierAsTheySay(t *testing.T) {
	for _, c := range []struct {
		action, weapon string
		holds          func(*game, *soldier) bool
	}{
		{"idle", "rifle", func(g *game, _ *soldier) bool { return g.gap() == 10 }},
		{"attack", "rifle", func(g *game, s *soldier) bool { return g.gap() == 10 && s.load() < 1 }},
		{"attack", "shotgun", func(g *game, _ *soldier) bool { return g.gap() == 7 }},
		{"charge", "knife", func(g *game, _ *soldier) bool { return g.gap() <= 1.5 && g.player.health < 100_000 }},
		{"press", "rifle", func(g *game, _ *soldier) bool { return g.gap() <= 2 }},
		{"give_ground", "rifle", func(g *game, s *soldier) bool { return g.gap() > 14 && s.load() < 1 }},
		{"take_cover", "rifle", func(g *game, s *soldier) bool { return s.crouched && g.Board.Covered(s.At, g.player.At) }},
		{"flank", "rifle", func(g *game, s *soldier) bool { return g.Board.Offset(g.player.At, s.At).X == 0 && g.gap() == 5 }},
		{"pick_up", "knife", func(_ *game, s *soldier) bool { return s.gun == firstGun+3 }},
		{"surrender", "rifle", func(_ *game, s *soldier) bool { return s.Fallen && s.health == 100_000 }},
	} {
		g, _ := newDuel(t, yard, c.weapon, c.action, watching)
		g.loot[0].kind = firstGun + 3
		simtest.Advance(t, g.tick, 35)
		if s := &g.soldiers[0]; !c.holds(g, s) {
			t.Errorf("%s with a %s left the soldier at %v with %d rounds", c.action, c.weapon, g.Board.Point(s.At), s.rounds)
		}
	}
}

func TestAGunRunsDryAndIsRefilled(t *testing.T) {
	g, rig := newDuel(t, yard, "rifle", "attack", watching)
	simtest.Advance(t, g.tick, 62)
	if rig.Event(0, "shot") != 7 || rig.Event(0, "out_of_ammo") != 1 || rig.Sense(0, "melee") != 1 || rig.Sense(0, "ammo") != 0 {
		t.Fatalf("after its 7 rounds: %+v", rig.Result.Lives[0])
	}
	rig.Always("resupply")
	simtest.Advance(t, g.tick, 80)
	if rig.Event(0, "resupply") != 1 || rig.Sense(0, "melee") != 0 || rig.Sense(0, "ammo") != 1 {
		t.Errorf("after the container: %+v", rig.Result.Lives[0])
	}
}

func TestEachTacticHasItsPrice(t *testing.T) {
	// In ten seconds, from cover that it need not run to.
	trade := func(action string) (shots, wounded float64) {
		g, rig := newDuel(t, "P1........oS\n.w.a........", "smg", action, watching.With(simtest.Rules{"weapons.smg.rounds": 9999, "weapons.smg.range": 20, "player.rifle.damage": 1}))
		for seed := range 30 {
			g.start(rig.Begin(seed))
			simtest.Advance(t, g.tick, 100)
			shots, wounded = shots+rig.Event(0, "shot"), wounded+rig.Event(0, "wounded")
		}
		return shots, wounded
	}
	shots, wounded := trade("attack")
	if fewer, less := trade("take_cover"); !(fewer <= 0.6*shots && less <= 0.7*wounded) {
		t.Errorf("cover: %v shots and %v wounds, against %v and %v", fewer, less, shots, wounded)
	}
	if more, worse := trade("press"); !(more >= 1.5*shots && worse >= 1.3*wounded) {
		t.Errorf("pressing: %v shots and %v wounds, against %v and %v", more, worse, shots, wounded)
	}
}

const twoRooms = `
P......#.......
.......#.......
.......#.......
.......#..S....
.......#.......
.......#.......
.......#.......
.......#.......
.1...........wa`

func TestNobodySensesThroughWalls(t *testing.T) {
	g, rig := newDuel(t, twoRooms, "rifle", "charge", watching.With(simtest.Rules{"player.speed": 3, "noise.footsteps": 0}))
	simtest.Advance(t, g.tick, 20)
	s := &g.soldiers[0]
	if rig.Result.Lives[0].Reached || rig.Sense(0, "alert") != 0 || rig.Sense(0, "distance") != far || g.Board.Point(s.At) != (grid.Point{X: 10, Y: 3}) {
		t.Errorf("the soldier knows of a player that it cannot perceive: %+v", *s)
	}
}

func TestHearingAlertsWithoutSight(t *testing.T) {
	g, rig := newDuel(t, twoRooms, "rifle", "idle", watching.With(simtest.Rules{"player.speed": 3, "noise.footsteps": 30}))
	simtest.Advance(t, g.tick, 6)
	if !rig.Result.Lives[0].Reached || rig.Sense(0, "alert") != 1 || rig.Sense(0, "sees_player") != 0 {
		t.Errorf("footsteps behind a wall: %+v", g.soldiers[0])
	}
}

func TestThePlayerWalksTheSameWhereverAnUnseenSoldierHides(t *testing.T) {
	walk := func(rows string) (path []grid.Cell) {
		g, rig := newDuel(t, rows, "rifle", "idle", simtest.Rules{"noise.footsteps": 0, "sight": 0})
		for !simtest.Advance(t, g.tick, 1) && !rig.Result.Lives[0].Reached {
			path = append(path, g.player.At)
		}
		return path
	}
	first, second := walk(twoRooms), walk(strings.NewReplacer("#..S....", "#.......", "P......#.", "P......#S").Replace(twoRooms))
	if shared := min(len(first), len(second)); shared < 35 || !slices.Equal(first[:shared], second[:shared]) {
		t.Errorf("before finding anyone, the player walked\n%v\n%v", first, second)
	}
}

func TestLifespanStartsAtContact(t *testing.T) {
	g, rig := newDuel(t, twoRooms, "rifle", "idle", simtest.Rules{"noise.footsteps": 0})
	for !rig.Result.Lives[0].Reached {
		simtest.Advance(t, g.tick, 1)
	}
	met := g.Now
	for !g.soldiers[0].Fallen {
		simtest.Advance(t, g.tick, 1)
	}
	if got := rig.Result.Lives[0].Lifespan; met < 20 || got != (g.Now-met).Seconds() {
		t.Errorf("met at tick %d and fell at %d, but lived %v s", met, g.Now, got)
	}
}

func TestThePlayerHuntsDownHiders(t *testing.T) {
	rig := simtest.New(t, Arena(), setupFor(harbour(t), simtest.Rules{"player.health": 100_000}))
	for _, action := range []string{"idle", "flee", "take_cover", "give_ground", "patrol", "resupply"} {
		rig.Always(action)
		wins := 0
		for seed := range 30 {
			rig.Episode.Player = arenas.Player{Skill: float64(seed % 2), Style: seed % 3}
			if rig.Play(seed) == arenas.PlayerWon && rig.Total("death") == 15 {
				wins++
			}
		}
		if wins < 29 {
			t.Errorf("against NPCs that always %s, the player finished %d of 30", action, wins)
		}
	}
}

func TestEndings(t *testing.T) {
	rig := simtest.New(t, Arena(), setupFor(harbour(t), simtest.Rules{"player.health": 1, "aim": 10}))
	rig.Always("charge")
	if rig.Play(1) != arenas.PlayerLost || rig.Total("kill_player") != 1 || rig.Total("damage") != 1 || rig.Result.Lives[5].Reached {
		t.Errorf("a frail player: %+v", rig.Result)
	}
	rig = simtest.New(t, Arena(), setupFor(harbour(t), simtest.Rules{"time_limit": 2}))
	rig.Always("idle")
	if rig.Play(1) != arenas.TimedOut || rig.Result.Seconds != 2 {
		t.Errorf("a short limit: %+v", rig.Result)
	}
}

func TestASeedGivesTheSameWavesHoweverTheFightsGo(t *testing.T) {
	lastWave := func(action string) (weapons []weaponKind) {
		rig := simtest.New(t, Arena(), setupFor(harbour(t), simtest.Rules{"player.health": 100_000}))
		rig.Always(action)
		rig.Play(7)
		for _, s := range rig.Game.(*game).soldiers {
			weapons = append(weapons, s.gun)
		}
		return weapons
	}
	if a, b := lastWave("idle"), lastWave("charge"); !slices.Equal(a, b) || slices.Min(a) == slices.Max(a) {
		t.Errorf("weapons %v and %v", a, b)
	}
}

func TestThePlayerDoesNotSeeBehindIt(t *testing.T) {
	g, rig := newDuel(t, "S....P.........1\n.w.a............", "rifle", "idle", simtest.Rules{"noise.footsteps": 0, "sight": 0})
	simtest.Advance(t, g.tick, 25)
	if rig.Result.Lives[0].Reached {
		t.Error("walking away, the player noticed a silent soldier")
	}
	simtest.Advance(t, g.tick, 100)
	if rig.Event(0, "death") != 1 {
		t.Error("the player never turned round to hunt")
	}
}

func TestASoldierGoesByWhereThePlayerLastWas(t *testing.T) {
	g, rig := newDuel(t, twoRooms, "rifle", "search", watching.With(simtest.Rules{"player.speed": 3, "noise.footsteps": 0, "speed": 0}))
	s, lastSeen := &g.soldiers[0], g.player.At
	s.Learn(lastSeen)
	simtest.Advance(t, g.tick, 15)
	if g.player.At == lastSeen || s.Goal != lastSeen || rig.Sense(0, "distance") != g.Board.Distance(s.At, lastSeen) {
		t.Errorf("the soldier follows an unseen player: its goal is %v, at %v", g.Board.Point(s.Goal), rig.Sense(0, "distance"))
	}
}
