package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A game plays episodes one after another. It reuses its memory, but no state carries over.
type game struct {
	*stage
	sim.World
	layout   *layout
	mission  int
	zone     *sim.Zone
	player   player
	sweep    grid.Sweep
	soldiers []soldier  // of the present wave, fallen or not
	active   []*soldier // those still fighting
	spawns   []grid.Cell
	loot     []loot
}

type soldier struct {
	sim.NPC
	rules        *rules // its class's
	health       float64
	playerHealth float64 // as last seen
	underFire    float64
	crouched     bool
	ground       ground

	gun      weaponKind
	rounds   int
	weapon   *weapon // in hand: the gun, or the knife once the gun is empty
	trigger  sim.Cooldown
	supplies supplies
}

func (s *stage) newGame() arenas.Game {
	return &game{stage: s, World: sim.NewWorld(len(senses), len(actions), len(s.wave)), soldiers: make([]soldier, len(s.wave))}
}

// Play implements [arenas.Game].
func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.start(episode, result)
	return g.Run(g.tick, g.fillFrame, g.rules.Noise.Muffled)
}

func (g *game) start(episode *arenas.Episode, result *arenas.Result) {
	g.layout = g.layouts[episode.Level]
	g.Begin(episode, result, g.layout.board)
	g.player = newPlayer(g.rules, episode.Player, random.Pick(&g.RNG, g.layout.starts))
	g.SetMovement(g.rules.Movement, &g.player.Walker)
	g.loot = g.loot[:0]
	for _, at := range g.layout.gunCells {
		g.loot = append(g.loot, loot{at: at, kind: g.rules.Weapons.draw(&g.RNG, firstGun), load: 1})
	}
	g.startMission(0)
}

func (g *game) startMission(index int) {
	m := &g.layout.missions[index]
	g.mission, g.zone = index, &m.Zone
	g.Reseed(index)
	g.spawns = append(g.spawns[:0], m.spawns...)
	random.Shuffle(&g.RNG, g.spawns)
	g.active = g.active[:0]
	for i, class := range g.wave {
		npc := g.Spawn(index*len(g.wave)+i, g.spawns[i%len(g.spawns)], g.zone, sim.Gait{Speed: class.Speed, Pause: class.Tactics.Pause, HideTime: class.Tactics.HideTime})
		s := &g.soldiers[i]
		*s = soldier{NPC: npc, rules: class, health: class.Health, playerHealth: 1, ground: ground{own: grid.Nowhere}}
		s.Occupy()
		s.arm(class.Weapons.draw(&g.RNG, knife), 1)
		g.active = append(g.active, s)
	}
	g.player.reachedGoal = false
	g.sweep.Reset()
}

func (g *game) tick() (over bool, err error) {
	g.Tick()
	if err := g.movePlayer(); err != nil {
		return true, err
	}
	g.active = sim.RemoveFallen(&g.World, g.active)
	for _, s := range g.active {
		g.perceive(s)
		g.sense(s, (*[len(senses)]float64)(g.Senses))
		if err := g.Decide(&s.NPC); err != nil {
			return true, err
		}
		g.act(s)
		if g.player.health <= 0 {
			return g.end(arenas.PlayerLost), nil
		}
	}
	g.active = sim.RemoveFallen(&g.World, g.active)
	if len(g.active) == 0 && g.player.reachedGoal {
		if g.mission+1 == len(g.layout.missions) {
			return g.end(arenas.PlayerWon), nil
		}
		g.player.rest()
		g.startMission(g.mission + 1)
	}
	if g.Now >= g.rules.TimeLimit {
		return g.end(arenas.TimedOut), nil
	}
	return false, nil
}

func (g *game) end(outcome arenas.Outcome) (over bool) {
	return sim.EndFight(&g.World, outcome, g.active, eventSurvive, g.player.health/g.player.rules.Health)
}
