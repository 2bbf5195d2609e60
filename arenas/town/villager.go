package town

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	neutral = 0.5 // an opinion of a stranger
	// maxTies are remembered, so that a villager's size does not grow with the town's.
	maxTies = 12
)

// A persistentState is the part of a villager that is kept while it runs at low detail. The
// manual calls it the kernel.
type persistentState struct {
	state      [states]float64
	ties       [maxTies]tie
	home       *site
	at         grid.Cell
	occupation uint8
	hasFood    bool
	task
}

// A task is an action under way.
type task struct {
	action, place    int
	goal             *site   // nil on the spot
	stride, progress float64 // cells of walking saved up, and hours spent on an errand
	host             int32   // the actor whom it visits
	heading          grid.Direction
	arrived, blocked bool
}

// A tie is one villager's opinion of another, which need not be returned.
type tie struct {
	other   int32 // an actor, or 0 for a free entry
	opinion float32
}

// A rosterSlot is what the episode gives a villager: its class's rules, its mind and its
// record.
type rosterSlot struct {
	*classRules
	actor    arenas.Actor
	mind     arenas.Mind
	life     *arenas.Life
	due      sim.Ticks // when it next decides
	needsMet float64   // in hours
}

// A villager is an NPC of the town.
type villager struct {
	persistentState
	rosterSlot
	meeting
}

// A meeting is a villager's side of a talk or a fight with one companion.
type meeting struct {
	companion            *villager
	talking, attacked    bool
	brawled              sim.Ticks
	lookedAt, aloneUntil sim.Ticks
}

// A collapser is a mind that can free all but its lasting state, and rebuilds the rest when
// next asked.
type collapser interface{ Collapse() }

// collapse drops all that the villager and its mind do not need at low detail.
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

// setResident takes on a resident's home, job and strongest ties.
func (p *persistentState) setResident(r arenas.Resident, homes []*site) {
	p.home = homes[r.Household%len(homes)]
	if r.Job > 0 {
		p.occupation = uint8(r.Job - 1)
	}
	for _, t := range r.Ties {
		if entry := p.roomForTie(); entry.other == 0 || math.Abs(t.Opinion-neutral) > entry.strength() {
			*entry = tie{int32(t.To), float32(t.Opinion)}
		}
	}
}

// change adds to a state value, which stays from 0 to 1.
func (p *persistentState) change(state int, by float64) {
	switch value := p.state[state] + float64(by); {
	case value < 0:
		p.state[state] = 0
	case value > 1:
		p.state[state] = 1
	default:
		p.state[state] = value
	}
}

func (p *persistentState) applyEffect(e *effect, hours float64) {
	for state := range p.state {
		p.change(state, e[state]*hours)
	}
}

func (p *persistentState) tieTo(other arenas.Actor) *tie {
	for i := range p.ties {
		if p.ties[i].other == int32(other) {
			return &p.ties[i]
		}
	}
	return nil
}

func (p *persistentState) opinionOf(other arenas.Actor) float64 {
	if t := p.tieTo(other); t != nil {
		return float64(t.opinion)
	}
	return neutral
}

func (t *tie) strength() float64 { return math.Abs(float64(t.opinion) - neutral) }

// roomForTie returns a free entry, or else the weakest tie, to be evicted.
func (p *persistentState) roomForTie() *tie {
	if free := p.tieTo(arenas.Nobody); free != nil {
		return free
	}
	least := &p.ties[0]
	for i := range p.ties {
		if p.ties[i].strength() < least.strength() {
			least = &p.ties[i]
		}
	}
	return least
}

func (p *persistentState) changeOpinion(other arenas.Actor, by float64) {
	t := p.tieTo(other)
	if t == nil {
		t = p.roomForTie()
		*t = tie{int32(other), neutral}
	}
	t.opinion = float32(max(0, min(1, float64(t.opinion)+float64(by))))
}
