package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/grid"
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
	moving      bool
	reachedGoal bool

	target       *soldier
	lastSight    sim.Ticks // of the target
	lastProgress sim.Ticks // its last hit, or the start of the fight
	cover        grid.Cell // where it means to fight from, or Nowhere
	trail        sim.Trail
}

func newPlayer(r *rules, who arenas.Player, at grid.Cell) player {
	p := player{
		Walker: grid.Walker{At: at}, rules: &r.Player, style: r.Styles.at(who.Style),
		aim: r.Player.Aim.At(who.Skill), reaction: r.Player.Reaction.At(who.Skill),
		health: r.Player.Health, rounds: r.Player.Rifle.Magazine, facing: grid.Point{X: 1}, cover: grid.Nowhere,
	}
	p.coverChance = r.Player.Cover.At(who.Skill) * p.style.Cover
	return p
}

func (p *player) rest() {
	p.health = min(p.rules.Health, p.health+float64(p.rules.Heal*p.rules.Health))
	p.rounds, p.target, p.trail = p.rules.Rifle.Magazine, nil, sim.Trail{}
}

// inView reports whether the player is looking toward a cell.
func (g *game) inView(cell grid.Cell) bool {
	p := &g.player
	return p.facing.Faces(g.Board.Offset(p.At, cell), p.rules.View)
}

// soldierNoise gives the player a lead, if the player hears it.
func (g *game) soldierNoise(s *soldier, reach float64) {
	if g.Board.Hears(s.At, g.player.At, reach, g.rules.Noise.Muffled) {
		s.Noticed()
	}
}

func (g *game) movePlayer() {
	p := &g.player
	p.moving = false
	switch target, inSight := g.look(); {
	case inSight:
		g.engage(target)
		g.manoeuvre()
		p.facing = g.Board.Offset(p.At, target.At)
		g.playerFires()
	case target != nil:
		p.cover = grid.Nowhere
		g.playerSteps(p.Toward(g.Nav, target.Lead))
		p.facing = g.Board.Offset(p.At, target.Lead)
	default:
		g.explore()
	}
	p.reachedGoal = p.reachedGoal || p.At == g.zone.Centre
}

// look notes every soldier in view, and returns the one to fight: the nearest,
// leaving those in cover for last. The player keeps to the present target, even
// for a moment out of sight, or two foes at the edge of view would have it
// dither between them for ever.
func (g *game) look() (target *soldier, inSight bool) {
	p := &g.player
	nearest := 0.0
	for _, s := range g.active {
		seen := g.InSight(p.At, s.At, p.rules.Sight) && g.inView(s.At)
		if seen {
			s.Noticed()
		} else if s != p.target || !g.remembersTarget() || s.Lead == grid.Nowhere || s.Lead == p.At {
			continue
		}
		distance := g.Board.Distance(p.At, s.Lead)
		if s == p.target {
			distance -= p.rules.Threat
		}
		if seen && s.crouched {
			distance += p.rules.Threat
		}
		if target == nil || distance < nearest {
			target, nearest, inSight = s, distance, seen
		}
	}
	return target, inSight
}

func (g *game) remembersTarget() bool { return g.Now-g.player.lastSight <= g.player.rules.Memory+1 }

func (g *game) engage(target *soldier) {
	p := &g.player
	if g.Now-p.lastSight > p.style.Patience+1 || p.target == nil {
		p.lastProgress = g.Now
	}
	if target != p.target || !g.remembersTarget() {
		p.target, p.cover = target, grid.Nowhere
		p.trigger.Delay(g.Now, p.reaction)
		if g.Luck.Chance(p.coverChance) {
			p.cover = g.playerCover()
		}
	}
	p.lastSight, p.trail.Quarry = g.Now, &target.NPC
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

// explore follows leads first, then goes to the goal, then hunts whoever is left.
func (g *game) explore() {
	p := &g.player
	goal := g.zone.Centre
	lead := sim.Follow(&g.World, &p.trail, p.At, g.active)
	switch {
	case lead != grid.Nowhere:
		goal = lead
	case p.reachedGoal:
		if goal = g.zone.Hunt(&g.sweep, g.Board, p.At, p.rules.Sight); goal == grid.Nowhere {
			p.facing = grid.Point{X: -p.facing.Y, Y: p.facing.X} // all is in sight, so turn and look
			return
		}
	}
	d := p.Toward(g.Nav, goal)
	g.playerSteps(d)
	if p.reachedGoal && lead == grid.Nowhere {
		// A hunter looks all round, as the sweep assumes.
		d = grid.Direction(g.Now % 4 * 2)
	}
	if lead != grid.Nowhere && lead != p.At && g.Board.Sees(p.At, lead) {
		p.facing = g.Board.Offset(p.At, lead)
	} else if d != grid.Directions {
		p.facing = d.Offset()
	}
}

func (g *game) playerSteps(d grid.Direction) {
	p := &g.player
	p.moving = d != grid.Directions
	if p.Walk(g.Board, d, p.rules.Speed*sim.TickSeconds) {
		g.playerNoise(g.rules.Noise.Footsteps)
	}
}
