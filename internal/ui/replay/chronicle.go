package replay

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// chronicle copies the social minds' history, with its times rounded like the trace's own so that the two compare exactly.
func (r *recorder) chronicle(c *people.Chronicle) {
	r.Chronicle = &people.Chronicle{Deeds: append([]people.Deed{}, c.Deeds...), Ties: append([]people.TieState{}, c.Ties...), Ending: c.Ending}
	round := func(time *float64) { *time = float64(toFixed(*time, thousandths)) / thousandths }
	for i := range c.Deeds {
		round(&r.Chronicle.Deeds[i].Time)
	}
	for i := range c.Ties {
		round(&r.Chronicle.Ties[i].Time)
	}
}

// Ending names how the episode's story ended. It is empty unless the experiment has endings.
func (t *Trace) Ending() string {
	if t.Chronicle == nil {
		return ""
	}
	return t.Chronicle.Ending
}

func (t *Trace) nameOf(slot int) string {
	return cmp.Or(t.NPCs[slot].Name, "NPC "+strconv.Itoa(slot))
}

// A Tie is what a social mind feels for another, and the other for it, from -1 to 1. One that nobody holds is nil.
type Tie struct {
	NPC      int      `json:"npc"`
	Name     string   `json:"name"`
	Roles    []string `json:"roles,omitempty"` // what the other is to it
	Strength *float64 `json:"strength,omitempty"`
	Theirs   *float64 `json:"theirs,omitempty"`
}

// tiesOf lists an NPC's ties at a tick, the strongest first, as mutualTies in assets/ties.js does.
func (t *Trace) tiesOf(slot, tick int) (all []Tie) {
	held, now := map[[2]int]people.TieState{}, t.Time.at(tick)
	for _, s := range t.Chronicle.Ties {
		if (s.From == slot || s.To == slot) && (toFixed(s.Time, thousandths) <= now || tick == t.LastTick) {
			held[[2]int{s.From, s.To}] = s
		}
	}
	strength := func(s people.TieState) *float64 {
		if len(s.Roles) == 0 {
			return nil
		}
		return &s.Strength
	}
	for other := range t.NPCs {
		own := held[[2]int{slot, other}]
		if k := (Tie{other, t.nameOf(other), own.Roles, strength(own), strength(held[[2]int{other, slot}])}); k.Strength != nil || k.Theirs != nil {
			all = append(all, k)
		}
	}
	none := new(0.0)
	slices.SortStableFunc(all, func(a, b Tie) int { return cmp.Compare(*cmp.Or(b.Strength, none), *cmp.Or(a.Strength, none)) })
	return all
}

func (t *Trace) hasValidChronicle() bool {
	c := t.Chronicle
	if c == nil {
		return true
	}
	isNobody := func(slot int) bool { return slot < 0 || slot >= len(t.NPCs) }
	return c.Deeds != nil && c.Ties != nil &&
		slices.IsSortedFunc(c.Ties, func(a, b people.TieState) int { return cmp.Compare(a.Time, b.Time) }) &&
		!slices.ContainsFunc(c.Deeds, func(d people.Deed) bool {
			return d.Time < 0 || isNobody(d.By) || d.To != -1 && isNobody(d.To) || slices.ContainsFunc(d.Onlookers, isNobody)
		}) &&
		!slices.ContainsFunc(c.Ties, func(s people.TieState) bool {
			return s.Time < 0 || isNobody(s.From) || isNobody(s.To) || s.Roles == nil || math.Abs(s.Strength) > 1 || s.Importance < 0 || s.Importance > 1
		})
}
