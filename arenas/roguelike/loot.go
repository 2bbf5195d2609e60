package roguelike

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

type powerUp int

const (
	heart powerUp = iota
	crystal
	feather
	powerUps
)

// loot is a power-up on the ground.
type loot struct {
	at      grid.Cell
	kind    powerUp
	noticed bool // by the player
}

// A lootTarget caches the nearest loot in a monster's sight, until the monster or the loot
// moves.
type lootTarget struct {
	known    bool
	index    int // in game.loot, or -1
	distance float64
}

func (g *game) dropLoot(at grid.Cell) {
	g.loot = append(g.loot, loot{at: at, kind: powerUp(g.RNG.Intn(int(powerUps)))})
	g.lootChanged()
}

func (g *game) takeLoot(index int) powerUp {
	kind := g.loot[index].kind
	g.loot = slices.Delete(g.loot, index, index+1)
	g.lootChanged()
	return kind
}

func (g *game) lootChanged() {
	g.player.lookedFrom = grid.Nowhere
	for _, m := range g.active {
		m.lootTarget.known = false
	}
}

func (g *game) findLoot(m *monster) {
	m.lootTarget = lootTarget{known: true, index: -1, distance: sim.Far}
	for i, item := range g.loot {
		if g.InSight(item.at, m.At, min(m.tactics.LootReach, m.lootTarget.distance)) {
			m.lootTarget.index, m.lootTarget.distance = i, g.Board.Distance(m.At, item.at)
		}
	}
}

// reachLoot walks a monster onto loot, or next to it if another stands there, and reports whether it has arrived.
func (g *game) reachLoot(m *monster, at grid.Cell, pace float64) bool {
	if g.IsFree(at) {
		return m.Approach(at, 0, pace)
	}
	return m.Approach(at, armsLength, pace)
}

// consumeLoot makes a monster stronger, whatever the power-up would have done for the player.
func (g *game) consumeLoot(m *monster) {
	meal := float64(g.rules.Loot.Meal * m.Health)
	m.health += meal
	m.fullHealth += meal
	m.strength += g.rules.Loot.Might
	m.Did(eventLoot)
}

// nearestLoot returns the nearest that the player has noticed, or Nowhere. The
// player takes any that is underfoot.
func (g *game) nearestLoot() grid.Cell {
	p, nearest := &g.player, grid.Nowhere
	if p.lookedFrom == p.At {
		return p.nearestLoot
	}
	for i := len(g.loot) - 1; i >= 0; i-- {
		item := &g.loot[i]
		item.noticed = item.noticed || g.InSight(p.At, item.at, p.rules.Sight)
		switch {
		case item.at == p.At:
			g.collect(g.takeLoot(i))
		case item.noticed && (nearest == grid.Nowhere || g.Board.SquaredDistance(p.At, item.at) < g.Board.SquaredDistance(p.At, nearest)):
			nearest = item.at
		}
	}
	p.nearestLoot, p.lookedFrom = nearest, p.At
	return nearest
}

func (g *game) collect(kind powerUp) {
	p := &g.player
	g.Remark(arenas.ThePlayer, p.At, powerUpNames[kind])
	p.held[kind]++
	if kind == heart {
		p.health = min(p.rules.Health, p.health+g.rules.Loot.Heart)
	}
}
