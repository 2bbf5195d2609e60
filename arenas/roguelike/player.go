package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A player knows the dungeon's plan and which encounters are beaten, and of
// monsters and loot only what it has seen or been attacked by.
type player struct {
	dungeon.Hero
	rules *playerRules
	style *style
	// These follow from the skill.
	aim, dodge, reaction float64

	health       float64
	held         [powerUps]int
	wand         sim.Cooldown
	lastProgress sim.Ticks // its last hit, or the start of the fight
	fetching     grid.Cell // the loot that it is on its way to, or Nowhere
}

func newPlayer(r *rules, who arenas.Player, at grid.Cell) player {
	p := &r.Player
	return player{
		Hero:  dungeon.NewHero(at, p.Sight, sim.Targeting{Memory: p.Memory, Loyalty: p.Loyalty}),
		rules: p, style: r.Styles.at(who.Style), health: p.Health, fetching: grid.Nowhere,
		aim: p.Aim.At(who.Skill), dodge: p.Dodge.At(who.Skill), reaction: p.Reaction.At(who.Skill),
	}
}

func (g *game) movePlayer() {
	p := &g.player
	view := p.View()
	target, inSight := sim.ChooseTarget(&g.World, &p.Targeting, view, g.active, func(*monster) float64 { return 0 })
	p.Target = nil
	if p.Stunned(g.Now) {
		return
	}
	loot := g.nearestLoot()
	switch {
	case inSight:
		g.fight(target, loot)
	case target != nil:
		g.walkTo(target.LastKnownAt)
	default:
		g.explore(view, loot)
	}
}

// explore picks a goal when there is nobody to fight. The player keeps to the loot that it set
// out for, as the nearest by sight may not be the nearest by foot.
func (g *game) explore(view grid.View, loot grid.Cell) {
	p := &g.player
	if p.fetching == grid.Nowhere || p.fetching == p.At {
		p.fetching = loot
	}
	goal := sim.NextToPursue(&g.World, &p.Targeting, p.At, g.active)
	if goal == grid.Nowhere {
		goal = p.fetching
	}
	if goal == grid.Nowhere {
		goal = g.progress.Goal(view)
	}
	if goal == grid.Nowhere {
		goal = g.layout.treasure
	}
	g.walkTo(goal)
}

func (g *game) walkTo(goal grid.Cell) {
	p := &g.player
	p.Walk(g.Board, p.Toward(g.Nav, goal), p.rules.Speed*sim.TickSeconds)
}

func (g *game) fight(target *monster, loot grid.Cell) {
	p := &g.player
	if g.Now-p.Targeting.LastSight > p.rules.Patience+1 {
		p.lastProgress = g.Now
	}
	p.Target, p.fetching = &target.NPC, grid.Nowhere
	if p.Targeting.Engage(p.Target) {
		p.wand.Delay(g.Now, p.reaction)
	}
	g.castBolt(target)
	switch impatient := g.Now-p.lastProgress > p.rules.Patience; {
	case !impatient && loot != grid.Nowhere && g.InSight(p.At, loot, p.style.Greed):
		g.walkTo(loot)
	case !g.Within(p.At, target.At, min(p.style.Far, p.rules.Wand.Range)), impatient && !g.Within(p.At, target.At, armsLength):
		g.walkTo(target.At)
	case !impatient && g.Board.Distance(p.At, target.At) < p.style.Near:
		away := g.Board.Away(p.At, target.At, func(cell grid.Cell) bool { return g.Board.Sees(target.At, cell) })
		p.Walk(g.Board, away, p.rules.Speed*p.rules.Backpedal*sim.TickSeconds)
	}
}

func (g *game) castBolt(m *monster) {
	p := &g.player
	w, bonus := &p.rules.Wand, &g.rules.Loot
	if !p.wand.Ready(g.Now) || !g.Within(p.At, m.At, w.Range) {
		return
	}
	p.wand.Start(g.Now, w.Interval/(1+float64(bonus.Haste*float64(p.held[feather]))))
	sim.Sound(&g.World, p.At, g.active, w.Noise, g.rules.Tactics.Muffled)
	chance, damage := p.aim, w.Damage*(1+float64(bonus.Power*float64(p.held[crystal])))
	if m.Moving {
		chance *= w.MovingTarget
	}
	hit := g.RNG.Chance(chance)
	g.Show(sim.Cue{Kind: arenas.Shot, By: arenas.ThePlayer, From: p.At, To: m.At, Missed: !hit})
	if !hit {
		return
	}
	if g.Now < m.wardUntil {
		damage *= m.ward
	}
	damage = min(damage, m.health)
	m.health, p.lastProgress = m.health-damage, g.Now
	m.Record(eventWounded, damage, arenas.ThePlayer)
	if m.health > 0 {
		return
	}
	m.Record(eventDeath, 1, arenas.ThePlayer)
	m.Defeat("dead", 0)
	g.progress.CountDeath(m.room)
	if g.RNG.Chance(bonus.Drop) {
		g.dropLoot(m.At)
	}
}
