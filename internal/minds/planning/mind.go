package planning

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

type mind struct {
	minds.NoFeelings
	*design
	genome         []float64
	rng            random.Stream
	time           float64
	last           int    // the action of the last decision, or none
	blockedActions uint64 // the actions that have been blocked in this life
	retryAt        []float32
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
	why         endReason
}

func (d *design) NewMind() minds.Mind {
	m := &mind{design: d, retryAt: make([]float32, len(d.actions))}
	m.Reset(0)
	return m
}

func (m *mind) SetGenome(genes []float64) { m.genome = genes }

func (m *mind) Reset(seed uint64) {
	m.rng = random.New(seed)
	m.last = none
	m.blockedActions = 0
	m.Collapse()
}

func (m *mind) Collapse() { m.plan = plan{goal: none} }

func (m *mind) Decide(s *arenas.Situation) arenas.Decision {
	v := worldState{facts: m.facts, senses: s.Senses, genes: m.genome, tested: m.deeds, held: m.done}
	elapsed := s.Time - m.time
	m.time = s.Time
	isBlocked := m.last != none && m.blocked != none && s.Senses[m.blocked] != 0
	if m.goal == none {
		if isBlocked {
			m.postponeLastAction()
		}
		m.choose(&v, endReason{})
	} else if why, isOver := m.advance(&v, elapsed, isBlocked); isOver {
		m.choose(&v, why)
	} else {
		m.adoptUrgentGoal(&v, m.goal, endReason{kind: interrupted, goal: int8(m.goal)})
	}
	if m.goal == none {
		m.last = none
		return m.otherwise
	}
	m.last = m.goals[m.goal].steps[m.step].action
	return m.actions[m.last].decision
}

// postponeLastAction keeps an action that was blocked out of plans for a while.
func (m *mind) postponeLastAction() {
	m.blockedActions |= 1 << m.last
	m.retryAt[m.last] = float32(m.time + m.patience)
}

// advance moves on past the steps that are finished, and says why if the plan is over.
func (m *mind) advance(v *worldState, elapsed float64, isBlocked bool) (why endReason, isOver bool) {
	if m.arrived == none || v.senses[m.arrived] != 0 {
		m.begun, m.spent = true, m.spent+elapsed
	}
	for g := &m.goals[m.goal]; ; {
		s := &g.steps[m.step]
		a := &m.actions[s.action]
		isTimeUp, needed := m.begun && m.spent >= a.duration-minds.TimeEpsilon, s.before
		if isTimeUp && !isBlocked {
			m.done = (m.done | a.gives.yes&m.deeds) &^ a.gives.no
			v.held = v.held&^m.deeds | m.done
		}
		if m.begun {
			needed = s.during
		}
		why = endReason{goal: int8(m.goal), action: int8(s.action)}
		if v.meets(g.until) {
			return why.withKind(reached), true
		}
		if s.following != none && v.meets(g.steps[s.following].before) {
			m.step, m.begun, m.spent = s.following, false, 0
			isBlocked = false
			continue
		}
		switch fact := v.firstUnmet(needed); {
		case fact != none:
			why.fact, why.held = int8(fact), needed.no>>fact&1 != 0
			return why.withKind(invalid), true
		case isBlocked:
			m.postponeLastAction()
			return why.withKind(blocked), true
		}
		return why.withKind(timeUp), isTimeUp
	}
}

// choose takes up an urgent goal; or else the one whose plan has just failed,
// if it is still wanted; or else the most pressing that can be reached.
func (m *mind) choose(v *worldState, why endReason) {
	if why.kind == invalid || why.kind == blocked {
		failed := int(why.goal)
		if m.adoptUrgentGoal(v, failed+1, why) {
			return
		}
		if need := m.goals[failed].currentNeed(v); need > 0 && m.adoptGoal(failed, v, why, need) {
			return
		}
	}
	m.plan, v.held = plan{goal: none, why: why}, v.held&^m.deeds
	if m.adoptUrgentGoal(v, len(m.goals), why) {
		return
	}
	var needs [MaxGoals]float64
	for i := range m.goals {
		needs[i] = m.goals[i].currentNeed(v)
	}
	for {
		pressing := 0
		for i := range m.goals {
			if needs[i] > needs[pressing] {
				pressing = i
			}
		}
		if needs[pressing] == 0 || m.adoptGoal(pressing, v, why, needs[pressing]) {
			return
		}
		needs[pressing] = 0
	}
}

// currentNeed is a goal's need, or 0 if it is not wanted.
func (g *goal) currentNeed(v *worldState) float64 {
	if g.need != nil && (g.when == nil || v.holds(g.when)) {
		if need := v.value(g.need); need > 0 {
			return need
		}
	}
	return 0
}

// adoptUrgentGoal adopts the first urgent goal that has a plan, among the first so many
// goals. A goal can interrupt only a later one, so two cannot keep interrupting each other.
func (m *mind) adoptUrgentGoal(v *worldState, goals int, why endReason) bool {
	for i := range goals {
		if urgent := m.goals[i].urgent; urgent != nil && v.holds(urgent) && m.adoptGoal(i, v, why, 0) {
			m.isUrgent = true
			return true
		}
	}
	return false
}

// adoptGoal switches to a goal if it is unmet and has a plan, and reports whether it did.
func (m *mind) adoptGoal(goal int, v *worldState, why endReason, need float64) bool {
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
