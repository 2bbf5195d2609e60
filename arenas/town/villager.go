package town

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	neutral = 0.5 // an opinion of a stranger
	// mostTies are remembered, so that a villager's size does not grow with the town's.
	mostTies = 12
)

// A kernel is all that lasts of a villager while it is collapsed.
type kernel struct {
	state      [states]float64
	ties       [mostTies]tie
	home       *site
	at         grid.Cell
	occupation uint8
	hasFood    bool
	task
}

// A task is an action under way.
type task struct {
	action, place    int
	goal             *site // nil on the spot
	stride, progress float64
	sought           int32 // the actor whom it visits
	heading          grid.Direction
	arrived, blocked bool
}

// A tie is one villager's opinion of another, which need not be returned.
type tie struct {
	other   int32 // an actor, or 0 for a free slot
	opinion float32
}

// A seat joins a villager to the episode.
type seat struct {
	*way
	actor    arenas.Actor
	mind     arenas.Mind
	life     *arenas.Life
	due      sim.Ticks // when it next decides
	needsMet float64   // in hours
}

// A villager is a kernel in an episode.
type villager struct {
	kernel
	seat
	meeting
}

type meeting struct {
	companion            *villager
	talking, attacked    bool
	brawled              sim.Ticks
	lookedAt, aloneUntil sim.Ticks
}

// A collapser is a mind that can drop all but its own kernel, and expands again when next asked.
type collapser interface{ Collapse() }

// collapse leaves only the kernels of the villager and its mind.
func (v *villager) collapse() {
	if mind, can := v.mind.(collapser); can {
		mind.Collapse()
	}
	v.meeting = meeting{}
}

func (v *villager) record(event int, amount float64, source arenas.Actor) {
	v.life.Events[event] += float64(amount)
	v.mind.Notice(arenas.Notice{Event: event, Amount: amount, Source: source})
}

func (v *villager) did(event int, amount float64) { v.record(event, amount, v.actor) }

// settle gives the kernel a resident's home, job and strongest ties.
func (k *kernel) settle(r arenas.Resident, homes []*site) {
	if k.home = homes[r.Household%len(homes)]; r.Job > 0 {
		k.occupation = uint8(r.Job - 1)
	}
	for _, t := range r.Ties {
		if slot := k.roomForTie(); slot.other == 0 || math.Abs(t.Opinion-neutral) > slot.feeling() {
			*slot = tie{int32(t.To), float32(t.Opinion)}
		}
	}
}

func (k *kernel) change(state int, by float64) {
	switch value := k.state[state] + float64(by); {
	case value < 0:
		k.state[state] = 0
	case value > 1:
		k.state[state] = 1
	default:
		k.state[state] = value
	}
}

func (k *kernel) undergo(e *effect, hours float64) {
	for state := range k.state {
		k.change(state, e[state]*hours)
	}
}

func (k *kernel) tieTo(other arenas.Actor) *tie {
	for i := range k.ties {
		if k.ties[i].other == int32(other) {
			return &k.ties[i]
		}
	}
	return nil
}

func (k *kernel) opinionOf(other arenas.Actor) float64 {
	if t := k.tieTo(other); t != nil {
		return float64(t.opinion)
	}
	return neutral
}

func (t *tie) feeling() float64 { return math.Abs(float64(t.opinion) - neutral) }

// roomForTie returns a free slot, or else the tie that it cares least about.
func (k *kernel) roomForTie() *tie {
	if free := k.tieTo(arenas.Nobody); free != nil {
		return free
	}
	least := &k.ties[0]
	for i := range k.ties {
		if k.ties[i].feeling() < least.feeling() {
			least = &k.ties[i]
		}
	}
	return least
}

func (k *kernel) regard(other arenas.Actor, by float64) {
	t := k.tieTo(other)
	if t == nil {
		t = k.roomForTie()
		*t = tie{int32(other), neutral}
	}
	t.opinion = float32(max(0, min(1, float64(t.opinion)+float64(by))))
}
