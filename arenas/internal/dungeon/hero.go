package dungeon

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A Hero is what the players of both dungeons have in common. It sees all round.
type Hero struct {
	grid.Walker
	Sight        float64
	Targeting    sim.Targeting
	Target       *sim.NPC // in sight
	StunnedUntil sim.Ticks
	Aim          grid.Point // of a person
}

// NewHero returns a hero at its start.
func NewHero(at grid.Cell, sight float64, targeting sim.Targeting) Hero {
	return Hero{Walker: grid.Walker{At: at}, Sight: sight, Targeting: targeting, Aim: grid.Point{X: 1}}
}

// View returns what the hero can see.
func (h *Hero) View() grid.View {
	return grid.View{From: h.At, Facing: h.Aim, Edge: -1, Reach: h.Sight}
}

// Stunned reports whether the hero loses this tick.
func (h *Hero) Stunned(now sim.Ticks) bool { return now > 0 && now <= h.StunnedUntil }

// Stun stuns the hero until a tick. Stuns overlap; they do not add up.
func (h *Hero) Stun(until sim.Ticks) { h.StunnedUntil = max(h.StunnedUntil, until) }

// HeroBody returns the hero as a frame shows it. A person faces its aim, and a script its target or else its last step.
func HeroBody[T sim.Character](w *sim.World, h *Hero, active []T, health float64) arenas.Body {
	view := h.View()
	if h.Target != nil {
		view.Facing = w.Board.Offset(h.At, h.Target.At)
	} else if w.Person == nil {
		view.Facing = h.Heading.Offset()
	}
	return sim.PlayerBody(w, view, active, health)
}
