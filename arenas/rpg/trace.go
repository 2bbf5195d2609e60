package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/grid"
)

func (g *game) portray(f *arenas.Frame) {
	p := &g.player
	view := grid.View{From: p.At, Facing: p.Heading.Offset(), Edge: -1, Reach: p.rules.Sight}
	if p.target != nil {
		view.Facing = g.Board.Offset(p.At, p.target.At)
	}
	hero := sim.PlayerBody(&g.World, view, g.active, p.health/p.rules.Health)
	hero.State = sim.State(sim.If(g.meeting.open, "in a meeting"),
		sim.If(g.Now > 0 && g.Now <= p.stunnedUntil, "stunned"), sim.If(g.Now > 0 && g.Now <= p.slowedUntil, "slowed"))
	f.Bodies = append(f.Bodies, hero)
	for _, c := range g.active {
		body := c.Body(c.tactics.Sight)
		body.Wounds = 1 - c.health/c.fullHealth
		body.State = sim.State(sim.If(g.meeting.open, "in a meeting"), sim.If(c.windUp > 0, "winding up"))
		f.Bodies = append(f.Bodies, body)
	}
	f.Props = append(f.Props, g.crawl.Props()...)
}
