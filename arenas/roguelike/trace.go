package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

var (
	powerUpNames = [powerUps]string{heart: "heart", crystal: "crystal", feather: "feather"}
	specialNames = [len(classes)]string{rat: "frenzy", goblin: "steal", archer: "volley", ogre: "stomp", shaman: "ward", ghost: "blink", bomber: "bomb"}
)

func (g *game) fillFrame(f *arenas.Frame) {
	if g.IsFrameBrief() {
		sim.FillBriefFrame(&g.World, f, g.player.At, g.active)
		return
	}
	p := &g.player
	wizard := dungeon.HeroBody(&g.World, &p.Hero, g.active, p.health/p.rules.Health)
	wizard.State = sim.If(p.Stunned(g.Now), "stunned")
	f.Bodies = append(f.Bodies, wizard)
	for _, m := range g.active {
		body := m.Body(m.tactics.Sight)
		body.Wounds = 1 - m.health/m.fullHealth
		body.State = sim.State(sim.If(g.Now < m.frenzyUntil, "in a frenzy"), sim.If(g.Now < m.wardUntil, "warded"), sim.If(m.strength > 1, "powered up"))
		f.Bodies = append(f.Bodies, body)
	}
	f.Props = append(g.progress.AppendEncounters(f.Props), g.progress.GateProp())
	f.Props = append(f.Props, arenas.Prop{Name: treasureMarker, At: g.Point(g.layout.treasure), Goal: g.progress.Half == 1 && g.progress.Cleared()})
	for _, item := range g.loot {
		f.Props = append(f.Props, arenas.Prop{Name: powerUpNames[item.kind], At: g.Point(item.at)})
	}
}
