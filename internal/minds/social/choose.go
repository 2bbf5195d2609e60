package social

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/minds"
)

const maxPriority = 1000

// A choice is an action, with whom it concerns and what it is good for.
type choice struct {
	action, peer int
	score        float64
	serves       *named // the goal or need that gains most
	slip         bool
}

var noChoice = choice{action: noAction, peer: nobody}

// A ranking is what is kept of all the qualified actions.
type ranking struct {
	best, second, poor choice
	qualified          int
}

// choose runs You's action filter and goal filter, first for acting alone and then toward
// each candidate peer. It returns the best choice or, by the chance that "slips" gives, a
// poor one.
func (m *mind) choose(now float64) choice {
	m.ranking = ranking{best: noChoice, second: noChoice, poor: noChoice}
	m.consider(nobody, now)
	for _, peer := range m.candidatePeers(now) {
		m.consider(peer, now)
	}
	if r := &m.ranking; r.best.action != noAction && r.poor.action != noAction && m.rng.Chance(evaluateOr(m.society.slips, m.self.values, 0, 0, 1)) {
		r.poor.slip = true
		return r.poor
	}
	return m.best
}

// candidatePeers returns the current companion, the peer that it is seeking, and others of
// its ties. If there are more ties than its attention allows, it samples them by importance
// (roulette wheel).
func (m *mind) candidatePeers(now float64) []int {
	m.peers = m.peers[:0]
	add := func(peer int) {
		if peer != nobody && !slices.Contains(m.peers, peer) {
			m.peers = append(m.peers, peer)
		}
	}
	add(m.companion)
	ties, total := m.self.ties, 0.0
	weight := func(t *tie) float64 { return float64(t.importance * oneIf(now >= t.awayUntil)) }
	for i := range ties {
		total += weight(&ties[i])
		if weight(&ties[i]) > 0 && (len(ties) <= m.society.attention || ties[i].to == m.intent.peer) {
			add(ties[i].to)
		}
	}
	for draws := m.society.attention; len(ties) > m.society.attention && draws > 0; draws-- {
		left := float64(m.rng.Float() * total)
		for i := range ties {
			left -= weight(&ties[i])
			if left < 0 {
				add(ties[i].to)
				break
			}
		}
	}
	return m.peers
}

// options are the actions and goals that a member's active roles give it toward one peer.
type options struct {
	actions, ownGoals, tieGoals set
	roles                       []int
}

func (m *mind) optionsToward(v *view) options {
	o, peer := options{roles: m.active[:0]}, v.sides[1].place
	take := func(role int, goals *set) {
		o.roles = append(o.roles, role)
		o.actions.include(v.roles[role].actions)
		goals.include(v.roles[role].goals)
	}
	for _, h := range m.self.roles {
		if v.roles[h.role].during.hold(v) {
			take(h.role, &o.ownGoals)
		}
	}
	// Alone it has the undirected actions of its own roles, and toward a peer the directed ones.
	own := o.actions
	o.actions = set{}
	for index := range own.all() {
		if v.actions[index].directed == (peer != nobody) {
			o.actions.add(index)
		}
	}
	if ownRoles := len(o.roles); peer != nobody {
		for _, h := range v.sides[0].tie.roles {
			if v.roles[h.role].during.hold(v) {
				take(h.role, &o.tieGoals)
			}
		}
		if len(o.roles) == ownRoles {
			take(v.tieRole, &o.tieGoals)
		}
	}
	m.active = o.roles
	return o
}

// consider scores and ranks every action that is available toward a peer, who may be nobody.
func (m *mind) consider(peer int, now float64) {
	v := m.society.view(m.self, peer, now)
	v.updateStress()
	o := m.optionsToward(&v)
	for index := range o.actions.all() {
		a := &v.actions[index]
		if !m.isReady(&v, index) || !a.when.hold(&v) {
			continue
		}
		appeal := float64(evaluateOr(a.appeal, m.self.values, 1, 0, maxPriority) * (1 + v.valueAgreement(a, o.roles)))
		if appeal <= 0 {
			continue
		}
		if a.directed && peer == m.companion {
			appeal *= v.presence
		}
		c := choice{action: index, peer: peer}
		c.score, c.serves = m.society.predictGain(&v, index, &o)
		c.score *= appeal
		m.rank(c)
	}
}

func (m *mind) isReady(v *view, index int) bool {
	if !v.actions[index].directed {
		return v.now >= m.readyAt[index] || m.intent.action == index && v.now < m.intent.until
	}
	last := v.sides[0].tie.memoryOf(ofDid, index)
	return last == nil || v.now >= last.at+v.actions[index].hours+v.actions[index].rest-minds.TimeEpsilon
}

// valueAgreement is how well an action agrees with the values of some roles.
func (d *Design) valueAgreement(a *action, roles []int) (sum float64) {
	for _, stance := range a.values {
		for _, role := range roles {
			for _, value := range d.roles[role].values {
				if value.index == stance.index {
					sum += float64(value.amount * stance.amount)
				}
			}
		}
	}
	return sum
}

// predictGain tries an action out on copies, and sums how much nearer it brings each goal and need.
func (s *Society) predictGain(v *view, index int, o *options) (gain float64, serves *named) {
	after := *v
	for i := range after.sides {
		scratch := &s.scratch[i]
		copy(scratch.values, v.sides[i].values)
		after.sides[i].values, after.sides[i].tie = scratch.values, scratch.tie.copyOf(v.sides[i].tie)
	}
	before, values := v.sides[0].values, after.sides[0].values
	for _, c := range s.actions[index].expects {
		values[c.index] = clamp(values[c.index]+c.amount, s.ranges[c.index].Min, s.ranges[c.index].Max)
	}
	after.applyAction(index)
	most := 0.0
	count := func(aim *named, by float64) {
		gain += float64(by)
		if by > most {
			most, serves = by, aim
		}
	}
	for i := range s.needs {
		// Squares make the worse of two stresses the more urgent.
		was, is := before[s.firstStress+i], values[s.firstStress+i]
		count(&s.needs[i].named, s.needs[i].weight*(float64(was*was)-float64(is*is)))
	}
	goals := o.ownGoals
	goals.include(o.tieGoals)
	for i := range goals.all() {
		g, weight := &s.goals[i], 1.0
		if !o.ownGoals.has(i) {
			weight = v.sides[0].tie.importance
		}
		if nearer := g.wants.gap(v) - g.wants.gap(&after); nearer != 0 {
			count(&g.named, weight*nearer*evaluateOr(g.priority, before, 1, 0, maxPriority))
		}
	}
	return gain, serves
}

// rank keeps the two best choices with a positive score. It also keeps one of those other
// than the best, drawn uniformly by reservoir sampling, as the poor choice.
func (m *mind) rank(c choice) {
	r := &m.ranking
	r.qualified++
	if c.score > r.best.score {
		r.best, c = c, r.best
	}
	if c.score > r.second.score {
		r.second = c
	}
	if others := r.qualified - int(oneIf(r.best.action != noAction)); c.action != noAction && m.rng.Intn(others) == 0 {
		r.poor = c
	}
}
