package eval

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// A Mind is a class's mind as the arena meets it. Only it holds the genome.
type Mind struct {
	minds.Mind                // nil if an outside game decides, and only reads the emotions
	tree       *dtree.Mind    // if there is one, however it is wrapped
	felt       *feelings.Mind // likewise
	plain      bool           // the tree is all there is, so it is asked directly
	emotions   []float64      // the genome, then a 0 for each absent emotion

	// Each decision is added to these parts of a result. The last two may be empty.
	actions  []int
	traits   []TraitSum
	branches [][2]int
	probes   []traitProbe
	detailed bool // it has traits or branches
}

// NewMind takes a member of a society, or nil for a mind that stands alone.
func NewMind(e *config.Experiment, class int, member minds.Mind) *Mind {
	c := e.Classes[class]
	m := &Mind{emotions: make([]float64, len(e.Emotions.Names())+len(e.Absent))}
	switch {
	case member != nil:
		m.Mind = member
	case c.Design != nil:
		m.Mind = c.Design.NewMind()
	case c.Tree != nil:
		m.tree = c.Tree.NewMind(m.emotions, 0)
		m.Mind = &minds.Tree{Walker: m.tree}
	}
	if e.Moods != nil && m.tree != nil {
		m.Mind = withClock(e, e.Moods.Wrap(m.Mind, m.tree))
	}
	if e.Feelings != nil && m.Mind != nil && !c.IsSocial() {
		m.felt = e.Feelings.Wrap(m.Mind)
		m.Mind = m.felt
	}
	_, m.plain = m.Mind.(*minds.Tree)
	return m
}

// begin readies the mind for a new life.
func (m *Mind) begin(genes genome.Genome, seed uint64) {
	copy(m.emotions, genes)
	if m.Mind != nil {
		m.SetGenome(m.emotions)
		m.Reset(seed)
	}
}

// recordInto points the mind at its parts of a result.
func (m *Mind) recordInto(e *Evaluator, r *Result, slot int) {
	m.actions = r.NPCs[slot].Actions
	m.traits, m.probes = r.NPCs[slot].Traits, e.probes
	m.branches = nil
	if r.Branches != nil {
		m.branches = r.Branches[e.Experiment.Stage.Roster[slot]]
	}
	m.detailed = len(m.traits)+len(m.branches) > 0
}

// Notice implements [arenas.Mind].
func (m *Mind) Notice(notice arenas.Notice) {
	if !m.plain {
		m.Mind.Notice(notice)
	}
}

// Decide implements [arenas.Mind].
func (m *Mind) Decide(situation *arenas.Situation) (decision arenas.Decision) {
	if m.plain {
		decision.Action = m.tree.Decide(situation.Senses)
	} else {
		decision = m.Mind.Decide(situation)
	}
	if m.detailed {
		m.recordDetails(situation.Senses, decision.Action)
	}
	m.actions[decision.Action]++
	return decision
}

func (m *Mind) recordDetails(senses []float64, action int) {
	for trait := range m.traits {
		m.traits[trait].Add(m.probes[trait].ofDecision(senses, action))
	}
	if len(m.branches) > 0 {
		m.tree.Retrace(func(node int, holds bool) {
			if holds {
				m.branches[node][0]++
			} else {
				m.branches[node][1]++
			}
		})
	}
}

// Answer gives the action that a genome picks in each situation, with a fresh mind.
// Every genome gets the same random numbers. A plain tree remembers nothing, so
// for it one reset is as good as one for each.
func (m *Mind) Answer(genes genome.Genome, situations []arenas.Situation, take func(situation, action int)) {
	m.begin(genes, config.ForSituations)
	for i := range situations {
		if !m.plain {
			m.Reset(random.Derive(config.ForSituations, uint64(i)))
		}
		take(i, m.Mind.Decide(&situations[i]).Action)
	}
}
