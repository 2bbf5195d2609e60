package feelings

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// A Mind is another mind with feelings, which it reads as further senses.
type Mind struct {
	minds.Mind
	model    *Model
	gains    Levels
	extended arenas.Situation // the arena's senses, then the levels, then the flags
	last     int64            // the time of the last decision, in milliseconds
}

// Wrap gives feelings to a mind whose vocabulary has [Senses] after the arena's.
func (m *Model) Wrap(inner minds.Mind) *Mind {
	return &Mind{Mind: inner, model: m, extended: arenas.Situation{Senses: make([]float64, m.senses+2*emotions)}}
}

func (m *Mind) levels() *Levels { return (*Levels)(m.extended.Senses[m.model.senses:]) }

// SetGenome works out how strongly these genes feel each emotion.
func (m *Mind) SetGenome(genes []float64) {
	m.gains = m.model.gains(genes)
	m.Mind.SetGenome(genes)
}

// Reset starts a life with nothing felt.
func (m *Mind) Reset(seed uint64) {
	*m.levels(), m.last = Levels{}, math.MaxInt64
	m.Mind.Reset(seed)
}

// Notice applies an event to the emotions. Personality amplifies a rise, but not a fall.
func (m *Mind) Notice(notice arenas.Notice) {
	levels := m.levels()
	for _, p := range m.model.pushes[notice.Event] {
		change := float64(p.by * notice.Amount)
		if change > 0 {
			change = float64(change * m.gains[p.emotion])
		}
		levels[p.emotion] = max(0, min(1, levels[p.emotion]+change))
	}
	m.Mind.Notice(notice)
}

// Decide fades the emotions by the time since the last decision, and then asks the wrapped mind.
func (m *Mind) Decide(situation *arenas.Situation) arenas.Decision {
	now, levels := int64(float64(situation.Time*millisPerSecond)+0.5), m.levels()
	if now > m.last {
		m.model.decay.apply(levels, now-m.last)
	}
	flags := (*Levels)(m.extended.Senses[m.model.senses+emotions:])
	*flags = Levels{}
	if dominant := m.model.dominant(levels); dominant >= 0 {
		flags[dominant] = 1
	}
	copy(m.extended.Senses[:m.model.senses], situation.Senses)
	m.extended.Time, m.extended.Nearby = situation.Time, situation.Nearby
	m.last = now
	return m.Mind.Decide(&m.extended)
}

// Situation is what the wrapped mind was last asked about. It is valid until the next event.
func (m *Mind) Situation() *arenas.Situation { return &m.extended }

// Feelings appends the eight emotions, after any of the wrapped mind.
func (m *Mind) Feelings(to []minds.Feeling) []minds.Feeling {
	to = m.Mind.Feelings(to)
	if m.model.numb {
		return to
	}
	for i, level := range m.levels() {
		to = append(to, minds.Feeling{Name: wheel[i].name, Level: level})
	}
	return to
}
