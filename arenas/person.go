package arenas

// A Person is a mind for the player that works the controls itself, where other minds choose among
// Spec.PlayerActions. An arena whose spec has [Controls] takes one as [Episode.PlayerMind].
//
// The arena still passes the player's senses to Decide, but ignores the answer.
type Person interface {
	Mind
	// Watch is given the part of each frame that the player perceives, and must not keep its memory.
	Watch(*Frame)
	// Input returns the state of the controls for this tick.
	Input() Input
}

// An Input is the state of the controls. It holds only whole numbers, so a stored one plays the same on every CPU.
type Input struct {
	MoveX, MoveY int // each -1, 0 or 1; Y runs down
	AimX, AimY   int // a direction from the player, of any length
	Buttons      int // bit i is set while Controls.Buttons[i] is held
}

// Holds reports whether a button, given by its position in Controls.Buttons, is held.
func (in Input) Holds(button int) bool { return in.Buttons>>button&1 == 1 }

// Controls say how a [Person] plays an arena, besides moving and aiming.
type Controls struct {
	Goal    string   // how to win, in a sentence or two
	Buttons []Button // the first is also the left mouse button
	Gauges  []string // the player's senses that are shown on the screen
}

// A Button is something that the player does while a key is held.
type Button struct {
	Key   string // as a browser's KeyboardEvent.code names it, such as "Space" or "KeyE"
	About string
}
