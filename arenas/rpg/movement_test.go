package rpg

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

var solid = passivePlayer.With(simtest.Rules{"movement.solid_bodies": 1, "player.health": 100000})

func (g *game) cell(x, y int) grid.Cell { return g.Board.CellAt(grid.Point{X: x, Y: y}) }

// place stuns the player for good on a cell, and brings on alert NPCs at the others.
func (g *game) place(player grid.Cell, npcs ...grid.Cell) {
	g.player.At = player
	g.player.Stun(1 << 20)
	for slot, at := range npcs {
		g.spawn(slot, at, &g.layout.meetings[0]).Learn(player)
	}
}

// countSteps plays some ticks, and counts those in which a walker changed its cell.
func countSteps(t *testing.T, g *game, walker *grid.Walker, ticks int) (steps int) {
	for range ticks {
		from := walker.At
		simtest.Advance(t, g.tick, 1)
		if walker.At != from {
			steps++
		}
	}
	return steps
}

func TestSolidBodiesNeverShareACellWhateverTheyDo(t *testing.T) {
	_, rig := newTestGame(t, "idle", simtest.Rules{"movement.solid_bodies": 1, "movement.turn_back_wait": 3, "tactics.hide_time": 2, "player.sidestep_time": 1})
	rng, chosen := random.New(1), make([]int, len(rig.Roster))
	rig.Choose = func(slot int) string {
		if rng.Chance(0.05) {
			chosen[slot] = rng.Intn(len(actions))
		}
		return actions[chosen[slot]].Name
	}
	rig.Episode.Trace = func(f *arenas.Frame) {
		for i, body := range f.Bodies {
			for _, other := range f.Bodies[:i] {
				if !body.Down && !other.Down && body.At == other.At {
					t.Fatalf("at %v s, %v and %v share %v", f.Time, body.Actor, other.Actor, body.At)
				}
			}
		}
	}
	for seed := range 5 {
		if rig.Play(seed) == arenas.TimedOut {
			t.Errorf("the seed %d timed out", seed)
		}
	}
}

func TestAttackersSpreadRoundThePlayerAndTakeTurnsInACorridor(t *testing.T) {
	for _, c := range []struct{ playerY, firstY, ticks int }{{22, 18, 40}, {14, 12, 200}} {
		g, rig := newTestGame(t, "attack", solid, "minion")
		g.place(g.cell(7, c.playerY), g.cell(7, c.firstY), g.cell(7, c.firstY-1), g.cell(7, c.firstY-2))
		simtest.Advance(t, g.tick, c.ticks)
		for slot := range 3 {
			if rig.Event(slot, "basic_damage") == 0 {
				t.Errorf("with the player in row %d, NPC %d never got to strike", c.playerY, slot)
			}
		}
	}
}

func TestAlliesPassInACorridor(t *testing.T) {
	g, _ := newTestGame(t, "patrol", solid.With(simtest.Rules{"tactics.pause": 60}), "minion")
	north, south := g.cell(7, 10), g.cell(7, 15)
	g.place(g.player.At, north, south)
	simtest.Advance(t, g.tick, 1)
	g.active[0].SetGoal(south)
	g.active[1].SetGoal(north)
	simtest.Advance(t, g.tick, 50)
	if g.active[0].At != south || g.active[1].At != north {
		t.Errorf("they are at %v and %v", g.Point(g.active[0].At), g.Point(g.active[1].At))
	}
}

func TestAPersonIsStoppedByAnNPCAndThenPushesPast(t *testing.T) {
	g, _ := newTestGame(t, "idle", solid.With(simtest.Rules{"player.speed": 3.6}), "minion")
	start, ahead := g.cell(7, 12), g.cell(7, 13)
	g.place(start, ahead)
	walk := func(ticks int) {
		for range ticks {
			g.Tick()
			g.obey(arenas.Input{MoveY: 1})
		}
	}
	walk(9)
	if g.player.At != start {
		t.Fatal("the person walked through the NPC")
	}
	walk(4)
	if g.player.At != ahead || g.active[0].At != start {
		t.Errorf("the person is at %v, and the NPC at %v", g.Point(g.player.At), g.Point(g.active[0].At))
	}
}

func TestTheWaitToTurnBackStopsHopping(t *testing.T) {
	steps := func(wait float64) int {
		g, rig := newTestGame(t, "attack", solid.With(simtest.Rules{"movement.turn_back_wait": wait}), "healer")
		g.place(g.cell(4, 22), g.cell(8, 22))
		rig.Choose = func(int) string {
			if g.Within(g.active[0].At, g.player.At, 3) {
				return "keep_distance"
			}
			return "attack"
		}
		return countSteps(t, g, &g.active[0].Walker, 100)
	}
	if without, with := steps(0), steps(3); without < 15 || with > 8 {
		t.Errorf("in 10 s it takes %d steps without the wait, and %d with it", without, with)
	}
}

func TestAHiderMovesOnAfterItsTime(t *testing.T) {
	for time, moves := range map[float64]bool{0: false, 4: true} {
		g, _ := newTestGame(t, "flee", solid.With(simtest.Rules{"tactics.hide_time": time}), "minion")
		g.place(g.cell(20, 20), g.cell(7, 24))
		g.player.At = g.cell(31, 20)
		simtest.Advance(t, g.tick, 100)
		if steps := countSteps(t, g, &g.active[0].Walker, 200); steps > 0 != moves {
			t.Errorf("with a hide_time of %v it takes %d steps", time, steps)
		}
	}
}

func TestALingeringTauntLetsTheHeroSwing(t *testing.T) {
	for time, swings := range map[float64]bool{0: false, 4: true} {
		g, rig := newTestGame(t, "attack", solid.With(simtest.Rules{"player.taunt_time": time, "player.accuracy.expert": 1, "player.damage": 0.1}), "melee")
		spawnBesidePlayer(g, 2)
		rig.Choose = func(slot int) string {
			if g.player.Target == &g.active[slot].NPC {
				return "attack"
			}
			return "protect"
		}
		simtest.Advance(t, g.tick, 100)
		if wounded := rig.Total("wounded"); wounded > 0 != swings {
			t.Errorf("with a taunt_time of %v the hero deals %v", time, wounded)
		}
	}
}

func TestTheHeroStepsRoundItsTarget(t *testing.T) {
	for time, want := range map[float64]int{0: 0, 3: 3} {
		g, _ := newTestGame(t, "guard", solid.With(simtest.Rules{"player.sidestep_time": time, "player.speed": 3.6}), "melee")
		spawnBesidePlayer(g, 1)
		if steps := countSteps(t, g, &g.player.Walker, 110); steps != want || !g.Within(g.player.At, g.active[0].At, 1.5) {
			t.Errorf("with a sidestep_time of %v it takes %d steps", time, steps)
		}
	}
}
