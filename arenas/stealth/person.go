package stealth

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	buttonCrowbar = iota
	buttonRun
	buttonTorch
)

func controls() *arenas.Controls {
	return &arenas.Controls{
		Goal: "Stand on each goal until its lock opens: the keys, the treasure, then the exit. " +
			"Keep to the dark and behind the guards, who catch you if they reach you.",
		Buttons: []arenas.Button{
			buttonCrowbar: {Key: "Space", About: "stun a guard from behind"},
			buttonRun:     {Key: "ShiftLeft", About: "run, which is heard"},
			buttonTorch:   {Key: "KeyE", About: "light the torch, which is seen"},
		},
		Gauges: []string{"goals_left", "light"},
	}
}

// obey gives a person its turn. Unlike the script, it may leave a lock half open.
func (g *game) obey(in arenas.Input) {
	p := &g.player
	p.aim = sim.Aim(in, p.aim)
	if in.Holds(buttonCrowbar) {
		g.swingCrowbar()
	}
	if in.Holds(buttonCrowbar) && p.swing.Ready(g.Now) {
		p.swing.Start(g.Now, p.rules.Swing)
		g.ShowMiss(grid.View{From: p.At, Facing: p.aim}, g.rules.Detection.Contact)
	}
	p.torch = in.Holds(buttonTorch)
	p.running = in.Holds(buttonRun) && (in.MoveX != 0 || in.MoveY != 0)
	if g.Steer(&p.Walker, in, p.speed()*sim.TickSeconds, sim.Anywhere) {
		g.afterStep()
	}
	if !g.take() {
		p.taking = 0
	}
}
