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
}

// NewHero returns a hero at its start.
func NewHero(at grid.Cell, sight float64, targeting sim.Targeting) Hero {
	return Hero{Walker: grid.Walker{At: at}, Sight: sight, Targeting: targeting}
}

// View returns what the hero can see.
func (h *Hero) View() grid.View { return grid.View{From: h.At, Edge: -1, Reach: h.Sight} }

// Stunned reports whether the hero loses this tick.
func (h *Hero) Stunned(now sim.Ticks) bool { return now > 0 && now <= h.StunnedUntil }

// Stun stuns the hero until a tick. Stuns overlap; they do not add up.
func (h *Hero) Stun(until sim.Ticks) { h.StunnedUntil = max(h.StunnedUntil, until) }

// HeroBody returns the hero as a frame shows it, facing its target or else its last step.
func HeroBody[T sim.Character](w *sim.World, h *Hero, active []T, health float64) arenas.Body {
	view := h.View()
	view.Facing = h.Heading.Offset()
	if h.Target != nil {
		view.Facing = w.Board.Offset(h.At, h.Target.At)
	}
	return sim.PlayerBody(w, view, active, health)
}
