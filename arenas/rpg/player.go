package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A player knows the dungeon's plan and which encounters are beaten, and of
// the NPCs only those in sight or that have just struck it.
type player struct {
	dungeon.Hero
	rules *playerRules
	style *style
	// These follow from the skill.
	accuracy, dodge, reaction, wits float64

	health, damage float64
	potions        int
	swing, cleave  sim.Cooldown
	slowedUntil    sim.Ticks
}

func newPlayer(r *rules, who arenas.Player, at grid.Cell) player {
	p, style := &r.Player, r.Styles.at(who.Style)
	return player{
		Hero:  dungeon.NewHero(at, p.Sight, sim.Targeting{Memory: p.Memory, Loyalty: p.Loyalty}),
		rules: p, style: style,
		accuracy: p.Accuracy.At(who.Skill), dodge: p.Dodge.At(who.Skill) * style.Dodge, reaction: p.Reaction.At(who.Skill), wits: p.Wits.At(who.Skill),
		health: p.Health, damage: p.Damage * style.Damage, potions: p.Potions,
	}
}

func (g *game) movePlayer() {
	p := &g.player
	view := p.View()
	target, inSight := sim.ChooseTarget(&g.World, &p.Targeting, view, g.active, g.targetBias)
	p.Target = nil
	if p.Stunned(g.Now) {
		return
	}
	if p.potions > 0 && p.health < p.style.DrinkAt*p.rules.Health && g.RNG.Chance(p.wits*sim.TickSeconds) {
		p.potions--
		g.Remark(arenas.ThePlayer, p.At, "potion")
		p.regain(p.rules.Potion)
	}
	if target == nil {
		goal := sim.NextToPursue(&g.World, &p.Targeting, p.At, g.active)
		if goal == grid.Nowhere {
			goal = g.progress.Goal(view)
		}
		g.walkTo(goal)
		return
	}
	if inSight {
		p.Target = &target.NPC
		if p.Targeting.Engage(p.Target) {
			p.swing.Delay(g.Now, p.reaction)
		}
	}
	if !inSight || !g.Within(p.At, target.At, p.rules.Reach) {
		g.walkTo(target.LastKnownAt)
	}
	if inSight && p.swing.Ready(g.Now) && g.InSight(p.At, target.At, p.rules.Reach) {
		g.swingAt(target)
	}
}

// targetBias is added to a creature's distance when the player chooses a target. It uses only
// what the player can see or recall.
func (g *game) targetBias(c *creature) (cells float64) {
	p := &g.player
	if c.Heal > 0 || c.Attack.Range > p.rules.Reach {
		cells -= p.style.Casters
	}
	if c.Action == actionProtect {
		cells -= p.rules.Taunt
	}
	if c.talked || c.helped {
		cells += g.rules.Meeting.Spared
	}
	return cells
}

func (g *game) speedFactor() float64 {
	if g.Now <= g.player.slowedUntil {
		return g.player.rules.Slowed
	}
	return 1
}

func (g *game) walkTo(goal grid.Cell) {
	if p := &g.player; goal != grid.Nowhere {
		p.Walk(g.Board, p.Toward(g.Nav, goal), p.rules.Speed*g.speedFactor()*sim.TickSeconds)
	}
}

// swingAt also cleaves all others in reach, if the cleave is ready.
func (g *game) swingAt(target *creature) {
	p := &g.player
	p.swing.Start(g.Now, p.rules.Interval/g.speedFactor())
	sim.Sound(&g.World, p.At, g.active, g.rules.Tactics.Shout, g.rules.Tactics.Muffled)
	mayCleave, cleaved := p.cleave.Ready(g.Now), false
	for _, c := range g.active {
		if c == target || mayCleave && g.InSight(p.At, c.At, p.rules.Reach) {
			cleaved = cleaved || c != target
			g.wound(c)
		}
	}
	if cleaved {
		p.cleave.Start(g.Now, p.rules.Cleave)
	}
}

func (g *game) wound(c *creature) {
	p := &g.player
	hit := g.RNG.Chance(p.accuracy)
	g.Show(sim.Cue{Kind: arenas.Blow, By: arenas.ThePlayer, From: p.At, To: c.At, Missed: !hit})
	if !hit {
		return
	}
	damage := p.damage
	if c.Action == actionGuard {
		damage *= c.tactics.Guard
	}
	damage = min(damage, c.health)
	c.health -= damage
	c.windUp = 0 // a wound interrupts it
	c.hurtUntil = g.Now + c.tactics.Smarting
	c.Record(eventWounded, damage, arenas.ThePlayer)
	if c.health > 0 {
		return
	}
	c.Record(eventDeath, 1, arenas.ThePlayer)
	c.Defeat("dead", 0)
	if cleared := g.progress.CountDeath(c.room); cleared {
		p.damage += float64(p.rules.LevelUp * p.rules.Damage)
		p.regain(p.rules.Rest)
	}
}

// regain restores a share of full health. It never lowers health that gifts have raised above
// full.
func (p *player) regain(share float64) {
	p.health = max(p.health, min(p.rules.Health, p.health+float64(share*p.rules.Health)))
}
