package roguelike

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func (g *game) useSpecial(m *monster) {
	s := &m.Special
	m.power.Start(g.Now, s.Cooldown)
	m.weapon.Delay(g.Now, m.tactics.Swap)
	m.Did(eventSpecial)
	g.Remark(m.Actor, m.At, specialNames[m.species])
	m.MarkNoticed()
	switch m.species {
	case rat:
		m.frenzyUntil = g.Now + s.Time
	case goblin:
		g.stunPlayer(s.Time)
		g.steal(m)
	case archer:
		for arrow := range sim.Ticks(m.tactics.Volley) {
			g.launch(m, s.Power, s.Time+g.flightTime(m)+arrow, 0)
		}
	case ghost:
		g.blink(m)
		fallthrough // once there, it strikes as an ogre does
	case ogre:
		g.stunPlayer(s.Time)
		g.Show(sim.Cue{Kind: arenas.Blow, By: m.Actor, From: m.At, To: g.player.At})
		g.hurtPlayer(m, s.Power)
	case shaman:
		for _, ally := range g.active {
			if g.InSight(m.At, ally.At, s.Range) {
				ally.ward, ally.wardUntil = s.Power, g.Now+s.Time
				g.Show(sim.Cue{Kind: arenas.Aid, By: m.Actor, From: m.At, To: ally.At})
			}
		}
	case bomber:
		g.launch(m, s.Power, s.Time, m.tactics.Blast)
	}
}

func (g *game) stunPlayer(time sim.Ticks) {
	if time > 0 {
		g.player.Stun(g.Now + time)
	}
}

func (g *game) steal(m *monster) {
	held := &g.player.held
	for range int(m.Special.Power) {
		kind := crystal
		if held[feather] > held[crystal] {
			kind = feather
		}
		if held[kind] == 0 {
			return
		}
		held[kind]--
		g.consumeLoot(m)
	}
}

// blink teleports the monster next to the player. It prefers the far side, which cuts off a
// retreat.
func (g *game) blink(m *monster) {
	across := g.Board.Offset(m.At, m.PlayerAt).Direction(0)
	for turn := range int(grid.Directions) {
		if cell := g.Board.Neighbour(m.PlayerAt, across.Turned(turn)); cell != grid.Nowhere && g.IsFree(cell) {
			m.Vacate()
			m.Walker, m.Stepped = grid.Walker{At: cell}, true
			m.Occupy()
			break
		}
	}
}

// A missile is aimed at a cell, and hits the player if still there when it lands.
type missile struct {
	owner         *monster
	at            grid.Cell
	landsAt       sim.Ticks
	damage, blast float64
}

func (g *game) flightTime(m *monster) sim.Ticks {
	return sim.ToTicks(g.Board.Distance(m.At, m.PlayerAt) / m.tactics.MissileSpeed)
}

func (g *game) launch(m *monster, damage float64, flight sim.Ticks, blast float64) {
	m.MarkNoticed()
	g.Show(sim.Cue{Kind: arenas.Shot, By: m.Actor, From: m.At, To: m.PlayerAt, Flight: flight, Radius: blast})
	g.missiles = append(g.missiles, missile{owner: m, at: m.PlayerAt, landsAt: g.Now + flight, damage: damage, blast: blast})
}

// landMissiles resolves the missiles that are due. A hit is credited to its owner, even a dead
// one.
func (g *game) landMissiles() {
	if len(g.missiles) == 0 {
		return
	}
	p := &g.player
	g.missiles = slices.DeleteFunc(g.missiles, func(shot missile) bool {
		landed := g.Now >= shot.landsAt
		if landed && g.InSight(p.At, shot.at, shot.blast) && (p.Stunned(g.Now) || !g.RNG.Chance(p.dodge)) {
			g.Show(sim.Cue{Kind: arenas.Blow, By: shot.owner.Actor, From: p.At, To: p.At})
			g.hurtPlayer(shot.owner, shot.damage)
		}
		return landed
	})
}
