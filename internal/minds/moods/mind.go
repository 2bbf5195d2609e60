package moods

import (
	"fmt"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// restTolerance is how near to rest an emotion must be to return there exactly.
const restTolerance = 1e-6

// A Mind is a tree whose emotions move. They change only as it decides, so its
// feelings are always those behind its last decision.
type Mind struct {
	minds.Mind
	walker *dtree.Mind
	table  *Table

	movable     []int // the emotions that have a push
	eventPushes []Push
	sensePushes []sensePush

	rest, levels []float64
	pending      []float64 // the pushes since the last decision
	reactivity   float64
	time         float64
	hasDecided   bool
}

// A sensePush is a push from a sense, with that sense's last reading.
type sensePush struct {
	Push
	sign, last float64
}

// Wrap wraps inner with moods. The walker is the tree that inner decides by, and is given
// the changing emotions.
func (t *Table) Wrap(inner minds.Mind, walker *dtree.Mind) *Mind {
	m := &Mind{Mind: inner, walker: walker, table: t, pending: make([]float64, len(t.Emotions))}
	for _, push := range t.Pushes {
		switch push.On {
		case Event:
			m.eventPushes = append(m.eventPushes, push)
		case Rise:
			m.sensePushes = append(m.sensePushes, sensePush{Push: push, sign: 1})
		case Fall:
			m.sensePushes = append(m.sensePushes, sensePush{Push: push, sign: -1})
		}
		if !slices.Contains(m.movable, push.Emotion) {
			m.movable = append(m.movable, push.Emotion)
		}
	}
	return m
}

// SetGenome sets the genes, which are the resting levels. It keeps the slice.
func (m *Mind) SetGenome(genes []float64) {
	m.Mind.SetGenome(genes)
	m.rest = genes
}

// Reset starts a life at rest.
func (m *Mind) Reset(seed uint64) {
	m.Mind.Reset(seed)
	m.levels = append(m.levels[:0], m.rest...)
	m.reactivity = m.table.Reactivity
	m.hasDecided = false
	if m.table.Gene != NoGene {
		m.reactivity = 2 * m.rest[m.table.Gene]
	}
	clear(m.pending)
}

// Notice keeps an event's pushes for the next decision, since a notice has no time of its own.
func (m *Mind) Notice(notice arenas.Notice) {
	m.Mind.Notice(notice)
	for i := range m.eventPushes {
		if push := &m.eventPushes[i]; push.Index == notice.Event {
			m.pending[push.Emotion] += float64(push.Amount * notice.Amount)
		}
	}
}

// Decide fades the emotions, pushes them, and walks the tree.
func (m *Mind) Decide(situation *arenas.Situation) arenas.Decision {
	for i := range m.sensePushes {
		w := &m.sensePushes[i]
		now := situation.Senses[w.Index]
		if change := w.sign * (now - w.last); m.hasDecided && change > 0 {
			m.pending[w.Emotion] += float64(w.Amount * change)
		}
		w.last = now
	}
	if m.move(situation.Time - m.time) {
		m.walker.SetEmotions(m.levels)
	}
	m.time, m.hasDecided = situation.Time, true
	return m.Mind.Decide(situation)
}

// move applies the decay and the pending pushes. It reports false if every emotion was at
// rest and stays there.
func (m *Mind) move(seconds float64) (changed bool) {
	left := 0.0
	for _, emotion := range m.movable {
		rest, level, pushed := m.rest[emotion], m.levels[emotion], m.pending[emotion]
		if level == rest && pushed == 0 {
			continue
		}
		if !changed {
			changed, left = true, m.table.shareLeft(seconds)
		}
		away := float64((level-rest)*left) + float64(m.reactivity*pushed)
		if !(math.Abs(away) >= restTolerance) {
			away = 0
		}
		m.levels[emotion], m.pending[emotion] = min(max(rest+away, 0), 1), 0
	}
	return changed
}

// Levels returns every gene as the tree last read it. The slice must not be changed or kept.
func (m *Mind) Levels() []float64 { return m.levels }

// Feelings appends the emotions that have a push.
func (m *Mind) Feelings(to []minds.Feeling) []minds.Feeling {
	for _, emotion := range m.movable {
		to = append(to, minds.Feeling{Name: m.table.Emotions[emotion], Level: m.levels[emotion]})
	}
	return m.Mind.Feelings(to)
}

// Explain names the emotions that are not at rest, and then gives the tree's path.
func (m *Mind) Explain() (reasons []arenas.Reason) {
	for _, emotion := range m.movable {
		if level, rest := m.levels[emotion], m.rest[emotion]; level != rest {
			reasons = append(reasons, arenas.Reason{Text: fmt.Sprintf("%s is %.4g, and rests at %.4g", m.table.Emotions[emotion], level, rest)})
		}
	}
	return append(reasons, m.Mind.Explain()...)
}
