package eval

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
)

// glanceSeconds is the time between two looks at the bodies. Over less, a step on a grid says little of direction.
const glanceSeconds = 0.5

// A movementTracker follows the bodies in an episode's frames.
type movementTracker struct {
	time  float64 // of the latest look
	paths []path  // by slot
}

// A path adds up one NPC's steps between looks. It is engaged while it knows of the player.
type path struct {
	at      arenas.Point
	wasSeen bool

	steps, still, speed                      float64
	engaged, engagedStill, distance, nearest float64
	approaching, withdrawing, sideways       float64 // speeds, while engaged
}

func (m *movementTracker) reset(slots int) {
	m.time = math.Inf(-1)
	m.paths = append(m.paths[:0], make([]path, slots)...)
}

// look takes a frame. An outside game does not say who is alert, so there all count as engaged.
func (m *movementTracker) look(frame *arenas.Frame, areAllEngaged bool) {
	const slack = 1e-6
	seconds := frame.Time - m.time
	if seconds < glanceSeconds-slack {
		return
	}
	m.time = frame.Time
	var player *arenas.Point
	for i := range frame.Bodies {
		if frame.Bodies[i].Actor == arenas.ThePlayer {
			player = &frame.Bodies[i].At
		}
	}
	for i := range frame.Bodies {
		body := &frame.Bodies[i]
		slot, isNPC := body.Actor.Place()
		if !isNPC || slot >= len(m.paths) {
			continue
		}
		p := &m.paths[slot]
		if p.wasSeen && !body.Down {
			p.addStep(body.At, seconds)
			if player != nil && (body.Alert || areAllEngaged) {
				p.addEngagedStep(body.At, *player, seconds)
			}
		}
		p.at, p.wasSeen = body.At, !body.Down
	}
}

func lengthOf(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// stillSpeed is in cells a second.
const stillSpeed = 0.2

func (p *path) addStep(to arenas.Point, seconds float64) {
	speed := lengthOf(to.X-p.at.X, to.Y-p.at.Y) / seconds
	p.steps++
	p.speed += speed
	if speed < stillSpeed {
		p.still++
	}
}

// addEngagedStep splits a step into its parts along and across the line to the player.
func (p *path) addEngagedStep(to, player arenas.Point, seconds float64) {
	stepX, stepY := (to.X-p.at.X)/seconds, (to.Y-p.at.Y)/seconds
	lineX, lineY := player.X-p.at.X, player.Y-p.at.Y
	distance := max(lengthOf(lineX, lineY), 1e-9)
	if p.engaged == 0 || distance < p.nearest {
		p.nearest = distance
	}
	p.engaged++
	p.distance += distance
	along := (float64(stepX*lineX) + float64(stepY*lineY)) / distance
	p.approaching += max(along, 0)
	p.withdrawing += max(-along, 0)
	p.sideways += math.Abs(float64(stepX*lineY)-float64(stepY*lineX)) / distance
	if lengthOf(stepX, stepY) < stillSpeed {
		p.engagedStill++
	}
}

func (p *path) appendFeatures(to []float64) []float64 {
	steps, engaged := max(p.steps, 1), max(p.engaged, 1)
	return append(to,
		p.speed/steps, p.still/steps, p.engaged/steps, p.engagedStill/engaged, p.distance/engaged, p.nearest,
		p.approaching/engaged, p.withdrawing/engaged, p.sideways/engaged)
}

// watchMovement makes the worker's episode show its bodies, if the game is willing and no observer has its frames.
func (w *worker) watchMovement() {
	outside := w.experiment.Outside
	w.movement.reset(len(w.minds))
	if w.episode.Trace == nil && (outside == nil || outside.Spec.Pictures) {
		w.episode.Trace = func(frame *arenas.Frame) { w.movement.look(frame, outside != nil) }
		w.episode.TraceInterval = glanceSeconds
	}
}

func (w *worker) noteMovement() {
	for slot := range w.result.NPCs {
		npc := &w.result.NPCs[slot]
		npc.Movement = w.movement.paths[slot].appendFeatures(npc.Movement)
	}
}
