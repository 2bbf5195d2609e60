// Package sim holds what the built-in arenas have in common: a fixed-timestep
// clock, NPCs and their moves, perception by line of sight, rules read from
// struct tags, the reading of levels, and tracing for replays.
//
// Results must be the same on every CPU, so arenas write float64(x*y) wherever
// a product meets a sum. That stops a fused multiply-add (see docs/contributing.md).
package sim

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Far is what a distance or a time reads when it is unknown, and the most that it can read.
const Far = 99

// A World is the part of a game that every arena has: the board, the clock and the random
// numbers of the episode being played.
type World struct {
	Board   *grid.Board
	Nav     *grid.Navigator
	RNG     random.Stream
	Now     Ticks
	Episode *arenas.Episode
	// Person is the episode's player mind, if that is a person.
	Person arenas.Person
	// Senses is filled in for each NPC before it decides.
	Senses []float64

	result       *arenas.Result
	situation    arenas.Situation
	player       playerChoice
	bodies       bodies
	turnBackWait Ticks
	actions      int
	walkers      int
	fallen       int
	anyFell      bool // since Standing last looked
	navigators   map[*grid.Board]*grid.Navigator
	frame        *frameBuilder // nil unless the episode is traced
}

// NewWorld returns a world in which up to that many NPCs are active at once.
func NewWorld(senses, actions, active int) World {
	return World{Senses: make([]float64, senses), actions: actions, walkers: active + 1, navigators: map[*grid.Board]*grid.Navigator{}}
}

// Begin starts an episode.
func (w *World) Begin(episode *arenas.Episode, result *arenas.Result, board *grid.Board) {
	if w.navigators[board] == nil {
		w.navigators[board] = board.NewNavigator(2*w.walkers + 4)
	}
	w.Episode, w.result = episode, result
	w.Board, w.Nav = board, w.navigators[board]
	w.situation = arenas.Situation{Senses: w.Senses}
	w.player.reset()
	w.Person, _ = episode.PlayerMind.(arenas.Person)
	w.fallen = 0
	w.Now, w.RNG = 0, random.New(uint64(episode.Seed))
}

// Reseed starts a new random stream for a numbered part of the episode, so that a seed sets
// that part up the same way however the earlier parts went.
func (w *World) Reseed(part int) { w.RNG = random.New(uint64(w.Episode.Seed), uint64(part)) }

// Tick advances the clock.
func (w *World) Tick() {
	w.Now++
	w.situation.Time = w.Now.Seconds()
}

// Decide asks an NPC's mind, and readies the NPC to carry out its answer.
func (w *World) Decide(n *NPC) error {
	action := n.mind.Decide(&w.situation).Action
	if action < 0 || action >= w.actions {
		return fmt.Errorf("a mind chose action %d, but the arena has %d", action, w.actions)
	}
	if action != n.Action {
		n.Action, n.Since = action, w.Now
		n.SetGoal(grid.Nowhere)
	}
	n.Moving, n.Stepped = false, false
	n.wants = grid.Nowhere
	return nil
}

// SecondsSince returns the time since then, capped at [Far] for use as a sense.
func (w *World) SecondsSince(then Ticks) float64 {
	return min(Far*TicksPerSecond, w.Now-then).Seconds()
}

// Within reports whether two cells are at most reach apart.
func (w *World) Within(from, to grid.Cell, reach float64) bool {
	return float64(w.Board.SquaredDistance(from, to)) <= reach*reach
}

// InSight reports whether a line of sight no longer than reach joins two cells.
// It is quickest when many calls share the first.
func (w *World) InSight(from, to grid.Cell, reach float64) bool {
	return w.Within(from, to, reach) && w.Board.Sees(from, to)
}

// A Character is an arena's own type of NPC, which embeds ours.
type Character interface{ npc() *NPC }

// RemoveFallen removes the fallen from the world's list of active NPCs.
func RemoveFallen[T Character](w *World, active []T) []T {
	if !w.anyFell {
		return active
	}
	w.anyFell = false
	return slices.DeleteFunc(active, func(c T) bool { return c.npc().Fallen })
}

// End finishes the episode, and the lives of those still standing.
func End[T Character](w *World, outcome arenas.Outcome, active []T) (over bool) {
	for _, c := range active {
		if n := c.npc(); !n.Fallen {
			n.endLife()
		}
	}
	w.result.Outcome, w.result.Seconds = outcome, w.Now.Seconds()
	return true
}

// EndFight is [End] with an event for all who were reached and are still standing. The margin
// of a win is the share of its health that the player has left, and of a loss the share of the NPCs still to beat.
func EndFight[T Character](w *World, outcome arenas.Outcome, active []T, survive int, health float64) (over bool) {
	if npcs := len(w.result.Lives); outcome == arenas.PlayerLost {
		w.result.Margin = float64(npcs-w.fallen) / float64(npcs)
	} else if outcome == arenas.PlayerWon {
		w.result.Margin = min(health, 1)
	}
	for _, c := range active {
		if n := c.npc(); !n.Fallen && n.record.Reached {
			n.Did(survive)
		}
	}
	return End(w, outcome, active)
}
