package replay

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// A recorder is the witness that fills in a trace. A decision belongs to the
// frame that follows it.
type recorder struct {
	*Trace
	tick     int  // the one under way
	framed   bool // the arena shows frames; otherwise decisions mark the ticks
	underWay bool // someone has decided in this tick
	now      float64

	clockSense  int // or -1
	mostSenses  int // of any decision
	time, night pen
	player      []pen
	lives       []life

	// These give each entry's position in the trace's table of that name.
	states, sights, conditions, reasons map[string]int

	props map[arenas.Prop]int // each one's latest position in Props
	key   []byte              // a buffer for the keys of intern
}

type life struct {
	body, senses, events, path []pen
	action                     pen
	totals                     []float64
	steps                      map[string]int
	latest                     []takenStep // at each depth
	inner
}

type takenStep struct {
	dtree.Step
	position int64
}

func newRecorder(t *Trace, clockSense int) *recorder {
	bodyTracks := len(t.Player.tracks())
	r := &recorder{
		Trace: t, clockSense: clockSense, reasons: map[string]int{}, player: make([]pen, bodyTracks),
		states: map[string]int{"": 0}, sights: map[string]int{"": 0}, conditions: map[string]int{}, props: map[arenas.Prop]int{},
	}
	for range t.NPCs {
		r.lives = append(r.lives, life{
			body: make([]pen, bodyTracks), senses: make([]pen, len(t.Senses)), events: make([]pen, len(t.Events)),
			totals: make([]float64, len(t.Events)), steps: map[string]int{},
		})
	}
	return r
}

// intern returns the position of a key's entry in a table, adding it if it is new.
func intern[T any](positions map[string]int, key []byte, table *[]T, entry func() T) int64 {
	position, known := positions[string(key)]
	if !known {
		position = len(*table)
		*table = append(*table, entry())
		positions[string(key)] = position
	}
	return int64(position)
}

func (r *recorder) frame(f *arenas.Frame) {
	if !r.framed && f.Ground != nil {
		r.Rows = append(r.Rows, f.Ground.Rows...)
		var light pen
		for cell, share := range f.Ground.Light {
			light.put(cell, whole(share, hundredths))
		}
		r.Light = light.runs
	}
	r.framed, r.now = true, f.Time
	if f.Night {
		r.night.put(r.tick, 1)
	}
	for i := range f.Bodies {
		if b := &f.Bodies[i]; b.Actor == arenas.ThePlayer {
			r.addBody(r.player, b)
		} else if r.isKnown(b.Actor) {
			r.addBody(r.lives[number(b.Actor)].body, b)
			r.addTies(&r.lives[number(b.Actor)], b.Ties)
		}
	}
	for _, p := range f.Props {
		r.addProp(p)
	}
	for _, c := range f.Cues {
		r.addCue(c)
	}
	r.endTick()
}

func (r *recorder) isKnown(actor arenas.Actor) bool {
	place, isNPC := actor.Place()
	return actor == arenas.ThePlayer || isNPC && place < len(r.lives)
}

func number(actor arenas.Actor) int {
	if place, isNPC := actor.Place(); isNPC {
		return place
	}
	return thePlayer
}

func (r *recorder) addBody(pens []pen, b *arenas.Body) {
	presence, suspects := int64(calm), arenas.Point{}
	if b.Down {
		presence = down
	} else if b.Alert {
		presence, suspects = alert, b.Suspects
	}
	state := intern(r.states, []byte(b.State), &r.States, func() string { return b.State })
	scale := func(value float64) int64 { return whole(value, hundredths) }
	// These are in the order of body.tracks.
	for i, value := range [...]int64{
		presence, scale(b.At.X), scale(b.At.Y), scale(b.Facing.X), scale(b.Facing.Y), scale(max(0, min(1, b.Wounds))),
		state, scale(b.Sight), scale(b.Edge), r.sightOf(b.Sees), scale(suspects.X), scale(suspects.Y),
	} {
		pens[i].put(r.tick, value)
	}
}

func (r *recorder) sightOf(seen []arenas.Actor) int64 {
	r.key = r.key[:0]
	for _, actor := range seen {
		r.key = binary.AppendVarint(r.key, int64(actor))
	}
	return intern(r.sights, r.key, &r.Sights, func() []int {
		numbers := []int{}
		for _, actor := range seen {
			if r.isKnown(actor) {
				numbers = append(numbers, number(actor))
			}
		}
		return numbers
	})
}

func (r *recorder) addProp(p arenas.Prop) {
	if i, known := r.props[p]; known && r.Props[i].Last >= r.tick-1 {
		r.Props[i].Last = r.tick
		return
	}
	r.props[p] = len(r.Props)
	r.Props = append(r.Props, prop{Name: p.Name, X: rounded(p.At.X), Y: rounded(p.At.Y), Goal: p.Goal, Radius: rounded(max(0, p.Radius)), First: r.tick, Last: r.tick})
}

func (r *recorder) addCue(c arenas.Cue) {
	added := cue{
		Tick: r.tick, Kind: c.Kind, Line: [4]float64{rounded(c.From.X), rounded(c.From.Y), rounded(c.To.X), rounded(c.To.Y)},
		Radius: rounded(max(0, c.Radius)), Flight: rounded(max(0, c.Seconds)), Missed: c.Missed, Text: c.Text,
	}
	if r.isKnown(c.By) {
		added.By = new(number(c.By))
	}
	r.Cues = append(r.Cues, added)
}

func (r *recorder) decision(place int, situation *arenas.Situation, action int, why dtree.Explanation) {
	l := &r.lives[place]
	if !r.framed && r.underWay && (situation.Time != r.now || l.action.length > r.tick) {
		r.endTick()
	}
	r.underWay, r.now = true, situation.Time
	if l.action.length > r.tick {
		return // a tick shows an NPC's first decision
	}
	if r.Start == nil && r.clockSense >= 0 {
		const day = 24 * thousandths
		r.Start = new(float64((whole(situation.Senses[r.clockSense]-situation.Time, thousandths)%day+day)%day) / thousandths)
	}
	l.action.put(r.tick, int64(action)+1)
	l.awaitsThoughts = true
	r.mostSenses = max(r.mostSenses, len(situation.Senses))
	for sense, value := range situation.Senses {
		l.senses[sense].put(r.tick, whole(value, thousandths))
	}
	for depth := range why.Steps {
		if depth == len(l.path) {
			l.path, l.latest = append(l.path, pen{}), append(l.latest, takenStep{})
		}
		// Most steps repeat the last tick's, which saves looking them up.
		s, latest := &why.Steps[depth], &l.latest[depth]
		if s.Line != latest.Line || s.Condition != latest.Condition || !slices.Equal(s.Comparisons, latest.Comparisons) {
			*latest = takenStep{*s, r.stepOf(place, s)}
		}
		l.path[depth].put(r.tick, latest.position+1)
	}
}

// stepOf words each step once only, since wording costs far more than deciding.
func (r *recorder) stepOf(place int, s *dtree.Step) int64 {
	r.key = append(binary.AppendVarint(r.key[:0], int64(s.Line)), s.Condition...)
	position := intern(r.conditions, r.key, &r.Conditions, func() condition { return condition{s.Line, s.Condition} })
	r.key = binary.AppendVarint(r.key[:0], position)
	for _, c := range s.Comparisons {
		r.key = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(r.key, math.Float64bits(c.Left)), math.Float64bits(c.Right))
	}
	return intern(r.lives[place].steps, r.key, &r.NPCs[place].Steps, func() step {
		numbers := make([]string, len(s.Comparisons))
		for i, c := range s.Comparisons {
			numbers[i] = c.String()
		}
		return step{Condition: int(position), Holds: s.Holds, Numbers: strings.Join(numbers, ", ")}
	})
}

func (r *recorder) notice(place int, notice arenas.Notice) {
	if totals := r.lives[place].totals; notice.Event >= 0 && notice.Event < len(totals) {
		totals[notice.Event] += notice.Amount
	}
}

func (r *recorder) endTick() {
	r.time.put(r.tick, whole(r.now, thousandths))
	for i := range r.lives {
		l := &r.lives[i]
		l.holdFeelings(r.tick)
		for event, total := range l.totals {
			if total != 0 {
				l.events[event].put(r.tick, whole(total, thousandths))
			}
		}
	}
	r.tick, r.underWay = r.tick+1, false
}

// finish takes the lives of the result, or nil if the episode failed.
func (r *recorder) finish(lives []arenas.Life) *Trace {
	// An arena need send no notices, and then its events show only at the end.
	unnoticed := false
	for place, lived := range lives {
		totals := r.lives[place].totals
		unnoticed = unnoticed || !slices.EqualFunc(totals, lived.Events, func(a, b float64) bool { return whole(a, thousandths) == whole(b, thousandths) })
		copy(totals, lived.Events)
	}
	if r.underWay || unnoticed || r.tick == 0 {
		r.holdBodies()
		r.endTick()
	}
	r.LastTick, r.Time = r.tick-1, r.time.track()
	r.Night = r.night.runs
	r.Player.fill(r.player)
	if r.Chronicle != nil && r.mostSenses > 0 {
		r.Senses = r.Senses[:r.mostSenses] // a social mind lacks the last senses, which feelings add
	}
	for place := range r.lives {
		l, n := &r.lives[place], &r.NPCs[place]
		n.Body.fill(l.body)
		n.Action, n.Path = l.action.track(), tracksOf(l.path)
		n.Senses, n.Events = tracksOf(l.senses[:len(r.Senses)]), tracksOf(l.events)
		l.fill(n, len(r.Feelings))
	}
	return r.Trace
}

// holdBodies keeps everyone in place through a last tick that has no frame.
func (r *recorder) holdBodies() {
	hold := func(pens []pen) {
		for i := range pens {
			pens[i].put(r.tick, pens[i].runs.at(r.tick-1))
		}
	}
	hold(r.player)
	r.night.put(r.tick, r.night.runs.at(r.tick-1))
	for place := range r.lives {
		hold(r.lives[place].body)
		hold(r.lives[place].others)
		hold(r.lives[place].opinions)
	}
}

func (b *body) fill(pens []pen) {
	for i, t := range b.tracks() {
		*t = pens[i].runs
	}
}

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
	l.awaitsThoughts = false
	if r.NPCs[place].Personality == nil {
		r.NPCs[place].Personality = slices.Clone(t.Personality)
	}
	l.reasons = lengthened(l.reasons, len(t.Reasons))
	for i, given := range t.Reasons {
		r.key = append(binary.AppendVarint(r.key[:0], int64(given.Line)), given.Text...)
		position := intern(r.reasons, r.key, &r.Reasons, func() Reason { return Reason{given.Line, given.Text} })
		l.reasons[i].put(r.tick, position+1)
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
	n.Dominant, n.Dyad = l.dominant.runs, l.dyad.runs
	if len(l.feelings) > 0 {
		n.Feelings = tracksOf(lengthened(l.feelings, feelings))
	}
	n.Reasons = tracksOf(l.reasons)
	for slot := range l.others {
		n.Ties = append(n.Ties, tie{l.others[slot].track(), l.opinions[slot].track()})
	}
}
