package roguelike

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const cavern = `genie level 1
P = player
1 = encounter_1
2 = encounter_2
3 = encounter_3
G = gate
4 = encounter_4
5 = encounter_5
6 = encounter_6
T = treasure
L = loot
map
...........#............................
.P...1.....#......2..............3G456TL
...........#............................
........................................`

// With these rules the player stands still and does no harm.
var passivePlayer = simtest.Rules{
	"player.speed": 0.1, "player.backpedal": 0, "player.wand.damage": 0, "player.wand.noise": 0, "player.health": 100,
	"player.dodge.novice": 0, "player.dodge.expert": 0, "tactics.accuracy": 1, "dungeon.wake": 5, "dungeon.radius": 2,
}

// newTestGame puts one monster of a class in each encounter, and returns the one beside the player.
func newTestGame(t *testing.T, class, action string, rules simtest.Rules) (*game, *simtest.Rig, *monster) {
	t.Helper()
	rig := simtest.New(t, Arena(), simtest.Setup(Arena(), cavern, passivePlayer.With(simtest.Rules{class + ".count": 6}).With(rules), class))
	rig.Always("idle")
	g := rig.Game.(*game)
	g.start(rig.Begin(1))
	simtest.Advance(t, g.tick, 1)
	rig.Always(action)
	return g, rig, g.active[0]
}

func TestEachClassHasItsOwnSpecial(t *testing.T) {
	for class, effect := range map[string]func(*game, *monster) bool{
		"rat":    func(g *game, m *monster) bool { return m.pace(g.Now) == 1.7 },
		"goblin": func(g *game, m *monster) bool { return g.player.held[crystal] == 1 && m.strength > 1 },
		"archer": func(g *game, _ *monster) bool { return g.player.health == 85 },
		"ogre":   func(g *game, _ *monster) bool { return g.player.StunnedUntil > 0 && g.player.health == 95 },
		"shaman": func(g *game, m *monster) bool { return m.wardUntil > g.Now },
		"ghost":  func(g *game, m *monster) bool { return g.Board.Point(m.At).X == 0 },
		"bomber": func(g *game, _ *monster) bool { return g.player.health == 86 },
	} {
		g, rig, m := newTestGame(t, class, "special", nil)
		g.player.held[crystal] = 2
		simtest.Advance(t, g.tick, 20)
		if rig.Total("special") != 1 || !effect(g, m) {
			t.Errorf("%s: the player has %v health, and the monster is %+v", class, g.player.health, *m)
		}
	}
}

func TestMonstersChooseWeaponsAndRunOutOfMissiles(t *testing.T) {
	g, rig, m := newTestGame(t, "goblin", "shoot", nil)
	simtest.Advance(t, g.tick, 80)
	if rig.Total("damage") != 16 || m.ammo != 0 || !m.holdsRanged {
		t.Fatalf("four missiles did %v damage", rig.Total("damage"))
	}
	rig.Always("strike")
	simtest.Advance(t, g.tick, 30)
	if !(rig.Total("damage") >= 26) || m.holdsRanged || m.Distance() > armsLength {
		t.Errorf("after closing in: %v damage", rig.Total("damage"))
	}
}

func TestAMissileMissesAPlayerWhoHasMoved(t *testing.T) {
	g, rig, m := newTestGame(t, "archer", "idle", nil)
	g.launch(m, 5, 3, 0)
	g.player.Walker = grid.Walker{At: g.Board.Neighbour(g.player.At, 2)}
	simtest.Advance(t, g.tick, 5)
	if rig.Total("damage") != 0 || len(g.missiles) != 0 {
		t.Errorf("%v damage", rig.Total("damage"))
	}
}

func TestACallWakesTheNextEncounterThroughAWall(t *testing.T) {
	g, rig, _ := newTestGame(t, "shaman", "call_allies", nil)
	simtest.Advance(t, g.tick, 5)
	if len(g.active) != 1 {
		t.Fatal("a call must take time")
	}
	simtest.Advance(t, g.tick, 10)
	if len(g.active) != 2 || rig.Total("call") != 1 || g.active[1].PlayerAt != g.player.At || g.active[1].SeesPlayer {
		t.Errorf("%d monsters are awake", len(g.active))
	}
}

func TestWhoeverReachesLootFirstGainsByIt(t *testing.T) {
	g, rig, m := newTestGame(t, "rat", "loot", nil)
	g.dropLoot(g.Board.CellAt(grid.Point{X: 9, Y: 0}))
	simtest.Advance(t, g.tick, 30)
	if rig.Total("loot") != 1 || m.health != 36 || len(g.loot) != 1 {
		t.Errorf("the rat has %v health, and %d power-ups lie about", m.health, len(g.loot))
	}
	g.player.health = 10
	g.loot = append(g.loot, loot{at: g.player.At, kind: heart}, loot{at: g.player.At, kind: crystal})
	g.lootChanged()
	simtest.Advance(t, g.tick, 1)
	if g.player.health != 40 || g.player.held[crystal] != 1 {
		t.Errorf("the player has %v health, and holds %v", g.player.health, g.player.held)
	}
}

func TestTheSlainDropPowerUpsThatThePlayerFetches(t *testing.T) {
	rig := simtest.New(t, Arena(), simtest.Setup(Arena(), cavern, simtest.Rules{"loot.drop": 1}))
	rig.Always("idle")
	rig.Play(1)
	if held := rig.Game.(*game).player.held; held[heart]+held[crystal]+held[feather] < 15 {
		t.Errorf("21 monsters left the player with %v", held)
	}
}

func TestTheTreasureNeedsEveryMonsterBeatenAndDeathIsFinal(t *testing.T) {
	g, _, _ := newTestGame(t, "rat", "idle", nil)
	g.player.Walker = grid.Walker{At: g.layout.treasure}
	g.progress.Half = 1
	if simtest.Advance(t, g.tick, 3) {
		t.Error("the treasure opened with monsters alive")
	}
	g, rig, _ := newTestGame(t, "ogre", "strike", simtest.Rules{"player.health": 1})
	if !simtest.Advance(t, g.tick, 50) || rig.Result.Outcome != arenas.PlayerLost || rig.Total("kill_player") != 1 {
		t.Errorf("a frail player: %+v", rig.Result)
	}
}

func TestNobodyKnowsOfThoseBehindWalls(t *testing.T) {
	g, rig, _ := newTestGame(t, "rat", "strike", simtest.Rules{"dungeon.wake": 18, "tactics.sight": 99, "player.sight": 99, "tactics.shout": 0})
	simtest.Advance(t, g.tick, 3)
	for _, m := range g.active {
		slot, _ := m.Actor.Place()
		if met := m.room == 0; m.Alert() != met || (m.LastKnownAt != grid.Nowhere) != met || rig.Result.Lives[slot].Reached != met || len(g.active) != 2 {
			t.Errorf("encounter %d: %+v", m.room+1, m.NPC)
		}
	}
}
