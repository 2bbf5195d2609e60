package sim

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A Cue is an [arenas.Cue] on the board.
type Cue struct {
	Kind     arenas.CueKind
	By       arenas.Actor
	From, To grid.Cell
	Radius   float64
	Flight   Ticks
	Missed   bool
	Text     string
}

// Show adds a cue to the trace, if there is one. It is small enough to be
// inlined, so an untraced episode pays only for the test.
func (w *World) Show(cue Cue) {
	if w.frame != nil {
		w.addCue(cue)
	}
}

func (w *World) addCue(c Cue) {
	w.frame.Cues = append(w.frame.Cues, arenas.Cue{
		Kind: c.Kind, By: c.By, From: w.Point(c.From), To: w.Point(c.To), Radius: c.Radius, Seconds: c.Flight.Seconds(), Missed: c.Missed, Text: c.Text,
	})
}

// ShowSound shows a noise or an alarm that carries that far.
func (w *World) ShowSound(kind arenas.CueKind, by arenas.Actor, at grid.Cell, reach float64, text string) {
	if w.frame != nil {
		w.addCue(Cue{Kind: kind, By: by, From: at, To: at, Radius: reach, Text: text})
	}
}

// Remark shows a few words over someone.
func (w *World) Remark(by arenas.Actor, at grid.Cell, text string) {
	if w.frame != nil {
		w.addCue(Cue{Kind: arenas.Remark, By: by, From: at, To: at, Text: text})
	}
}

// ShowFall leaves an NPC lying where it is for the rest of the trace.
func (w *World) ShowFall(n *NPC, state string, health float64) {
	if w.frame != nil {
		w.frame.fallen = append(w.frame.fallen, arenas.Body{Actor: n.Actor, At: w.Point(n.At), Wounds: 1 - health, State: state, Down: true})
	}
}

// AttackCue returns the kind of cue for an attack with that reach.
func AttackCue(reach float64) arenas.CueKind {
	const armsLength = 2
	if reach <= armsLength {
		return arenas.Blow
	}
	return arenas.Shot
}
