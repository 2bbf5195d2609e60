package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

const buttonFire = 0

func controls() *arenas.Controls {
	return &arenas.Controls{
		Goal: "Beat the soldiers round each goal, and walk up to it. You see only where you aim. " +
			"You shoot best when standing still, and crates shield you.",
		Buttons: []arenas.Button{buttonFire: {Key: "Space", About: "fire"}},
		Gauges:  []string{"magazine", "enemies_left"},
	}
}

// obey gives a person its turn.
func (g *game) obey(in arenas.Input) {
	p := &g.player
	p.facing = sim.Aim(in, p.facing)
	p.moving = in.MoveX != 0 || in.MoveY != 0
	if g.Steer(&p.Walker, in, p.rules.Speed*sim.TickSeconds, sim.Anywhere) {
		g.playerNoise(g.rules.Noise.Footsteps)
	}
	p.reachedGoal = p.reachedGoal || g.Within(p.At, g.zone.Centre, besideTarget)
	if !in.Holds(buttonFire) || !p.trigger.Ready(g.Now) {
		return
	}
	if target, found := sim.AimedAt(&g.World, p.view(), p.rules.Rifle.Range, g.active); found {
		p.target = target
		g.playerFires()
	} else {
		g.pullTrigger()
		g.ShowMiss(p.view(), p.rules.Rifle.Range)
	}
}

// isReloading reports whether the player has just emptied its magazine.
func (g *game) isReloading() bool {
	p := &g.player
	return p.rounds == p.rules.Rifle.Magazine && !p.trigger.Ready(g.Now)
}
