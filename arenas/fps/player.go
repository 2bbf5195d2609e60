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

// movePlayer gives the player its turn: it looks, chooses, moves and fires.
func (g *game) movePlayer() (err error) {
	p := &g.player
	p.moving = false
	target, inSight := sim.ChooseTarget(&g.World, &p.targeting, p.view(), g.active, g.targetBias)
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
	if action == playerFocusWeakest {
		target, inSight = sim.ChooseTarget(&g.World, &p.targeting, p.view(), g.active, g.weakestBias)
		action = sim.Script
	}
	isNew := inSight && g.engage(target)
	if action == sim.Script {
		action = g.scriptedAction(inSight, isNew)
	}
	if inSight {
		g.manoeuvre(action)
		p.facing = g.Board.Offset(p.At, target.At)
		g.playerFires()
	} else {
		g.moveUnsighted(action, target)
	}
	p.reachedGoal = p.reachedGoal || p.At == g.zone.Centre
	return nil
}

// targetBias leaves those in cover for last.
func (g *game) targetBias(s *soldier) float64 { return sim.Flag(s.crouched) * g.player.rules.Threat }

func (g *game) weakestBias(s *soldier) float64 {
	return (s.health/s.rules.Health - 1) * g.player.rules.Sight
}

// startsAFight reports whether a target in sight now would begin a fight, and not continue one.
func (g *game) startsAFight() bool {
	p := &g.player
	return g.Now-p.targeting.LastSight > p.style.Patience+1 || p.target == nil
}

// engage aims at a soldier in sight, and reports whether it is a new target.
func (g *game) engage(target *soldier) (isNew bool) {
	p := &g.player
	if g.startsAFight() {
		p.lastProgress = g.Now
	}
	isNew = p.targeting.Engage(&target.NPC)
	if isNew {
		p.target, p.cover = target, grid.Nowhere
		p.trigger.Delay(g.Now, p.reaction)
	}
	return isNew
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

// besideTarget is as near as the player goes.
const besideTarget = 1.5

// manoeuvre carries out an action while the target is in sight.
func (g *game) manoeuvre(action int) {
	p, at := &g.player, g.player.target.At
	switch action {
	case playerAdvance:
		if !g.Within(p.At, at, besideTarget) {
			g.stepToward(at)
		}
	case playerTakeCover:
		if !g.hasCover() {
			p.cover = g.playerCover()
		}
		if p.cover != grid.Nowhere {
			g.stepToward(p.cover)
		}
	case playerBackAway:
		g.playerSteps(g.AwayInSight(p.At, at), grid.Nowhere)
	case playerRetreat:
		g.playerSteps(g.AwayFrom(p.At, sim.NearestKnown(&g.World, p.At, g.active)), grid.Nowhere)
	case playerRush:
		g.stepToward(g.zone.Centre)
	}
}

// hasCover reports whether the cover that the player chose still shields it from the target.
func (g *game) hasCover() bool {
	p := &g.player
	return p.cover != grid.Nowhere && g.Board.Covered(p.cover, p.target.At)
}

// moveUnsighted carries out an action while no target is in sight. The target, if any, has just gone out of it.
func (g *game) moveUnsighted(action int, target *soldier) {
	p := &g.player
	switch {
	case action == playerHold, action == playerRetreat:
		threat := sim.NearestKnown(&g.World, p.At, g.active)
		if action == playerRetreat {
			g.playerSteps(g.AwayFrom(p.At, threat), grid.Nowhere)
		}
		if threat != grid.Nowhere && threat != p.At {
			p.turnTo(g.Board.Offset(p.At, threat), g.Now)
		}
	case action == playerRush:
		g.walkTo(g.zone.Centre)
	case target != nil:
		p.cover = grid.Nowhere
		g.stepToward(target.LastKnownAt)
		p.facing = g.Board.Offset(p.At, target.LastKnownAt)
	default:
		g.explore()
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
	g.walkTo(goal)
}

// walkTo steps toward a goal. The player looks at it or, if it is out of sight, ahead.
func (g *game) walkTo(goal grid.Cell) {
	p := &g.player
	d := p.Toward(g.Nav, goal)
	g.playerSteps(d, goal)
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

// stepToward takes the shortest way.
func (g *game) stepToward(goal grid.Cell) { g.playerSteps(g.player.Toward(g.Nav, goal), goal) }

func (g *game) playerSteps(d grid.Direction, goal grid.Cell) {
	p := &g.player
	p.moving = d != grid.Directions
	if g.WalkPlayer(d, goal, p.rules.Speed*sim.TickSeconds) {
		g.playerNoise(g.rules.Noise.Footsteps)
	}
}
