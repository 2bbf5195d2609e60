package motion

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
)

// Times are in game seconds.
const (
	jitterSeconds = 2
	jitterCells   = 3
	// jitterReturns is how many steps must lead back to a cell. One who turns round once makes two.
	jitterReturns = 3
	// jitterPause is the longest stop between two hops. After a longer one, a step looks deliberate.
	jitterPause = 1.5
	// pacingPause is the same for one who paces. It spans the presets' wait before turning back.
	pacingPause  = 4
	stuckSeconds = 10
	slack        = 1e-6 // for sums of tenths
)

// A life follows one NPC.
type life struct {
	choices choices
	waits   bool // its action is one that stays put
	acted   bool // it has caused a cue or an event since the last frame

	// As of the last frame in which it was up.
	nextFrame int
	at        cell
	time      float64
	wounds    float64

	jitter, pacing hops
	// idle is the time that it has had no reason to wait, since it last stepped or acted at idleFrom.
	idle, idleFrom float64
	stuck          stretch
}

// hops finds the first time that an NPC goes back and forth.
type hops struct {
	stretch
	steps []step // the latest, which keep within jitterCells
}

type step struct {
	from, to cell
	time     float64
}

// A stretch is the first time that a life had a fault. It grows while the fault lasts.
type stretch struct {
	found    bool
	tick     int
	from, to float64
}

func (s *stretch) extend(from, to float64, tick int) {
	if !s.found {
		*s = stretch{found: true, tick: tick, from: from}
	} else if from >= s.to {
		return // a later fault
	}
	s.to = to
}

// see takes the NPC's body in a frame in which it is not down.
func (l *life) see(body *arenas.Body, frame int, time float64) {
	at := cellOf(body.At)
	isNew := frame == 0 || frame != l.nextFrame
	stepped := !isNew && at != l.at
	if stepped {
		l.jitter.addStep(step{l.at, at, time}, frame, jitterPause)
		l.pacing.addStep(step{l.at, at, time}, frame, pacingPause)
	}
	switch {
	case isNew || stepped || l.acted || body.Wounds < l.wounds:
		l.idle, l.idleFrom = 0, time
	case body.Alert && !l.waits:
		l.idle += time - l.time
	}
	if l.idle > stuckSeconds+slack {
		l.stuck.extend(l.idleFrom, time, frame)
	}
	l.nextFrame, l.at, l.time, l.wounds = frame+1, at, time, body.Wounds
	l.acted = false
}

// addStep slides a window over the steps, and tests whether those in it go back and forth, with no stop longer than the pause.
func (h *hops) addStep(next step, frame int, pause float64) {
	if len(h.steps) > 0 && next.time-h.steps[len(h.steps)-1].time > pause+slack {
		h.steps = h.steps[:0]
	}
	h.steps = append(h.steps, next)
	cells := append(make([]cell, 0, jitterCells), next.to)
	for i, earlier := range slices.Backward(h.steps) {
		if slices.Contains(cells, earlier.from) {
			continue
		}
		if len(cells) == jitterCells {
			h.steps = h.steps[i+1:]
			break
		}
		cells = append(cells, earlier.from)
	}
	returns := len(h.steps) - (len(cells) - 1)
	if from := h.steps[0].time; returns >= jitterReturns && next.time-from > jitterSeconds+slack {
		h.extend(from, next.time, frame)
	}
}

func (l *life) faults() (faults []Fault) {
	add := func(kind Kind, s stretch) {
		if s.found {
			faults = append(faults, Fault{Kind: kind, Tick: s.tick, Seconds: s.to - s.from, Cause: l.choices.cause(s.from, s.to)})
		}
	}
	add(Jitter, l.jitter.stretch)
	// Slow steps to and fro may also follow a player who moves, so only those of a flip count.
	if p := l.pacing.stretch; p.found && !l.jitter.found && l.choices.cause(p.from, p.to).Flips() {
		add(Pacing, p)
	}
	add(Stuck, l.stuck)
	return faults
}
