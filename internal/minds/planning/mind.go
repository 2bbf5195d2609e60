package planning

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

type mind struct {
	minds.Unmoved
	*design
	genome       []float64
	luck         random.Stream
	time         float64
	last         int    // the action of the last decision, or none
	shunned      uint64 // the actions that have been blocked in this life
	shunnedUntil []float32
	plan
}

// A plan is the way to one goal, and how far along it the mind is.
type plan struct {
	goal        int // or none
	first, step int
	begun       bool    // the step has got to its place
	spent       float64 // the seconds since
	done        uint64  // the deeds, which last as long as the goal
	need, cost  float64 // when it was made
	isUrgent    bool
	why         cause
}

func (d *design) NewMind() minds.Mind {
	m := &mind{design: d, shunnedUntil: make([]float32, len(d.actions))}
	m.Reset(0)
	return m
}

func (m *mind) Become(genes []float64) { m.genome = genes }

func (m *mind) Reset(seed uint64) {
	m.luck = random.New(seed)
	m.last = none
	m.shunned = 0
	m.Collapse()
}

func (m *mind) Collapse() { m.plan = plan{goal: none} }

func (m *mind) Decide(s *arenas.Situation) arenas.Decision {
	v := view{facts: m.facts, senses: s.Senses, genes: m.genome, tested: m.deeds, held: m.done}
	elapsed := s.Time - m.time
	m.time = s.Time
	isBlocked := m.last != none && m.blocked != none && s.Senses[m.blocked] != 0
	if m.goal == none {
		if isBlocked {
			m.shunLast()
		}
		m.choose(&v, cause{})
	} else if why, isOver := m.follow(&v, elapsed, isBlocked); isOver {
		m.choose(&v, why)
	} else {
		m.takeUrgent(&v, m.goal, cause{kind: interrupted, goal: int8(m.goal)})
	}
	if m.goal == none {
		m.last = none
		return m.otherwise
	}
	m.last = m.goals[m.goal].steps[m.step].action
	return m.actions[m.last].decision
}

func (m *mind) shunLast() {
	m.shunned |= 1 << m.last
	m.shunnedUntil[m.last] = float32(m.time + m.patience)
}

// follow moves on past the steps that are finished, and says why if the plan is over.
func (m *mind) follow(v *view, elapsed float64, isBlocked bool) (why cause, isOver bool) {
	if m.arrived == none || v.senses[m.arrived] != 0 {
		m.begun, m.spent = true, m.spent+elapsed
	}
	for g := &m.goals[m.goal]; ; {
		s := &g.steps[m.step]
		a := &m.actions[s.action]
		isTimeUp, needed := m.begun && m.spent >= a.duration-minds.Instant, s.before
		if isTimeUp && !isBlocked {
			m.done = (m.done | a.gives.yes&m.deeds) &^ a.gives.no
			v.held = v.held&^m.deeds | m.done
		}
		if m.begun {
			needed = s.during
		}
		why = cause{goal: int8(m.goal), action: int8(s.action)}
		if v.meets(g.until) {
			return why.of(reached), true
		}
		if s.following != none && v.meets(g.steps[s.following].before) {
			m.step, m.begun, m.spent = s.following, false, 0
			isBlocked = false
			continue
		}
		switch fact := v.broken(needed); {
		case fact != none:
			why.fact, why.held = int8(fact), needed.no>>fact&1 != 0
			return why.of(invalid), true
		case isBlocked:
			m.shunLast()
			return why.of(blocked), true
		}
		return why.of(timeUp), isTimeUp
	}
}

// choose takes up an urgent goal; or else the one whose plan has just failed,
// if it is still wanted; or else the most pressing that can be reached.
func (m *mind) choose(v *view, why cause) {
	if why.kind == invalid || why.kind == blocked {
		failed := int(why.goal)
		if m.takeUrgent(v, failed+1, why) {
			return
		}
		if need := m.goals[failed].pressure(v); need > 0 && m.take(failed, v, why, need) {
			return
		}
	}
	m.plan, v.held = plan{goal: none, why: why}, v.held&^m.deeds
	if m.takeUrgent(v, len(m.goals), why) {
		return
	}
	var needs [MaxGoals]float64
	for i := range m.goals {
		needs[i] = m.goals[i].pressure(v)
	}
	for {
		pressing := 0
		for i := range m.goals {
			if needs[i] > needs[pressing] {
				pressing = i
			}
		}
		if needs[pressing] == 0 || m.take(pressing, v, why, needs[pressing]) {
			return
		}
		needs[pressing] = 0
	}
}

// pressure is a goal's need, or 0 if it is not wanted.
func (g *goal) pressure(v *view) float64 {
	if g.need != nil && (g.when == nil || v.is(g.when)) {
		if need := v.value(g.need); need > 0 {
			return need
		}
	}
	return 0
}

// takeUrgent tries the first so many goals. Only an earlier goal breaks off a later one, so two cannot take turns.
func (m *mind) takeUrgent(v *view, goals int, why cause) bool {
	for i := range goals {
		if urgent := m.goals[i].urgent; urgent != nil && v.is(urgent) && m.take(i, v, why, 0) {
			m.isUrgent = true
			return true
		}
	}
	return false
}

// take leaves the present plan as it is unless the goal is unmet and has a plan.
func (m *mind) take(goal int, v *view, why cause, need float64) bool {
	g, done := &m.goals[goal], m.done
	if goal != m.goal {
		done = 0
	}
	v.held = v.held&^m.deeds | done
	if v.meets(g.until) {
		return false
	}
	first, cost := m.search(g, v)
	if first != none {
		m.plan = plan{goal: goal, first: first, step: first, done: done, need: need, cost: cost, why: why}
	}
	return first != none
}
