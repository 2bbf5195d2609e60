package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A game plays episodes one after another. It reuses its memory, but no state carries over.
type game struct {
	*stage
	sim.World
	layout    *layout
	progress  dungeon.Progress
	player    player
	creatures []creature // by slot in the roster
	active    []*creature
	meeting   meeting
}

type creature struct {
	sim.NPC
	npcSpec
	health, fullHealth float64
	strength           float64 // multiplies its damage
	mana               float64
	blow, power        sim.Cooldown // of its basic attack and its ability
	windUp             sim.Ticks    // spent on the ability, heal or recovery under way
	tauntsUntil        sim.Ticks
	hurtUntil          sim.Ticks
	engaged            bool      // it has seen the player in combat
	patient, neighbour *creature // the worst hurt and the nearest ally in sight

	// These outlast a meeting.
	talked, helped bool
}

func (s *stage) newGame() arenas.Game {
	g := &game{stage: s, World: sim.NewWorld(len(senses), len(actions), len(s.specs)/2), creatures: make([]creature, len(s.specs))}
	g.progress.Populate = g.populate
	return g
}

// Play implements [arenas.Game].
func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.start(episode, result)
	return g.Run(g.tick, g.fillFrame, g.rules.Tactics.Muffled)
}

func (g *game) start(episode *arenas.Episode, result *arenas.Result) {
	g.layout = g.layouts[episode.Level]
	g.Begin(episode, result, g.layout.Board)
	start := g.RNG.Intn(len(g.layout.Starts))
	g.player = newPlayer(g.rules, episode.Player, g.layout.Starts[start])
	g.SetMovement(g.rules.Movement, &g.player.Walker)
	g.progress.Start(&g.World, g.layout.Layout)
	clear(g.creatures)
	g.active = g.active[:0]
	g.openMeeting(&g.layout.meetings[start])
}

// spawn adds a creature at full health. It keeps only what it did in a meeting, where a gift
// cost it a point of mana.
func (g *game) spawn(slot int, at grid.Cell, zone *sim.Zone) *creature {
	c, p := &g.creatures[slot], g.specs[slot]
	*c = creature{
		NPC: g.Spawn(slot, at, zone, sim.Gait{Speed: p.Speed, Pause: p.tactics.Pause, HideTime: p.tactics.HideTime}), npcSpec: p,
		fullHealth: p.Health, strength: 1, mana: float64(p.Mana) - sim.Flag(c.helped), talked: c.talked, helped: c.helped,
	}
	if p.room >= dungeon.PerHalf {
		c.fullHealth, c.strength = p.Health*g.rules.Harder.Health, g.rules.Harder.Damage
	}
	c.health = c.fullHealth
	c.Occupy()
	g.active = append(g.active, c)
	return c
}

func (g *game) populate(room int) (count int) {
	for slot, p := range g.specs {
		if p.room == room {
			g.spawn(slot, g.progress.SpawnCell(room), &g.layout.Rooms[room])
			count++
		}
	}
	return count
}

func (g *game) tick() (over bool, err error) {
	g.Tick()
	switch {
	case !g.meeting.open:
		g.progress.WakeNearPlayer(g.player.At, g.rules.Dungeon.Wake)
		if err := g.movePlayer(); err != nil {
			return true, err
		}
		g.active = sim.RemoveFallen(&g.World, g.active)
	case g.Now > g.meeting.endsAt:
		g.closeMeeting()
	case g.Person != nil:
		if _, err := g.askPlayer(nil, false); err != nil { // for its gauges
			return true, err
		}
		g.stroll(g.Person.Input(), g.meeting.ground.Contains)
	}
	for _, c := range g.active {
		g.perceive(c)
		g.sense(c, (*[len(senses)]float64)(g.Senses))
		if err := g.Decide(&c.NPC); err != nil {
			return true, err
		}
		g.act(c)
		if g.player.health <= 0 {
			return g.end(arenas.PlayerLost), nil
		}
	}
	if g.progress.PassGate(g.player.At) {
		g.openMeeting(&g.layout.meetings[len(g.layout.meetings)-1])
	}
	if g.progress.Half == 1 && g.progress.Cleared() {
		return g.end(arenas.PlayerWon), nil
	}
	if g.Now >= g.rules.TimeLimit {
		return g.end(arenas.TimedOut), nil
	}
	return false, nil
}

func (g *game) end(outcome arenas.Outcome) (over bool) {
	return sim.EndFight(&g.World, outcome, g.active, eventSurvive, g.player.health/g.player.rules.Health)
}
