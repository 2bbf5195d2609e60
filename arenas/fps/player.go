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
	heard        *soldier  // whose lead it is following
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
	p.rounds, p.target, p.heard = p.rules.Rifle.Magazine, nil, nil
}

// inView reports whether the player is looking toward a cell.
func (g *game) inView(cell grid.Cell) bool {
	p := &g.player
	offset := g.board.Offset(p.At, cell)
	// The cosine is compared as a signed square, which needs no root.
	dot, edge := p.facing.Dot(offset), p.rules.View
	return float64(dot*max(dot, -dot)) >= edge*max(edge, -edge)*float64(p.facing.Dot(p.facing)*offset.Dot(offset))
}

// soldierNoise gives the player a lead, if the player hears it.
func (g *game) soldierNoise(s *soldier, reach float64) {
	if g.board.Hears(s.At, g.player.At, reach, g.rules.Noise.Muffled) {
		s.Reach(g.now)
		s.lead = s.At
	}
}

func (g *game) movePlayer() {
	p := &g.player
	p.moving = false
	switch target, inSight := g.look(); {
	case inSight:
		g.engage(target)
		g.manoeuvre()
		p.facing = g.board.Offset(p.At, target.At)
		g.playerFires()
	case target != nil:
		p.cover = grid.Nowhere
		g.playerSteps(p.Toward(g.nav, target.lead))
		p.facing = g.board.Offset(p.At, target.lead)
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
		seen := float64(g.board.SquaredDistance(p.At, s.At)) <= p.rules.Sight*p.rules.Sight && g.board.Sees(p.At, s.At) && g.inView(s.At)
		if seen {
			s.Reach(g.now)
			s.lead = s.At
		} else if s != p.target || !g.remembersTarget() || s.lead == grid.Nowhere || s.lead == p.At {
			continue
		}
		distance := g.board.Distance(p.At, s.lead)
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

func (g *game) remembersTarget() bool { return g.now-g.player.lastSight <= g.player.rules.Memory+1 }

func (g *game) engage(target *soldier) {
	p := &g.player
	if g.now-p.lastSight > p.style.Patience+1 || p.target == nil {
		p.lastProgress = g.now
	}
	if target != p.target || !g.remembersTarget() {
		p.target, p.cover = target, grid.Nowhere
		p.trigger.Delay(g.now, p.reaction)
		if g.luck.Chance(p.coverChance) {
			p.cover = g.playerCover()
		}
	}
	p.lastSight, p.heard = g.now, target
}

// playerCover finds the nearest cover that still has a shot at the target.
func (g *game) playerCover() grid.Cell {
	p := &g.player
	for cell := range g.nav.Around(p.At, p.rules.CoverReach) {
		if g.board.Covered(cell, p.target.At) && g.board.Sees(p.target.At, cell) {
			return cell
		}
	}
	return grid.Nowhere
}

func (g *game) manoeuvre() {
	const besideTarget = 1.5
	p, at := &g.player, g.player.target.At
	distance := g.board.Distance(p.At, at)
	switch impatient := g.now-p.lastProgress > p.style.Patience; {
	case distance > p.rules.Rifle.Range, impatient && distance > besideTarget:
		p.cover = grid.Nowhere
		g.playerSteps(p.Toward(g.nav, at))
	case impatient:
	case p.cover != grid.Nowhere && g.board.Covered(p.cover, at):
		g.playerSteps(p.Toward(g.nav, p.cover))
	case distance > p.style.Far:
		g.playerSteps(p.Toward(g.nav, at))
	case distance < p.style.Near:
		g.playerSteps(g.board.Away(p.At, at, func(cell grid.Cell) bool { return g.board.Sees(at, cell) }))
	}
}

// explore follows leads first, then goes to the goal, then hunts whoever is left.
func (g *game) explore() {
	p := &g.player
	goal := g.zone.Centre
	lead := g.followLead()
	switch {
	case lead != grid.Nowhere:
		goal = lead
	case p.reachedGoal:
		if goal = g.zone.Hunt(&g.sweep, g.board, p.At, p.rules.Sight); goal == grid.Nowhere {
			p.facing = grid.Point{X: -p.facing.Y, Y: p.facing.X} // all is in sight, so turn and look
			return
		}
	}
	d := p.Toward(g.nav, goal)
	g.playerSteps(d)
	if p.reachedGoal && lead == grid.Nowhere {
		// A hunter looks all round, as the sweep assumes.
		d = grid.Direction(g.now % 4 * 2)
	}
	if lead != grid.Nowhere && lead != p.At && g.board.Sees(p.At, lead) {
		p.facing = g.board.Offset(p.At, lead)
	} else if d != grid.Directions {
		p.facing = d.Offset()
	}
}

// followLead returns the lead being followed, or else the nearest, and forgets
// those that have been walked to.
func (g *game) followLead() grid.Cell {
	p := &g.player
	var nearest *soldier
	for _, s := range g.active {
		if s.lead == p.At {
			s.lead = grid.Nowhere
		}
		if s.lead != grid.Nowhere && (nearest == nil || g.board.SquaredDistance(p.At, s.lead) < g.board.SquaredDistance(p.At, nearest.lead)) {
			nearest = s
		}
	}
	switch {
	case nearest == nil:
		return grid.Nowhere
	case p.heard == nil || p.heard.fallen || p.heard.lead == grid.Nowhere || g.board.Sees(p.At, nearest.lead):
		p.heard = nearest
	}
	return p.heard.lead
}

func (g *game) playerSteps(d grid.Direction) {
	p := &g.player
	p.moving = d != grid.Directions
	if p.Walk(g.board, d, p.rules.Speed*sim.TickSeconds) {
		g.playerNoise(g.rules.Noise.Footsteps)
	}
}
