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
	// The nearest loot is cached until the player or the loot moves.
	nearestLoot, lookedFrom grid.Cell
}

func newPlayer(r *rules, who arenas.Player, at grid.Cell) player {
	p := &r.Player
	return player{
		Hero:  dungeon.NewHero(at, p.Sight, sim.Targeting{Memory: p.Memory, Loyalty: p.Loyalty}),
		rules: p, style: r.Styles.at(who.Style), health: p.Health, fetching: grid.Nowhere, lookedFrom: grid.Nowhere,
		aim: p.Aim.At(who.Skill), dodge: p.Dodge.At(who.Skill), reaction: p.Reaction.At(who.Skill),
	}
}

// movePlayer gives the player its turn: it looks, chooses, fires and moves.
func (g *game) movePlayer() (err error) {
	p := &g.player
	target, inSight := sim.ChooseTarget(&g.World, &p.Targeting, p.View(), g.active, func(*monster) float64 { return 0 })
	p.Target = nil
	if p.Stunned(g.Now) {
		return nil
	}
	loot := g.nearestLoot()
	action := sim.Script
	if g.Episode.PlayerMind != nil {
		if action, err = g.askPlayer(target, inSight, loot); err != nil {
			return err
		}
	}
	if g.Person != nil {
		g.obey(g.Person.Input())
		return nil
	}
	if action == playerFocusWeakest {
		target, inSight = sim.ChooseTarget(&g.World, &p.Targeting, p.View(), g.active, g.weakestBias)
		action = sim.Script
	}
	if inSight {
		g.engage(target)
		g.castBolt(target)
	}
	if action == sim.Script {
		action = g.scriptedAction(target, inSight, loot)
	}
	switch {
	case action == playerHold:
	case action == playerRetreat:
		g.backpedal(g.AwayFrom(p.At, sim.NearestKnown(&g.World, p.At, g.active)))
	case inSight:
		g.manoeuvre(action, target, loot)
	case action == playerFetchLoot:
		g.walkTo(p.keepFetching(loot))
	case target != nil:
		g.walkTo(target.LastKnownAt)
	default:
		g.explore()
	}
	return nil
}

func (g *game) weakestBias(m *monster) float64 {
	return (m.health/m.fullHealth - 1) * g.player.rules.Sight
}

// keepFetching returns the loot that the player set out for, or else the nearest. It keeps to
// one, as the nearest by sight may not be the nearest by foot.
func (p *player) keepFetching(nearest grid.Cell) grid.Cell {
	if p.fetching == grid.Nowhere || p.fetching == p.At {
		p.fetching = nearest
	}
	return p.fetching
}

// explore follows up what the player last saw, and then goes on to the next encounter or the treasure.
func (g *game) explore() {
	p := &g.player
	goal := sim.NextToPursue(&g.World, &p.Targeting, p.At, g.active)
	if goal == grid.Nowhere {
		goal = g.progress.Goal(p.View())
	}
	if goal == grid.Nowhere {
		goal = g.layout.treasure
	}
	g.walkTo(goal)
}

func (g *game) walkTo(goal grid.Cell) {
	p := &g.player
	g.WalkPlayer(p.Toward(g.Nav, goal), goal, p.rules.Speed*sim.TickSeconds)
}

func (g *game) backpedal(d grid.Direction) {
	p := &g.player
	g.WalkPlayer(d, grid.Nowhere, p.rules.Speed*p.rules.Backpedal*sim.TickSeconds)
}

// startsAFight reports whether a target in sight now would begin a fight, and not continue one.
func (g *game) startsAFight() bool {
	p := &g.player
	return g.Now-p.Targeting.LastSight > p.rules.Patience+1
}

func (g *game) engage(target *monster) {
	p := &g.player
	if g.startsAFight() {
		p.lastProgress = g.Now
	}
	p.Target, p.fetching = &target.NPC, grid.Nowhere
	if p.Targeting.Engage(p.Target) {
		p.wand.Delay(g.Now, p.reaction)
	}
}

// manoeuvre carries out an action while the target is in sight.
func (g *game) manoeuvre(action int, target *monster, loot grid.Cell) {
	p := &g.player
	switch action {
	case playerFetchLoot:
		g.walkTo(loot)
	case playerAdvance:
		if !g.Within(p.At, target.At, armsLength) {
			g.walkTo(target.At)
		}
	case playerBackAway:
		g.backpedal(g.AwayInSight(p.At, target.At))
	case playerSidestep:
		g.backpedal(g.across(target.At))
	}
}

// across returns a step at a right angle to a target that keeps it in sight, or Directions.
func (g *game) across(target grid.Cell) grid.Direction {
	const quarterTurn = int(grid.Directions) / 4
	p := &g.player
	toward := g.Board.Offset(p.At, target).Direction(0)
	for _, d := range [...]grid.Direction{toward.Turned(quarterTurn), toward.Turned(3 * quarterTurn)} {
		if cell := g.Board.Neighbour(p.At, d); cell != grid.Nowhere && g.IsFree(cell) && g.Board.Sees(target, cell) {
			return d
		}
	}
	return grid.Directions
}

// waveWand starts the wait for the next bolt, and makes the noise of this one.
func (g *game) waveWand() {
	p := &g.player
	p.wand.Start(g.Now, p.rules.Wand.Interval/(1+float64(g.rules.Loot.Haste*float64(p.held[feather]))))
	sim.Sound(&g.World, p.At, g.active, p.rules.Wand.Noise, g.rules.Tactics.Muffled)
}

func (g *game) castBolt(m *monster) {
	p := &g.player
	w, bonus := &p.rules.Wand, &g.rules.Loot
	if !p.wand.Ready(g.Now) || !g.Within(p.At, m.At, w.Range) {
		return
	}
	g.waveWand()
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
