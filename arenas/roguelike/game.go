package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A game keeps its memory between episodes, and nothing else.
type game struct {
	*stage
	sim.World
	layout   *layout
	crawl    dungeon.Crawl
	player   player
	deal     []int     // the places of the roster, shuffled; encounters take them in turn
	monsters []monster // by place in the roster
	active   []*monster
	loot     []loot
	missiles []missile
}

type monster struct {
	sim.NPC
	part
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
	prize              prize
}

func (s *stage) newGame() arenas.Game {
	g := &game{stage: s, World: sim.NewWorld(len(senses), len(actions), len(s.parts)/2), monsters: make([]monster, len(s.parts))}
	g.crawl.Populate = g.populate
	return g
}

// Play implements [arenas.Game].
func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.start(episode, result)
	return g.Run(g.tick, g.portray)
}

func (g *game) start(episode *arenas.Episode, result *arenas.Result) {
	g.layout = g.layoutOf(episode)
	g.Begin(episode, result, g.layout.Board)
	g.player = newPlayer(g.rules, episode.Player, random.Pick(&g.Luck, g.layout.Starts))
	g.crawl.Start(&g.World, g.layout.Layout)
	g.deal, g.active, g.loot, g.missiles = g.deal[:0], g.active[:0], g.loot[:0], g.missiles[:0]
	for place := range g.parts {
		g.deal = append(g.deal, place)
	}
	random.Shuffle(&g.Luck, g.deal)
	for _, at := range g.layout.loot {
		g.dropLoot(at)
	}
}

// populate deals from the last encounter back, so that those after the gate get any extra monsters.
func (g *game) populate(room int) (count int) {
	for i := dungeon.Rooms - 1 - room; i < len(g.deal); i += dungeon.Rooms {
		place := g.deal[i]
		m, p := &g.monsters[place], g.parts[place]
		*m = monster{
			NPC:  g.Spawn(place, g.crawl.Post(room), &g.layout.Rooms[room], sim.Gait{Speed: p.Speed, Pause: p.tactics.Pause}),
			part: p, room: room, health: p.Health, fullHealth: p.Health, strength: 1, ammo: p.Ranged.Ammo,
		}
		g.active = append(g.active, m)
		count++
	}
	return count
}

func (g *game) tick() (over bool, err error) {
	g.Tick()
	g.crawl.Stir(g.player.At, g.rules.Dungeon.Wake)
	g.movePlayer()
	g.active = sim.Standing(&g.World, g.active)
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
	g.crawl.PassGate(g.player.At)
	switch {
	case g.player.health <= 0:
		return g.end(arenas.PlayerLost), nil
	case g.crawl.Half == 1 && g.player.At == g.layout.treasure && g.crawl.Cleared():
		return g.end(arenas.PlayerWon), nil
	}
	return g.Now >= g.rules.TimeLimit && g.end(arenas.TimedOut), nil
}

func (g *game) end(outcome arenas.Outcome) (over bool) {
	return sim.EndFight(&g.World, outcome, g.active, eventSurvive)
}
