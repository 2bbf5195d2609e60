package arenas

// A Mind makes one NPC's decisions for one life. It may hold memory, moods or a plan.
type Mind interface {
	// Reset starts a new life. The seed is the mind's only source of randomness.
	Reset(seed uint64)
	// Notice tells the mind of an event of its own life.
	Notice(Notice)
	// Decide chooses what to do now. It must not change or keep the situation.
	Decide(*Situation) Decision
	// Explain gives the reasons for the last decision, in order.
	Explain() []Reason
}

// A Reason is one step toward a decision.
type Reason struct {
	Text string
	Line int // in the file that defines the mind, or 0
}

// An Actor is someone that an NPC can notice or act on.
type Actor int

// The actors that are not NPCs.
const (
	Nobody    Actor = 0
	ThePlayer Actor = -1
)

// NPC returns the actor in a slot, or place, of the roster.
func NPC(place int) Actor { return Actor(place + 1) }

// Place returns an NPC's slot in the roster.
func (a Actor) Place() (place int, isNPC bool) { return int(a) - 1, a > 0 }

// A Situation is all that an NPC perceives at one moment.
type Situation struct {
	Time   float64   // game seconds since the episode began
	Senses []float64 // in the order of Spec.Senses
	Nearby []Actor   // those that it could name as a target, if the arena offers a choice
	// Onlooker, if the arena offers it, tells how another NPC would perceive what this one does now.
	Onlooker func(Actor) Perception
}

// A Perception is how well one NPC is placed to notice another.
type Perception struct {
	Distance    float64 // in cells
	Sees, Hears bool    // whatever the distance
}

// A Notice is an event, and who brought it about.
type Notice struct {
	Event  int // a position in Spec.Events
	Amount float64
	Source Actor
}

// A Decision is an action, with a target and a place if the mind cares to choose them.
type Decision struct {
	Action int // a position in Spec.Actions
	Target Actor
	Place  int // 0 for none, or one more than a position in Spec.Places
}
