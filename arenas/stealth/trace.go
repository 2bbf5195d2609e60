package stealth

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func (g *game) fillFrame(f *arenas.Frame) {
	if g.IsFrameBrief() {
		sim.FillBriefFrame(&g.World, f, g.player.At, g.guards)
		for i, n := range g.guards {
			f.Bodies[1+i].Down = n.stunned
		}
		return
	}
	if f.Ground != nil {
		f.Ground.Light = g.lightMap()
	}
	p := &g.player
	thief := arenas.Body{
		Actor: arenas.ThePlayer, At: g.Point(p.At), Facing: sim.Vector(p.Heading.Offset()), Sight: p.rules.Sight, Edge: -1, Down: g.caught,
		State: sim.State(sim.If(g.caught, "caught"), sim.If(p.running, "running"), sim.If(p.torch, "torch lit"), sim.If(p.taking > 0, "at a lock")),
	}
	if g.Person != nil {
		thief.Facing = sim.Vector(p.aim)
	}
	for _, n := range g.guards {
		body := n.Body(n.rules.Sight * n.attention())
		body.Facing, body.Edge = sim.Vector(n.facing.Offset()), n.rules.View
		body.State = sim.State(sim.If(g.isStartled(n), "startled"), sim.If(g.Person != nil && g.looksLikeAHunter(n), "hunting"))
		if n.stunned {
			body.State, body.Down = "stunned", true
			body.Sight = 0
		} else if g.InSight(p.At, n.At, p.rules.Sight) && g.isLitEnough(n) {
			thief.Sees = append(thief.Sees, n.Actor)
		}
		f.Bodies = append(f.Bodies, body)
	}
	f.Bodies = append(f.Bodies, thief)
	for i := p.site; i < len(g.layout.sites); i++ {
		f.Props = append(f.Props, arenas.Prop{Name: siteNames[i], At: g.Point(g.layout.sites[i].at), Goal: i == p.site})
	}
}

func (g *game) lightMap() []float64 {
	level := g.Board.Level
	shares := make([]float64, len(level.Terrain))
	for cell, light := range g.layout.light {
		at := g.Board.Point(grid.Cell(cell))
		shares[at.Y*level.Width+at.X] = g.rules.sightOf(1, float64(light))
	}
	return shares
}
