package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

var weaponNames = [weaponKinds]string{"knife", "pistol", "shotgun", "smg", "rifle"}

func (g *game) fillFrame(f *arenas.Frame) {
	if g.IsFrameBrief() {
		sim.FillBriefFrame(&g.World, f, g.player.At, g.active)
		return
	}
	p := &g.player
	f.Bodies = append(f.Bodies, sim.PlayerBody(&g.World, p.view(), g.active, p.health/p.rules.Health))
	if g.Person != nil {
		f.Bodies[0].State = sim.If(g.isReloading(), "reloading")
	}
	for _, s := range g.active {
		body, inHand := s.Body(s.rules.Sight), s.gun
		if s.rounds == 0 {
			inHand = knife
		}
		body.Wounds, body.State = 1-s.health/s.rules.Health, sim.State(weaponNames[inHand], sim.If(s.crouched, "crouched"))
		f.Bodies = append(f.Bodies, body)
	}
	f.Props = append(f.Props, arenas.Prop{Name: "goal", At: g.Point(g.zone.Centre), Goal: true})
	for _, at := range g.layout.ammo {
		f.Props = append(f.Props, arenas.Prop{Name: "ammo", At: g.Point(at)})
	}
	for _, item := range g.loot {
		f.Props = append(f.Props, arenas.Prop{Name: weaponNames[item.kind], At: g.Point(item.at)})
	}
}
