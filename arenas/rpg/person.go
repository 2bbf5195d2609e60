package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	buttonSwing = iota
	buttonDrink
)

func controls() *arenas.Controls {
	return &arenas.Controls{
		Goal: "Beat each marked group of enemies, pass the gate, and beat those beyond it. " +
			"Each half opens with a short meeting, in which nobody can fight.",
		Buttons: []arenas.Button{buttonSwing: {Key: "Space", About: "swing the sword"}, buttonDrink: {Key: "KeyE", About: "drink a potion"}},
		Gauges:  []string{"potions"},
	}
}

// stroll lets a person turn and walk.
func (g *game) stroll(in arenas.Input, allowed func(grid.Cell) bool) {
	p := &g.player
	p.Aim = sim.Aim(in, p.Aim)
	g.Steer(&p.Walker, in, p.rules.Speed*g.speedFactor()*sim.TickSeconds, allowed)
}

// obey gives a person its turn. One press drinks one potion, however long it is held.
func (g *game) obey(in arenas.Input) {
	p := &g.player
	g.stroll(in, sim.Anywhere)
	if in.Holds(buttonDrink) && !p.heldDrink && p.potions > 0 && p.health < p.rules.Health {
		g.drink()
	}
	p.heldDrink = in.Holds(buttonDrink)
	if !in.Holds(buttonSwing) || !p.swing.Ready(g.Now) {
		return
	}
	if target, found := sim.AimedAt(&g.World, p.View(), p.rules.Reach, g.active); found {
		g.swingAt(target)
	} else {
		p.swing.Start(g.Now, p.rules.Interval/g.speedFactor())
		g.ShowMiss(p.View(), p.rules.Reach)
	}
}
