package social

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// In game seconds, which are the town's hours.
const (
	idleDelay  = 0.5 // before one with nothing to do thinks again
	retryDelay = 1.5 // before it tries again what it could not do
)

// A mind chooses for one member, and sees each choice through in the arena.
type mind struct {
	society    *Society
	self       *member
	standalone bool
	genes      []float64
	rng        random.Stream

	now       float64
	companion int
	intent    intent
	readyAt   []float64 // for each action that is done alone
	ranking
	peers, active []int // reused
}

// An intent is a choice under way.
type intent struct {
	choice
	since, until float64
	begun        bool // it has got there, and the effects have happened
}

func (m *mind) SetGenome(genes []float64) { m.genes = genes }

func (m *mind) Reset(seed uint64) {
	m.society.resetMember(m.self, m.genes)
	if m.standalone {
		m.society.Begin()
	}
	m.rng = random.New(seed)
	m.now, m.companion = 0, nobody
	m.intent = intent{choice: noChoice}
	clear(m.readyAt)
}

// Collapse drops nothing: ties and memories cannot be worked out again.
func (m *mind) Collapse() {}

// Notice applies an event's effect. It ignores events caused by other social minds, since
// perform has applied the effects of their actions.
func (m *mind) Notice(notice arenas.Notice) {
	s, source := m.society, m.memberFor(notice.Source)
	if source == m.self.place {
		source = nobody
	}
	if s.events[notice.Event] == nil || source != nobody && s.members[source].hasMind {
		return
	}
	s.ensureTie(m.self, source, m.now)
	v := s.view(m.self, source, m.now)
	v.applyEffect(s.events[notice.Event], notice.Amount)
	v.applyTieTransitions(noAction)
	s.updateRoles(&v, noAction)
	m.self.mustReconsider = m.self.mustReconsider || source != nobody
}

func (m *mind) memberFor(actor arenas.Actor) int {
	switch place, isNPC := actor.Place(); {
	case !isNPC:
		return nobody
	case m.standalone:
		return 1
	default:
		return place
	}
}

func (m *mind) Decide(at *arenas.Situation) arenas.Decision {
	s, met := m.society, nobody
	copy(m.self.values[s.firstSense:s.firstStress], at.Senses)
	if len(at.Nearby) > 0 {
		met = m.memberFor(at.Nearby[0])
	}
	isNew := met != nobody && met != m.companion
	m.now, m.companion = at.Time, met
	if isOver := m.isOver(); isOver || m.isInterrupted(isNew) {
		m.self.mustReconsider = false
		if c := m.choose(m.now); isOver || c.action != m.intent.action || c.peer != m.intent.peer {
			m.intent = intent{choice: c, since: m.now, until: m.now + s.patience}
			if c.action == noAction {
				m.intent.until = m.now + idleDelay
			}
		}
	}
	return m.pursue(at)
}

// isOver reports whether the intent is done or has failed, and keeps a failure from being tried again at once.
func (m *mind) isOver() bool {
	s, in := m.society, &m.intent
	isLate := m.now+minds.TimeEpsilon >= in.until
	if in.action == noAction {
		return isLate
	}
	isBlocked, directed := m.self.values[s.blocked] > 0, s.actions[in.action].directed
	switch {
	case directed && in.begun:
		return isLate || m.companion != in.peer
	case directed && m.companion == in.peer:
		return false
	case !isBlocked && (in.begun || !isLate):
		return isLate
	case !directed:
		m.readyAt[in.action] = max(m.readyAt[in.action], m.now+retryDelay)
	case m.self.tieTo(in.peer) != nil:
		m.self.tieTo(in.peer).awayUntil = m.now + retryDelay
	}
	in.until = m.now
	return true
}

// isInterrupted reports whether to choose again before the intent is over. A face-to-face
// action that has begun is never interrupted.
func (m *mind) isInterrupted(newCompanion bool) bool {
	in := &m.intent
	if in.action != noAction && m.society.actions[in.action].directed && in.peer == m.companion {
		return !in.begun && m.self.mustReconsider
	}
	return newCompanion || m.self.mustReconsider
}

// pursue heads for the intent's place or peer, and performs the action on arrival.
func (m *mind) pursue(at *arenas.Situation) arenas.Decision {
	s, in := m.society, &m.intent
	if in.action == noAction {
		return s.idling
	}
	a := &s.actions[in.action]
	decision, isThere := a.does, in.since < m.now && m.self.values[s.arrived] > 0
	if a.directed {
		decision.Target, isThere = arenas.NPC(in.peer), m.companion == in.peer
		if !isThere {
			decision = arenas.Decision{Action: s.visit, Target: decision.Target}
		}
	}
	if !isThere || in.begun {
		return decision
	}
	// On the way, things may have changed.
	if v := s.view(m.self, in.peer, m.now); a.directed && !a.when.hold(&v) {
		m.intent = intent{choice: noChoice}
		return s.idling
	}
	in.begun, in.until = true, m.now+a.hours
	m.readyAt[in.action] = m.now + a.hours + a.rest - minds.TimeEpsilon
	s.perform(m.self, in.choice, at)
	return decision
}

func (m *mind) Explain() []arenas.Reason {
	in := &m.intent
	if in.action == noAction {
		return []arenas.Reason{{Text: fmt.Sprintf("none of its %d qualified actions serves a goal or a need", m.qualified)}}
	}
	reasons := []arenas.Reason{m.describe("chose", in.choice)}
	if in.serves != nil {
		reasons = append(reasons, arenas.Reason{Text: "for the sake of " + in.serves.name, Line: in.serves.at.Line})
	}
	if in.slip {
		reasons = append(reasons, m.describe("a poor choice: the best was", m.best))
	} else if m.second.action != noAction {
		reasons = append(reasons, m.describe(fmt.Sprintf("next best of %d:", m.qualified), m.second))
	}
	return reasons
}

func (m *mind) describe(lead string, c choice) arenas.Reason {
	a, whom := &m.society.actions[c.action], ""
	if c.peer != nobody {
		whom = " (" + m.society.members[c.peer].name + ")"
	}
	return arenas.Reason{Text: fmt.Sprintf("%s %s%s, worth %.3f", lead, a.name, whom, c.score), Line: a.at.Line}
}

// Feelings works on a copy, so that watching changes nothing.
func (m *mind) Feelings(to []minds.Feeling) []minds.Feeling {
	s, values := m.society, slices.Clone(m.self.values)
	s.fade(m.self, values, max(m.now, m.self.faded))
	for i := s.firstEmotion; i < s.firstSense; i++ {
		to = append(to, minds.Feeling{Name: s.names[i], Level: values[i]})
	}
	return to
}
