package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

const buttonCast = 0

func controls() *arenas.Controls {
	return &arenas.Controls{
		Goal: "Beat each marked group of monsters, pass the gate, beat those beyond it, and take the treasure. " +
			"Step aside from missiles, and walk over power-ups. Walking away from your aim is slower.",
		Buttons: []arenas.Button{buttonCast: {Key: "Space", About: "cast a bolt"}},
	}
}

// obey gives a person its turn. As the script does, it backs away more slowly than it walks.
func (g *game) obey(in arenas.Input) {
	p := &g.player
	p.Aim = sim.Aim(in, p.Aim)
	speed := p.rules.Speed
	if in.MoveX*p.Aim.X+in.MoveY*p.Aim.Y < 0 {
		speed *= p.rules.Backpedal
	}
	g.Steer(&p.Walker, in, speed*sim.TickSeconds, sim.Anywhere)
	if !in.Holds(buttonCast) || !p.wand.Ready(g.Now) {
		return
	}
	if target, found := sim.AimedAt(&g.World, p.View(), p.rules.Wand.Range, g.active); found {
		g.castBolt(target)
	} else {
		g.waveWand()
		g.ShowMiss(p.View(), p.rules.Wand.Range)
	}
}
