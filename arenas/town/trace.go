package town

import (
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

func (g *game) fillFrame(f *arenas.Frame) {
	if g.IsFrameBrief() {
		for i := range g.villagers {
			f.Bodies = append(f.Bodies, arenas.Body{Actor: g.villagers[i].actor, At: g.Point(g.villagers[i].at)})
		}
		return
	}
	f.Night = g.night
	for i := range g.villagers {
		v := &g.villagers[i]
		body := arenas.Body{
			Actor: v.actor, At: g.Point(v.at), Facing: sim.Vector(v.heading.Offset()), Edge: -1,
			State: sim.State(occupationNames[v.occupation], sim.If(v.isAsleep(), "asleep"), sim.If(v.talking, "talking"), sim.If(v.attacked, "attacked"),
				sim.If(!v.arrived, "on its way"), sim.If(v.hasFood, "carries food"), sim.If(v.companion == nil && g.isDistant(v), "low detail")),
		}
		if other := v.companion; other != nil {
			body.Sees, body.Facing = []arenas.Actor{other.actor}, sim.Vector(g.Board.Offset(v.at, other.at))
		}
		for _, t := range v.ties {
			if t.other != 0 {
				body.Ties = append(body.Ties, arenas.Tie{To: arenas.Actor(t.other), Opinion: float64(t.opinion)})
			}
		}
		f.Bodies = append(f.Bodies, body)
	}
	for _, s := range g.layout.all {
		f.Props = append(f.Props, arenas.Prop{Name: strings.ReplaceAll(s.name, "_", " "), At: g.Point(s.centre), Radius: siteReach})
	}
}
