package sim

import "github.com/npc-emotion-lab/genie/arenas"

// A Life joins an NPC to its mind and to its part of the result.
type Life struct {
	Mind      arenas.Mind
	Actor     arenas.Actor
	record    *arenas.Life
	reachedAt Ticks
}

// NewLife starts the life at a place in the roster.
func NewLife(episode *arenas.Episode, result *arenas.Result, place int) Life {
	return Life{Mind: episode.Minds[place], Actor: arenas.NPC(place), record: &result.Lives[place]}
}

// Reach starts the lifespan, unless it has started already.
func (l *Life) Reach(now Ticks) {
	if !l.record.Reached {
		l.record.Reached, l.reachedAt = true, now
	}
}

// Record counts an event and tells the mind.
func (l *Life) Record(event int, amount float64, source arenas.Actor) {
	l.record.Events[event] += float64(amount)
	l.Mind.Notice(arenas.Notice{Event: event, Amount: amount, Source: source})
}

// Did records one event that the NPC itself brought about.
func (l *Life) Did(event int) { l.Record(event, 1, l.Actor) }

// End stops the lifespan.
func (l *Life) End(now Ticks) {
	if l.record.Reached {
		l.record.Lifespan = (now - l.reachedAt).Seconds()
	}
}
