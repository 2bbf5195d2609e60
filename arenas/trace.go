package arenas

// A Frame is a snapshot of the world, for replays. An arena that can be watched passes one to
// [Episode.Trace] before the first decision, and one after each tick. It fills in as much as
// applies to it.
type Frame struct {
	Time   float64 // game seconds since the episode began
	Ground *Ground // read from the first frame only
	Night  bool
	Bodies []Body // everyone who is present
	Props  []Prop
	Cues   []Cue // what happened since the last frame
}

// A Point is a place or a direction, in cells. The middle of the top left cell
// is the origin, and Y runs down.
type Point struct{ X, Y float64 }

// A Ground is a level, seen from above.
type Ground struct {
	Rows []string // in the terrain letters of docs/reference/levels.md
	// Light, if set, gives for each cell, row by row, the share of an NPC's
	// Sight at which it makes out someone who stands there.
	Light []float64
}

// A Body is the player or an NPC.
type Body struct {
	Actor  Actor
	At     Point
	Facing Point   // of any length; zero if it faces no way
	Wounds float64 // the share of its health that it has lost
	State  string  // a few words, such as "crouched"
	Down   bool    // it cannot act, for now or for good

	Sight float64 // how far it sees
	// Edge is the cosine of the widest angle from Facing at which it sees; -1 is all round.
	Edge float64
	Sees []Actor

	Alert    bool  // it has an idea where the player is,
	Suspects Point // and this is the place

	Ties []Tie
}

// A Tie is what someone thinks of another, which need not be returned.
type Tie struct {
	To      Actor
	Opinion float64 // from 0 to 1; a stranger has 0.5
}

// A Prop is a named thing or place, such as a key or a goal.
type Prop struct {
	Name string
	At   Point
	Goal bool // the player is making for it
	// Radius is how far a place reaches. A thing has none.
	Radius float64
}

// A CueKind says how a cue is shown.
type CueKind string

// The kinds of cue.
const (
	Shot   CueKind = "shot"   // flies to its target
	Blow   CueKind = "blow"   // is struck at close quarters
	Aid    CueKind = "aid"    // is given to its target
	Noise  CueKind = "noise"  // carries as far as its radius
	Alarm  CueKind = "alarm"  // is a call to others within its radius
	Remark CueKind = "remark" // is only its text
)

// A Cue is a brief event for a replay to draw, such as a shot or a noise.
type Cue struct {
	Kind     CueKind
	By       Actor
	From, To Point
	Radius   float64 // round To
	Seconds  float64 // in flight
	Missed   bool
	Text     string
}
