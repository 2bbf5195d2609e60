package stealth

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A game plays episodes one after another. It reuses its memory, but no state carries over.
type game struct {
	*stage
	sim.World
	layout       *layout
	guards       []*guard
	stunnedCount int // how many of them are
	player       player
	detour       detour
	assignments  []int
	caught       bool
}

func (s *stage) newGame() arenas.Game {
	g := &game{stage: s, World: sim.NewWorld(len(senses), len(actions), len(s.guardRules))}
	for range s.guardRules {
		g.guards = append(g.guards, &guard{})
	}
	return g
}

// Play implements [arenas.Game].
func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.start(episode, result)
	return g.Run(g.tick, g.fillFrame, g.rules.Noise.Muffled)
}

// start shuffles the stations, so that no class always has the same one.
func (g *game) start(episode *arenas.Episode, result *arenas.Result) {
	g.layout = g.layouts[episode.Level]
	g.Begin(episode, result, g.layout.board)
	g.player = newPlayer(g.rules, episode.Player, random.Pick(&g.RNG, g.layout.starts))
	g.SetMovement(g.rules.Movement, &g.player.Walker)
	g.stunnedCount, g.caught = 0, false
	g.assignments = g.assignments[:0]
	for i := range max(len(g.guards), len(g.layout.stations)) {
		g.assignments = append(g.assignments, i%len(g.layout.stations))
	}
	random.Shuffle(&g.RNG, g.assignments)
	for slot, class := range g.guardRules {
		station := &g.layout.stations[g.assignments[slot]]
		stop := g.RNG.Intn(len(station.stops))
		*g.guards[slot] = guard{
			NPC:   g.Spawn(slot, station.stops[stop], nil, sim.Gait{Speed: class.Speed}),
			rules: class, station: station, stop: stop, atStop: true, facing: station.front, alarmAt: never, sightingAt: never,
		}
		g.guards[slot].Occupy()
	}
}

func (g *game) tick() (over bool, err error) {
	g.Tick()
	if err := g.movePlayer(); err != nil {
		return true, err
	}
	if g.player.site == len(g.layout.sites) {
		return sim.End(&g.World, arenas.PlayerWon, g.guards), nil
	}
	if g.RNG.Chance(g.rules.Noise.Creaks * sim.TickSeconds) {
		at := random.Pick(&g.RNG, g.layout.creaky)
		g.ShowSound(arenas.Noise, arenas.Nobody, at, g.rules.Noise.Creak, "creak")
		g.sound(at, g.rules.Noise.Creak, falseClue)
	}
	for _, n := range g.guards {
		if n.stunned {
			if g.Now >= n.wakesAt {
				g.wake(n)
			}
			continue
		}
		g.perceive(n)
		g.sense(n, (*[len(senses)]float64)(g.Senses))
		if err := g.Decide(&n.NPC); err != nil {
			return true, err
		}
		g.act(n)
		if g.caught {
			return sim.End(&g.World, arenas.PlayerLost, g.guards), nil
		}
	}
	if g.Now >= g.rules.TimeLimit {
		return sim.End(&g.World, arenas.TimedOut, g.guards), nil
	}
	return false, nil
}

// steal blames the nearest guard for what the player took at a site, and makes the lock's
// noise.
func (g *game) steal(at grid.Cell) {
	slices.MinFunc(g.guards, func(a, b *guard) int {
		return cmp.Compare(g.Board.SquaredDistance(at, a.At), g.Board.SquaredDistance(at, b.At))
	}).Record(eventTheft, 1, arenas.ThePlayer)
	g.playerSound(g.rules.Noise.Lock, "unlocked")
}
