package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A player knows what a person at the screen would: the level, the goal, how
// many enemies are left, and those that are in view or make a noise.
type player struct {
	grid.Walker
	rules *playerRules
	style *style
	// These three follow from the skill.
	aim, reaction, coverChance float64

	health      float64
	rounds      int
	trigger     sim.Cooldown
	facing      grid.Point
	turning     sim.Cooldown
	moving      bool
	reachedGoal bool

	target       *soldier
	lastProgress sim.Ticks // its last hit, or the start of the fight
	cover        grid.Cell // where it means to fight from, or Nowhere
	targeting    sim.Targeting
}

func newPlayer(r *rules, who arenas.Player, at grid.Cell) player {
	return player{
		Walker: grid.Walker{At: at}, rules: &r.Player, style: r.Styles.at(who.Style),
		aim: r.Player.Aim.At(who.Skill), reaction: r.Player.Reaction.At(who.Skill),
		health: r.Player.Health, rounds: r.Player.Rifle.Magazine, facing: grid.Point{X: 1}, cover: grid.Nowhere,
		targeting:   sim.Targeting{Memory: r.Player.Memory, Loyalty: r.Player.Threat},
		coverChance: r.Player.Cover.At(who.Skill) * r.Styles.at(who.Style).Cover,
	}
}

// rest heals and reloads between missions.
func (p *player) rest() {
	p.health = min(p.rules.Health, p.health+float64(p.rules.Heal*p.rules.Health))
	p.rounds, p.target = p.rules.Rifle.Magazine, nil
	p.targeting.Clear()
}

// inView reports whether the player is looking toward a cell.
func (g *game) inView(cell grid.Cell) bool {
	p := &g.player
	return p.facing.Faces(g.Board.Offset(p.At, cell), p.rules.View)
}

// soldierNoise tells the player where the soldier is, if the player hears it.
func (g *game) soldierNoise(s *soldier, reach float64) {
	if g.Board.Hears(s.At, g.player.At, reach, g.rules.Noise.Muffled) {
		s.MarkNoticed()
		g.ShowSound(arenas.Noise, s.Actor, s.At, reach, "")
	}
}

func (g *game) movePlayer() {
	p := &g.player
	p.moving = false
	// Those in cover are left for last.
	bias := func(s *soldier) float64 { return sim.Flag(s.crouched) * p.rules.Threat }
	target, inSight := sim.ChooseTarget(&g.World, &p.targeting, p.view(), g.active, bias)
	switch {
	case inSight:
		g.engage(target)
		g.manoeuvre()
		p.facing = g.Board.Offset(p.At, target.At)
		g.playerFires()
	case target != nil:
		p.cover = grid.Nowhere
		g.playerSteps(p.Toward(g.Nav, target.LastKnownAt))
		p.facing = g.Board.Offset(p.At, target.LastKnownAt)
	default:
		g.explore()
	}
	p.reachedGoal = p.reachedGoal || p.At == g.zone.Centre
}

func (g *game) engage(target *soldier) {
	p := &g.player
	if g.Now-p.targeting.LastSight > p.style.Patience+1 || p.target == nil {
		p.lastProgress = g.Now
	}
	if p.targeting.Engage(&target.NPC) {
		p.target, p.cover = target, grid.Nowhere
		p.trigger.Delay(g.Now, p.reaction)
		if g.RNG.Chance(p.coverChance) {
			p.cover = g.playerCover()
		}
	}
}

// playerCover finds the nearest cover that still has a shot at the target.
func (g *game) playerCover() grid.Cell {
	p := &g.player
	for cell := range g.Nav.Around(p.At, p.rules.CoverReach) {
		if g.Board.Covered(cell, p.target.At) && g.Board.Sees(p.target.At, cell) {
			return cell
		}
	}
	return grid.Nowhere
}

// manoeuvre keeps the player at its style's distance or in its cover. After too long without a
// hit, the player closes in.
func (g *game) manoeuvre() {
	const besideTarget = 1.5
	p, at := &g.player, g.player.target.At
	distance := g.Board.Distance(p.At, at)
	switch impatient := g.Now-p.lastProgress > p.style.Patience; {
	case distance > p.rules.Rifle.Range, impatient && distance > besideTarget:
		p.cover = grid.Nowhere
		g.playerSteps(p.Toward(g.Nav, at))
	case impatient:
	case p.cover != grid.Nowhere && g.Board.Covered(p.cover, at):
		g.playerSteps(p.Toward(g.Nav, p.cover))
	case distance > p.style.Far:
		g.playerSteps(p.Toward(g.Nav, at))
	case distance < p.style.Near:
		g.playerSteps(g.Board.Away(p.At, at, func(cell grid.Cell) bool { return g.Board.Sees(at, cell) }))
	}
}

// explore goes to where a soldier was last noticed, or else to the goal, and from there hunts
// whoever is left.
func (g *game) explore() {
	p := &g.player
	goal := sim.NextToPursue(&g.World, &p.targeting, p.At, g.active)
	if goal == grid.Nowhere && p.reachedGoal {
		goal = g.zone.Hunt(&g.sweep, g.Board, p.view())
	}
	if goal == grid.Nowhere {
		goal = g.zone.Centre
	}
	d := p.Toward(g.Nav, goal)
	g.playerSteps(d)
	if goal != p.At && g.Board.Sees(p.At, goal) {
		p.turnTo(g.Board.Offset(p.At, goal), g.Now)
	} else if d != grid.Directions {
		p.turnTo(d.Offset(), g.Now)
	}
}

// turnTo limits how often a player with no target swings round.
func (p *player) turnTo(facing grid.Point, now sim.Ticks) {
	if p.facing.Faces(facing, p.rules.View) {
		p.facing = facing
	} else if p.turning.Ready(now) {
		p.facing = facing
		p.turning.Start(now, p.reaction)
	}
}

func (p *player) view() grid.View {
	return grid.View{From: p.At, Facing: p.facing, Edge: p.rules.View, Reach: p.rules.Sight}
}

func (g *game) playerSteps(d grid.Direction) {
	p := &g.player
	p.moving = d != grid.Directions
	if p.Walk(g.Board, d, p.rules.Speed*sim.TickSeconds) {
		g.playerNoise(g.rules.Noise.Footsteps)
	}
}
