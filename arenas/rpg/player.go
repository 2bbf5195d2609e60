package rpg

import (
	"slices"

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
	steppedAt      sim.Ticks
	slowedUntil    sim.Ticks
	heldDrink      bool // a person held that button in the last tick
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

// movePlayer gives the player its turn: it looks, chooses and acts.
func (g *game) movePlayer() (err error) {
	p := &g.player
	target, inSight := g.chooseTarget(playerAttack)
	p.Target = nil
	if p.Stunned(g.Now) {
		return nil
	}
	action := sim.Script
	if g.Episode.PlayerMind != nil {
		if action, err = g.askPlayer(target, inSight); err != nil {
			return err
		}
	}
	if g.Person != nil {
		g.obey(g.Person.Input())
		return nil
	}
	if action == sim.Script {
		action = g.scriptedAction()
	}
	switch action {
	case playerAttack:
	case playerDrink:
		g.reachForPotion()
	case playerRetreat:
		g.step(g.AwayFrom(p.At, sim.NearestKnown(&g.World, p.At, g.active)), grid.Nowhere)
		return nil
	default:
		target, inSight = g.chooseTarget(action)
	}
	if inSight {
		g.engage(target)
	}
	if action != playerHold {
		g.goFor(target, inSight)
	}
	if inSight && p.swing.Ready(g.Now) && g.InSight(p.At, target.At, p.rules.Reach) {
		g.swingAt(target)
	}
	g.swingAtBlocker()
	return nil
}

// swingAtBlocker attacks whoever stands in the player's way.
func (g *game) swingAtBlocker() {
	if n := g.Blocker(); n != nil && g.player.swing.Ready(g.Now) {
		g.swingAt(g.active[slices.IndexFunc(g.active, func(c *creature) bool { return &c.NPC == n })])
	}
}

// reachForPotion drinks after a random delay, which the skill sets.
func (g *game) reachForPotion() {
	p := &g.player
	if p.potions > 0 && g.RNG.Chance(p.wits*sim.TickSeconds) {
		g.drink()
	}
}

func (g *game) drink() {
	p := &g.player
	p.potions--
	g.Remark(arenas.ThePlayer, p.At, "potion")
	p.regain(p.rules.Potion)
}

func (g *game) engage(target *creature) {
	p := &g.player
	p.Target = &target.NPC
	if p.Targeting.Engage(p.Target) {
		p.swing.Delay(g.Now, p.reaction)
	}
}

// goFor walks until the target is in reach. With none, the player follows up what it last saw, and then goes on.
func (g *game) goFor(target *creature, inSight bool) {
	p := &g.player
	switch {
	case target == nil:
		goal := sim.NextToPursue(&g.World, &p.Targeting, p.At, g.active)
		if goal == grid.Nowhere {
			goal = g.progress.Goal(p.View())
		}
		g.walkTo(goal)
	case !inSight || !g.Within(p.At, target.At, p.rules.Reach):
		g.walkTo(target.LastKnownAt)
	case p.rules.SidestepTime > 0 && g.Now-p.steppedAt >= p.rules.SidestepTime:
		g.step(g.wayRound(target), grid.Nowhere)
	}
}

// wayRound returns a free step that keeps the target in reach, or Directions. Turning back comes last.
func (g *game) wayRound(target *creature) grid.Direction {
	p := &g.player
	for _, turn := range [...]int{0, 1, -1, 2, -2, 3, -3, 4} {
		d := p.Heading.Turned(turn)
		if cell := g.Board.Neighbour(p.At, d); cell != grid.Nowhere && cell != target.At && g.IsFree(cell) && g.InSight(cell, target.At, p.rules.Reach) {
			return d
		}
	}
	return grid.Directions
}

func (g *game) chooseTarget(action int) (target *creature, inSight bool) {
	p := &g.player
	return sim.ChooseTarget(&g.World, &p.Targeting, p.View(), g.active, func(c *creature) float64 { return g.targetBias(c, action) })
}

// targetBias is added to a creature's distance when the player chooses a target. It uses only
// what the player can see or recall. A taunt and a meeting work on the player whatever its action.
func (g *game) targetBias(c *creature, action int) (cells float64) {
	p := &g.player
	switch {
	case action == playerAttack && g.isCaster(c):
		cells -= p.style.Casters
	case action == playerAttackCaster && g.isCaster(c):
		cells -= p.rules.Sight
	case action == playerAttackWeakest:
		cells -= float64(p.rules.Sight * (1 - c.health/c.fullHealth))
	}
	// A taunt lingers, or two that protect only while the other is attacked would keep the player turning between them.
	if c.Action == actionProtect || g.Now < c.tauntsUntil && p.Targeting.IsOn(&c.NPC) {
		cells -= p.rules.Taunt
	}
	if c.talked || c.helped {
		cells += g.rules.Meeting.Spared
	}
	return cells
}

// isCaster reports whether a creature heals, or attacks from afar.
func (g *game) isCaster(c *creature) bool { return c.Heal > 0 || c.Attack.Range > g.player.rules.Reach }

func (g *game) speedFactor() float64 {
	if g.Now <= g.player.slowedUntil {
		return g.player.rules.Slowed
	}
	return 1
}

func (g *game) walkTo(goal grid.Cell) {
	if goal != grid.Nowhere {
		g.step(g.player.Toward(g.Nav, goal), goal)
	}
}

func (g *game) step(d grid.Direction, goal grid.Cell) {
	p := &g.player
	if g.WalkPlayer(d, goal, p.rules.Speed*g.speedFactor()*sim.TickSeconds) {
		p.steppedAt = g.Now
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
