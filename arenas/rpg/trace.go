package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

func (g *game) fillFrame(f *arenas.Frame) {
	if g.IsFrameBrief() {
		sim.FillBriefFrame(&g.World, f, g.player.At, g.active)
		return
	}
	p := &g.player
	hero := dungeon.HeroBody(&g.World, &p.Hero, g.active, p.health/p.rules.Health)
	hero.State = sim.State(sim.If(g.meeting.open, "in a meeting"),
		sim.If(p.Stunned(g.Now), "stunned"), sim.If(g.Now > 0 && g.Now <= p.slowedUntil, "slowed"))
	f.Bodies = append(f.Bodies, hero)
	for _, c := range g.active {
		body := c.Body(c.tactics.Sight)
		body.Wounds = 1 - c.health/c.fullHealth
		body.State = sim.State(sim.If(g.meeting.open, "in a meeting"), sim.If(c.windUp > 0, "winding up"),
			sim.If(g.Person != nil && c.Action == actionGuard, "on guard"))
		f.Bodies = append(f.Bodies, body)
	}
	f.Props = append(g.progress.AppendEncounters(f.Props), g.progress.GateProp())
}
