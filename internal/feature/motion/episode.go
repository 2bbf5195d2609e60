package motion

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

type cell struct{ x, y int }

func cellOf(at arenas.Point) cell { return cell{int(math.Round(at.X)), int(math.Round(at.Y))} }

// An episode follows all the bodies through its frames.
type episode struct {
	actions     []arenas.Entry
	lives       []life // by slot
	player      stand
	occupied    map[cell]bool // in the latest frame
	frames      int
	sharedTicks int
	decisions   int
}

func newEpisode(e *config.Experiment) *episode {
	watched := &episode{actions: e.Arena.Spec.Actions, lives: make([]life, len(e.Stage.Roster)), occupied: map[cell]bool{}}
	trees := make([][]dtree.Node, len(e.Classes))
	for i, class := range e.Classes {
		if class.Tree != nil {
			trees[i] = class.Tree.Nodes()
		}
	}
	for slot, class := range e.Stage.Roster {
		watched.lives[slot].choices.nodes = trees[class]
	}
	return watched
}

// observer follows the trees' paths only if causes are wanted, since that takes most of the time.
func (e *episode) observer(wantsCauses bool) eval.Observer {
	observer := eval.Observer{Frame: e.frame, Action: e.action, Notice: e.notice}
	if wantsCauses {
		observer.Decision = e.decision
	}
	return observer
}

func (e *episode) hasFault() bool {
	return slices.ContainsFunc(e.lives, func(l life) bool { return l.jitter.found || l.pacing.found || l.stuck.found })
}

func (e *episode) action(slot int, _ *arenas.Situation, action int) {
	e.decisions++
	e.lives[slot].waits = e.actions[action].Waits
}

func (e *episode) decision(slot int, situation *arenas.Situation, action int, why dtree.Explanation) {
	e.lives[slot].choices.add(situation.Time, e.actions[action].Name, why)
}

func (e *episode) notice(slot int, notice arenas.Notice) {
	if notice.Source == arenas.NPC(slot) {
		e.lives[slot].acted = true
	}
}

// lifeOf returns nil for the player, and for anyone else who is not in the roster.
func (e *episode) lifeOf(actor arenas.Actor) *life {
	slot, isNPC := actor.Place()
	if !isNPC || slot >= len(e.lives) {
		return nil
	}
	return &e.lives[slot]
}

func (e *episode) frame(frame *arenas.Frame) {
	for _, cue := range frame.Cues {
		if life := e.lifeOf(cue.By); life != nil {
			life.acted = true
		}
	}
	clear(e.occupied)
	standing := 0
	for i := range frame.Bodies {
		body := &frame.Bodies[i]
		if body.Down {
			continue
		}
		standing++
		e.occupied[cellOf(body.At)] = true
		if life := e.lifeOf(body.Actor); life != nil {
			life.see(body, e.frames, frame.Time)
		} else if body.Actor == arenas.ThePlayer {
			e.player.see(cellOf(body.At), frame.Time)
		}
	}
	if e.frames > 0 && len(e.occupied) < standing {
		e.sharedTicks++
	}
	e.frames++
}

// A stand finds the longest stay on one cell.
type stand struct {
	at             cell
	seen           bool
	since, longest float64
}

func (s *stand) see(at cell, time float64) {
	if !s.seen || at != s.at {
		s.at, s.since, s.seen = at, time, true
	}
	s.longest = max(s.longest, math.Round((time-s.since)*1000)/1000)
}
