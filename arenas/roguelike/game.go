package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A game plays episodes one after another. It reuses its memory, but no state carries over.
type game struct {
	*stage
	sim.World
	layout     *layout
	progress   dungeon.Progress
	player     player
	spawnOrder []int     // the slots of the roster, shuffled; encounters take them in turn
	monsters   []monster // by slot in the roster
	active     []*monster
	loot       []loot
	missiles   []missile
}

type monster struct {
	sim.NPC
	npcSpec
	room               int
	health, fullHealth float64
	strength           float64 // multiplies its damage
	ammo               int
	holdsRanged        bool
	weapon, power      sim.Cooldown
	frenzyUntil        sim.Ticks
	wardUntil          sim.Ticks
	ward               float64
	hasCalled          bool
	lootTarget         lootTarget
}

func (s *stage) newGame() arenas.Game {
	g := &game{stage: s, World: sim.NewWorld(len(senses), len(actions), len(s.specs)/2), monsters: make([]monster, len(s.specs))}
	g.progress.Populate = g.populate
	return g
}

// Play implements [arenas.Game].
func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.start(episode, result)
	return g.Run(g.tick, g.fillFrame, g.rules.Tactics.Muffled)
}

func (g *game) start(episode *arenas.Episode, result *arenas.Result) {
	g.layout = g.layoutOf(episode)
	g.Begin(episode, result, g.layout.Board)
	g.player = newPlayer(g.rules, episode.Player, random.Pick(&g.RNG, g.layout.Starts))
	g.SetMovement(g.rules.Movement, &g.player.Walker)
	g.progress.Start(&g.World, g.layout.Layout)
	g.active, g.loot, g.missiles = g.active[:0], g.loot[:0], g.missiles[:0]
	g.spawnOrder = g.spawnOrder[:0]
	for slot := range g.specs {
		g.spawnOrder = append(g.spawnOrder, slot)
	}
	random.Shuffle(&g.RNG, g.spawnOrder)
	for _, at := range g.layout.loot {
		g.dropLoot(at)
	}
}

// populate spawns an encounter's monsters. The shuffled slots go round-robin to the
// encounters, last first, so that those after the gate get any extra monsters.
func (g *game) populate(room int) (count int) {
	for i := dungeon.Rooms - 1 - room; i < len(g.spawnOrder); i += dungeon.Rooms {
		slot := g.spawnOrder[i]
		m, p := &g.monsters[slot], g.specs[slot]
		*m = monster{
			NPC:     g.Spawn(slot, g.progress.SpawnCell(room), &g.layout.Rooms[room], sim.Gait{Speed: p.Speed, Pause: p.tactics.Pause, HideTime: p.tactics.HideTime}),
			npcSpec: p, room: room, health: p.Health, fullHealth: p.Health, strength: 1, ammo: p.Ranged.Ammo,
		}
		m.Occupy()
		g.active = append(g.active, m)
		count++
	}
	return count
}

func (g *game) tick() (over bool, err error) {
	g.Tick()
	g.progress.WakeNearPlayer(g.player.At, g.rules.Dungeon.Wake)
	if err := g.movePlayer(); err != nil {
		return true, err
	}
	g.active = sim.RemoveFallen(&g.World, g.active)
	// A call may lengthen the list; those that it wakes act from the next tick.
	for _, m := range g.active {
		g.perceive(m)
		g.sense(m, (*[len(senses)]float64)(g.Senses))
		if err := g.Decide(&m.NPC); err != nil {
			return true, err
		}
		g.act(m)
	}
	g.landMissiles()
	g.progress.PassGate(g.player.At)
	switch {
	case g.player.health <= 0:
		return g.end(arenas.PlayerLost), nil
	case g.progress.Half == 1 && g.player.At == g.layout.treasure && g.progress.Cleared():
		return g.end(arenas.PlayerWon), nil
	case g.Now >= g.rules.TimeLimit:
		return g.end(arenas.TimedOut), nil
	}
	return false, nil
}

func (g *game) end(outcome arenas.Outcome) (over bool) {
	return sim.EndFight(&g.World, outcome, g.active, eventSurvive, g.player.health/g.player.rules.Health)
}
