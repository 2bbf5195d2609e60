package utility

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// A lastingState is all that lasts of a mind while it is collapsed.
type lastingState struct {
	genes     []float64
	perceived []perception // for each influence
	rng       random.Stream
	time      float64
	leaf      int // of the last decision, or none
	companion arenas.Actor
	retryAt   []float32 // by node
}

// A perception is a state as it was last sensed, and how much higher it feels.
type perception struct{ sensed, bias float64 }

type mind struct {
	minds.NoFeelings
	*design
	lastingState
	expanded bool
	quirks   []quirk
	// The routine waits while an interruption runs. Each goes from its root down to a leaf.
	routine, interruption []step
	interrupter           int
	weighed               uint64    // the interruptions that have been weighed since they were granted
	scores                []float32 // by node
}

type step struct {
	node int
	left float64 // seconds
}

func (d *design) NewMind() minds.Mind {
	return &mind{
		design: d, lastingState: lastingState{perceived: make([]perception, len(d.influences)), retryAt: make([]float32, len(d.nodes))}, quirks: make([]quirk, len(d.influences)),
		routine: make([]step, 0, d.depth), interruption: make([]step, 0, d.depth), scores: make([]float32, len(d.nodes)),
	}
}

func (m *mind) SetGenome(genes []float64) { m.genes, m.expanded = genes, false }

func (m *mind) Reset(seed uint64) {
	clear(m.perceived)
	clear(m.retryAt)
	m.rng, m.leaf = random.New(seed), none
	m.dropActions()
}

func (m *mind) Collapse() {
	clear(m.quirks)
	m.expanded = false
	m.dropActions()
}

func (m *mind) dropActions() {
	m.routine, m.interruption = m.routine[:0], m.interruption[:0]
	m.weighed = 0
}

func (m *mind) Decide(s *arenas.Situation) arenas.Decision {
	if !m.expanded {
		m.drawQuirks(m.genes, m.quirks)
		m.expanded = true
	}
	elapsed := m.perceive(s)
	m.advance(m.running(), s, elapsed)
	if len(m.interruption) == 0 {
		m.routine = m.descend(m.routine, m.root, s)
	}
	m.interrupt(s)
	path := *m.running()
	if len(path) == 0 {
		m.leaf = none
		return m.idle
	}
	m.leaf = path[len(path)-1].node
	return m.nodes[m.leaf].decision
}

func (m *mind) running() *[]step {
	if len(m.interruption) > 0 {
		return &m.interruption
	}
	return &m.routine
}

// perceive applies the state modifiers. The arena never sees a gene, so they
// change how a state feels: a positive one makes rises seem larger, and falls smaller.
func (m *mind) perceive(s *arenas.Situation) (elapsed float64) {
	companion, sway := arenas.Nobody, m.modifiers.sway
	if len(s.Nearby) > 0 {
		companion = s.Nearby[0]
	}
	if m.leaf != none {
		elapsed = s.Time - m.time
	}
	if m.leaf == none || companion != m.companion { // with a new companion, a different reading is not a change
		sway = 0
	}
	kept := max(0, 1-elapsed/m.fade)
	for i := range m.perceived {
		perceived, sensed := &m.perceived[i], s.Senses[m.influences[i].sense]
		perceived.bias = float64(perceived.bias*kept) + float64(float64(sway*float64(m.quirks[i].modifier))*math.Abs(sensed-perceived.sensed))
		perceived.sensed = sensed
	}
	m.time, m.companion = s.Time, companion
	return elapsed
}

// advance ends the actions that are over, no longer granted or blocked. An action's time
// runs only once the NPC has arrived at its place.
func (m *mind) advance(path *[]step, s *arenas.Situation, elapsed float64) {
	if m.arrived != none && s.Senses[m.arrived] == 0 {
		elapsed = 0
	}
	isBlocked := m.leaf != none && m.blocked != none && s.Senses[m.blocked] != 0
	steps, lasting := *path, len(*path)
	for i := range steps {
		steps[i].left -= elapsed
		if !m.nodes[steps[i].node].isGranted(s.Senses) {
			lasting, isBlocked = min(lasting, i), false
		} else if steps[i].left < minds.TimeEpsilon {
			lasting = min(lasting, i)
		}
	}
	if isBlocked {
		m.retryAt[m.leaf], lasting = float32(s.Time+m.patience), max(0, min(lasting, len(steps)-1))
	}
	if lasting < len(steps) {
		for lasting > 0 && (m.nodes[steps[lasting-1].node].maxDuration == 0 || !m.isAvailable(steps[lasting-1].node, s)) {
			lasting--
		}
		*path = steps[:lasting]
		if lasting > 0 {
			*path = m.descend(*path, none, s)
		}
	}
}

// descend extends a path down to a leaf. An empty path starts from root, unless nothing
// there is available.
func (m *mind) descend(path []step, root int, s *arenas.Situation) []step {
	if len(path) == 0 {
		if !m.isAvailable(root, s) {
			return path
		}
		path = append(path, m.start(root))
	}
	for n := &m.nodes[path[len(path)-1].node]; len(n.children) > 0; n = &m.nodes[path[len(path)-1].node] {
		path = append(path, m.start(m.choose(n.children, s)))
	}
	return path
}

func (m *mind) start(node int) step {
	n := &m.nodes[node]
	if n.maxDuration == 0 && len(n.children) > 0 {
		return step{node, math.Inf(1)}
	}
	return step{node, n.minDuration + float64(m.rng.Float()*(n.maxDuration-n.minDuration))}
}

// interrupt weighs each interruption once, when it becomes granted, against the routine's
// top-level action.
func (m *mind) interrupt(s *arenas.Situation) {
	for i, node := range m.interruptions {
		bit := uint64(1) << i
		if !m.nodes[node].isGranted(s.Senses) {
			m.weighed &^= bit
			continue
		}
		if m.weighed&bit != 0 || len(m.interruption) > 0 && m.interrupter <= i {
			continue
		}
		m.weighed |= bit
		m.scores[node] = m.score(node, s)
		if m.isAvailable(node, s) && (m.nodes[node].urgent || len(m.routine) < 2 || m.scores[node] > m.score(m.routine[1].node, s)) {
			m.interruption, m.interrupter = m.descend(m.interruption[:0], node, s), i
		}
	}
}
