package sim

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A frameBuilder collects the next frame of a traced episode. Code that fills it must not use
// the RNG or change the game, or a replay would differ from the episode that it shows.
type frameBuilder struct {
	arenas.Frame
	fallen  []arenas.Body
	muffled float64
	isBrief bool
}

// Run calls tick until the episode is over. If the episode is traced, or a person plays it, fillFrame
// adds the bodies and props to each frame. Muffled is how far sound carries round walls, as in [grid.Board.Hears].
func (w *World) Run(tick func() (over bool, err error), fillFrame func(*arenas.Frame), muffled float64) error {
	interval := w.Episode.TraceInterval
	if w.Person != nil {
		interval = 0
	}
	every := max(1, Ticks(interval*TicksPerSecond))
	if w.Episode.Trace != nil || w.Person != nil {
		w.frame = &frameBuilder{muffled: muffled, isBrief: interval > 0}
		defer func() { w.frame = nil }()
		if interval == 0 {
			w.frame.Ground = w.ground()
		}
		w.emitFrame(fillFrame)
	}
	for {
		over, err := tick()
		if w.frame != nil && w.Now%every == 0 {
			w.emitFrame(fillFrame)
		}
		if over || err != nil {
			return err
		}
	}
}

func (w *World) ground() *arenas.Ground {
	ground, level := &arenas.Ground{}, w.Board.Level
	for row := range slices.Chunk(level.Terrain, level.Width) {
		var letters strings.Builder
		for _, terrain := range row {
			letters.WriteRune(terrain.Symbol())
		}
		ground.Rows = append(ground.Rows, letters.String())
	}
	return ground
}

// emitFrame completes the frame, passes it to the trace, and empties it for reuse.
func (w *World) emitFrame(fillFrame func(*arenas.Frame)) {
	f := &w.frame.Frame
	f.Time = w.Now.Seconds()
	fillFrame(f)
	f.Bodies = append(slices.DeleteFunc(f.Bodies, func(b arenas.Body) bool { return w.frame.hasFallen(b.Actor) }), w.frame.fallen...)
	if w.Person != nil {
		w.showPerson(f)
	}
	if w.Episode.Trace != nil {
		w.Episode.Trace(f)
	}
	*f = arenas.Frame{Bodies: f.Bodies[:0], Props: f.Props[:0], Cues: f.Cues[:0]}
}

func (f *frameBuilder) hasFallen(actor arenas.Actor) bool {
	for i := range f.fallen {
		if f.fallen[i].Actor == actor {
			return true
		}
	}
	return false
}

// IsFrameBrief reports whether a frame needs only what [arenas.Episode.TraceInterval] asks for.
func (w *World) IsFrameBrief() bool { return w.frame != nil && w.frame.isBrief }

// FillBriefFrame adds the player, and then the NPCs, to a brief frame.
func FillBriefFrame[T Character](w *World, f *arenas.Frame, player grid.Cell, active []T) {
	f.Bodies = append(f.Bodies, arenas.Body{Actor: arenas.ThePlayer, At: w.Point(player)})
	for _, c := range active {
		n := c.npc()
		f.Bodies = append(f.Bodies, arenas.Body{Actor: n.Actor, At: w.Point(n.At), Alert: n.Alert()})
	}
}

// Point returns the middle of a cell.
func (w *World) Point(cell grid.Cell) arenas.Point { return Vector(w.Board.Point(cell)) }

// Vector converts an offset on the board to a frame's coordinates.
func Vector(p grid.Point) arenas.Point { return arenas.Point{X: float64(p.X), Y: float64(p.Y)} }

// Body returns the NPC as a frame shows it. It sees all round, and faces the player or its
// last step.
func (n *NPC) Body(sight float64) arenas.Body {
	w := n.world
	body := arenas.Body{Actor: n.Actor, At: w.Point(n.At), Facing: Vector(n.Heading.Offset()), Sight: sight, Edge: -1, Alert: n.Alert()}
	if body.Alert {
		body.Suspects = w.Point(n.PlayerAt)
	}
	if n.SeesPlayer {
		body.Sees = []arenas.Actor{arenas.ThePlayer}
		if body.Alert {
			body.Facing = Vector(w.Board.Offset(n.At, n.PlayerAt))
		}
	}
	return body
}

// PlayerBody returns the player as a frame shows it.
func PlayerBody[T Character](w *World, view grid.View, active []T, health float64) arenas.Body {
	body := arenas.Body{
		Actor: arenas.ThePlayer, At: w.Point(view.From), Facing: Vector(view.Facing), Sight: view.Reach, Edge: view.Edge,
		Wounds: max(0, 1-health), Down: health <= 0,
	}
	for _, c := range active {
		if n := c.npc(); view.Shows(w.Board, n.At) {
			body.Sees = append(body.Sees, n.Actor)
		}
	}
	return body
}

// If returns the word if the condition holds, and otherwise "", which [State] leaves out.
func If(holds bool, word string) string {
	if holds {
		return word
	}
	return ""
}

// State joins the words that are not empty.
func State(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ", ")
}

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

// AttackCue returns the kind of cue for an attack with that reach.
func AttackCue(reach float64) arenas.CueKind {
	const armsLength = 2
	if reach <= armsLength {
		return arenas.Blow
	}
	return arenas.Shot
}
