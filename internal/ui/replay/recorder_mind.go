package replay

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// An inner records what an NPC thinks and feels, beyond a tree's path.
type inner struct {
	reasons, feelings []pen
	dominant, dyad    pen
	others, opinions  []pen // of each slot for a tie

	awaitsThoughts bool // it has just made the decision that its tick shows
	// These are as of its last decision.
	levels                     []int64
	latestDominant, latestDyad int64
}

func lengthened[T any](list []T, length int) []T {
	return append(list, make([]T, max(0, length-len(list)))...)
}

func (r *recorder) thoughts(place int, t *eval.MindState) {
	l := &r.lives[place]
	if !l.awaitsThoughts {
		return
	}
	if l.awaitsThoughts = false; r.NPCs[place].Personality == nil {
		r.NPCs[place].Personality = slices.Clone(t.Personality)
	}
	l.reasons = lengthened(l.reasons, len(t.Reasons))
	for i, given := range t.Reasons {
		reason := Reason{given.Line, given.Text}
		if r.reasons[reason] == 0 {
			r.Reasons = append(r.Reasons, reason)
			r.reasons[reason] = len(r.Reasons)
		}
		l.reasons[i].put(r.tick, int64(r.reasons[reason]))
	}
	for i, name := range t.Feelings {
		if !slices.Contains(r.Feelings, name) {
			r.Feelings = append(r.Feelings, name)
		}
		l.levels, l.feelings = lengthened(l.levels, len(r.Feelings)), lengthened(l.feelings, len(r.Feelings))
		l.levels[slices.Index(r.Feelings, name)] = whole(max(-1, min(1, t.Levels[i])), hundredths)
	}
	l.latestDominant = int64(slices.Index(r.Feelings, t.Dominant) + 1)
	l.latestDyad = intern(r.states, []byte(t.Dyad), &r.States, func() string { return t.Dyad })
}

// holdFeelings writes every tick, so that an NPC that seldom decides keeps its colour.
func (l *inner) holdFeelings(tick int) {
	for i, level := range l.levels {
		l.feelings[i].put(tick, level)
	}
	l.dominant.put(tick, l.latestDominant)
	l.dyad.put(tick, l.latestDyad)
}

func (r *recorder) addTies(l *life, ties []arenas.Tie) {
	l.others, l.opinions = lengthened(l.others, len(ties)), lengthened(l.opinions, len(ties))
	for slot, t := range ties {
		if t.To != arenas.ThePlayer && r.isKnown(t.To) {
			l.others[slot].put(r.tick, int64(number(t.To))+1)
			l.opinions[slot].put(r.tick, whole(max(0, min(1, t.Opinion)), hundredths))
		}
	}
}

func (l *inner) fill(n *npc, feelings int) {
	if n.Dominant, n.Dyad = l.dominant.runs, l.dyad.runs; len(l.feelings) > 0 {
		n.Feelings = tracksOf(lengthened(l.feelings, feelings))
	}
	n.Reasons = tracksOf(l.reasons)
	for slot := range l.others {
		n.Ties = append(n.Ties, tie{l.others[slot].track(), l.opinions[slot].track()})
	}
}
