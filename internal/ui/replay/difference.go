package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// A Difference is the first thing that happens in one playing of an episode and not in another.
type Difference struct {
	Tick int  `json:"tick"`
	NPC  *int `json:"npc,omitempty"` // nil if it is about the player or the whole episode
	// What is a phrase such as "the decision of NPC 3 (soldier)". Before and After give it on each side.
	What   string `json:"what"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// An aspect is one thing that a watcher can see at each tick.
type aspect struct {
	what     string
	npc      *int
	isEvent  bool
	tracks   func(t *Trace) [][]int64 // its numbers, by tick
	describe func(t, other *Trace, tick int) string
}

// FirstDifference returns nil if two traces play alike. Only what is done counts: senses,
// feelings, scores and the path through a tree do not. Of several differences in one
// tick it returns a decision before a state, since the decision is then the likely cause.
func FirstDifference(before, after *Trace) *Difference {
	if before.roster() != after.roster() {
		return &Difference{What: "the roster", Before: before.roster(), After: after.roster()}
	}
	var first *Difference
	last := min(before.LastTick, after.LastTick)
	end := last + 1
	for _, a := range aspectsOf(before, after) {
		if a.isEvent && before.LastTick != after.LastTick {
			end = min(end, last) // some events are counted only when an episode ends, which is then the difference
		}
		if tick := firstUnequal(a.tracks(before), a.tracks(after), end); tick < end {
			first, end = &Difference{tick, a.npc, a.what, a.describe(before, after, tick), a.describe(after, before, tick)}, tick
		}
	}
	if first == nil && before.end() != after.end() {
		return &Difference{Tick: last, What: "the end of the episode", Before: before.end(), After: after.end()}
	}
	return first
}

// firstUnequal returns the first tick at which any two matching series differ, or end.
func firstUnequal(before, after [][]int64, end int) int {
	for i := range before {
		for tick := range end {
			if before[i][tick] != after[i][tick] {
				end = tick
				break
			}
		}
	}
	return end
}

// aspectsOf lists causes before their effects.
func aspectsOf(before, after *Trace) (aspects []aspect) {
	// Two traces number their names differently, so those are compared by one numbering.
	numbers := map[string]int64{"": 0}
	named := func(t *Trace, positions track, names []string) [][]int64 {
		values := positions.values(t.LastTick + 1)
		for tick, position := range values {
			if _, known := numbers[names[position]]; !known {
				numbers[names[position]] = int64(len(numbers))
			}
			values[tick] = numbers[names[position]]
		}
		return [][]int64{values}
	}
	addBody := func(who string, npc *int, of func(t *Trace) *body) {
		add := func(what string, tracks func(t *Trace, b *body) [][]int64, describe func(t *Trace, b *body, tick int) string) {
			aspects = append(aspects, aspect{"the " + what + " of " + who, npc, false,
				func(t *Trace) [][]int64 { return tracks(t, of(t)) }, func(t, _ *Trace, tick int) string { return describe(t, of(t), tick) }})
		}
		add("health", func(t *Trace, b *body) [][]int64 { return t.series(b.Wounds) },
			func(_ *Trace, b *body, tick int) string {
				return output.Percent(1-b.Wounds.scaled(tick, hundredths), 0)
			})
		add("state", func(t *Trace, b *body) [][]int64 { return append(named(t, b.State, t.States), t.series(b.Presence)...) },
			func(t *Trace, b *body, tick int) string {
				presence := [...]string{absent: "not on the map", calm: "calm", alert: "alert", down: "down"}[b.Presence.at(tick)]
				return strings.TrimSuffix(presence+", "+t.States[b.State.at(tick)], ", ")
			})
		add("position", func(t *Trace, b *body) [][]int64 { return t.series(b.X, b.Y) },
			func(_ *Trace, b *body, tick int) string { return pointAt(b.X, b.Y, tick) })
		add("facing", func(t *Trace, b *body) [][]int64 { return t.series(b.FacingX, b.FacingY) },
			func(_ *Trace, b *body, tick int) string { return pointAt(b.FacingX, b.FacingY, tick) })
	}

	if before.PlayerAction != nil && after.PlayerAction != nil { // a scripted player names no action
		aspects = append(aspects, aspect{"the decision of the player", nil, false,
			func(t *Trace) [][]int64 { return named(t, t.PlayerAction, t.States) },
			func(t, _ *Trace, tick int) string { return cmp.Or(t.States[t.PlayerAction.at(tick)], "none") }})
	}
	for slot := range before.NPCs {
		aspects = append(aspects, aspect{"the decision of " + before.title(slot), &slot, false,
			func(t *Trace) [][]int64 { return named(t, t.NPCs[slot].Action, append([]string{""}, t.Actions...)) },
			func(t, other *Trace, tick int) string { return t.describeDecision(other, slot, tick) }})
	}
	addBody("the player", nil, func(t *Trace) *body { return &t.Player })
	for slot := range before.NPCs {
		addBody(before.title(slot), &slot, func(t *Trace) *body { return &t.NPCs[slot].Body })
	}
	for slot := range before.NPCs {
		for _, event := range before.Events {
			if !slices.Contains(after.Events, event) {
				continue
			}
			total := func(t *Trace) track { return t.NPCs[slot].Events[slices.Index(t.Events, event)] }
			aspects = append(aspects, aspect{"the event " + event + " of " + before.title(slot), &slot, true,
				func(t *Trace) [][]int64 { return t.series(total(t)) },
				func(t, _ *Trace, tick int) string {
					return formatNumber(total(t).scaled(tick, thousandths)) + " so far"
				}})
		}
	}
	return aspects
}

func (t *Trace) series(tracks ...track) (all [][]int64) {
	for _, one := range tracks {
		all = append(all, one.values(t.LastTick+1))
	}
	return all
}

func pointAt(x, y track, tick int) string {
	return fmt.Sprintf("x %s, y %s", formatNumber(x.scaled(tick, hundredths)), formatNumber(y.scaled(tick, hundredths)))
}

// describeDecision gives the action, the condition at which the two paths part or the first reason, and the senses that were not the same in the other trace.
func (t *Trace) describeDecision(other *Trace, slot, tick int) string {
	const maxSenses = 4
	if t.NPCs[slot].Action.at(tick) == 0 {
		return "none at this tick"
	}
	d := t.decisionOf(&t.NPCs[slot], tick)
	text := d.Action
	if len(d.Steps) > 0 {
		text += ", by " + d.Steps[partingStep(d.Steps, other, slot, tick)].String()
	} else if i := slices.IndexFunc(d.Reasons, func(r Reason) bool { return r.Line > 0 }); i >= 0 {
		text += fmt.Sprintf(", with line %d: %s", d.Reasons[i].Line, d.Reasons[i].Text)
	}
	if other.NPCs[slot].Action.at(tick) == 0 {
		return text
	}
	others := other.decisionOf(&other.NPCs[slot], tick).Senses
	var senses []string
	for _, sense := range d.Senses {
		if hasAmount(others, sense.Name) && !slices.Contains(others, sense) && len(senses) < maxSenses {
			senses = append(senses, sense.Name+" "+formatNumber(sense.Value))
		}
	}
	if len(senses) > 0 {
		text += " (it senses " + strings.Join(senses, ", ") + ")"
	}
	return text
}

// partingStep is the first condition that the other trace answered differently or, if there is none, the last.
// An edited condition is known by its place on the path, since its text has changed.
func partingStep(steps []Step, other *Trace, slot, tick int) int {
	if other.NPCs[slot].Action.at(tick) != 0 {
		others := other.decisionOf(&other.NPCs[slot], tick).Steps
		for i := range min(len(steps), len(others)) {
			if steps[i].Holds != others[i].Holds {
				return i
			}
		}
	}
	return len(steps) - 1
}

func (t *Trace) title(slot int) string {
	return fmt.Sprintf("NPC %d (%s)", slot, cmp.Or(t.NPCs[slot].Name, t.NPCs[slot].Class))
}

// roster counts each run of one class, as in "4 soldier, 1 sniper".
func (t *Trace) roster() string {
	var runs []string
	start := 0
	for slot, n := range t.NPCs {
		if slot+1 == len(t.NPCs) || t.NPCs[slot+1].Class != n.Class {
			runs, start = append(runs, fmt.Sprint(slot+1-start, " ", n.Class)), slot+1
		}
	}
	return strings.Join(runs, ", ")
}

func (t *Trace) end() string {
	text := fmt.Sprintf("%s at tick %d", strings.ReplaceAll(t.Outcome, "_", " "), t.LastTick)
	if t.Ending() != "" {
		text += ", with the ending " + t.Ending()
	}
	return text
}
