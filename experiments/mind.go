package experiments

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// An npcMind is a class's mind as the arena meets it. Only it holds the genome.
type npcMind struct {
	minds.Mind                // nil if an outside game decides, and only reads the emotions
	tree       *dtree.Mind    // if there is one, however it is wrapped
	felt       *feelings.Mind // likewise
	plain      bool           // the tree is all there is, so it is asked directly
	emotions   []float64      // the genome, then a 0 for each absent emotion
	choices    []int          // counts the decisions for each action
	observe    func(situation *arenas.Situation, action int)
}

// newMind takes a member of a society, or nil for a mind that stands alone.
func (e *Experiment) newMind(c *class, member minds.Mind) *npcMind {
	m := &npcMind{emotions: make([]float64, len(e.emotions.Names())+len(e.absent))}
	switch {
	case member != nil:
		m.Mind = member
	case c.design != nil:
		m.Mind = c.design.NewMind()
	case c.tree != nil:
		m.tree = c.tree.NewMind(m.emotions, 0)
		m.Mind = &minds.Tree{Walker: m.tree}
	}
	m.Mind = e.withMoods(m)
	if e.feelings != nil && m.Mind != nil && !c.isSocial() {
		m.felt = e.feelings.Wrap(m.Mind)
		m.Mind = m.felt
	}
	_, m.plain = m.Mind.(*minds.Tree)
	return m
}

// become readies the mind for a life whose decisions are counted in choices.
func (m *npcMind) become(genes genome.Genome, seed uint64, choices []int) {
	copy(m.emotions, genes)
	if m.choices = choices; m.Mind != nil {
		m.Become(m.emotions)
		m.Reset(seed)
	}
}

func (m *npcMind) Notice(notice arenas.Notice) {
	if !m.plain {
		m.Mind.Notice(notice)
	}
}

func (m *npcMind) Decide(situation *arenas.Situation) (decision arenas.Decision) {
	if m.plain {
		decision.Action = m.tree.Decide(situation.Senses)
	} else {
		decision = m.Mind.Decide(situation)
	}
	if m.observe != nil {
		m.observe(situation, decision.Action)
	}
	m.choices[decision.Action]++
	return decision
}

// answer gives the action that a genome picks in each situation, with a fresh
// mind. Every genome gets the same luck. A plain tree remembers nothing, so for
// it one reset is as good as one for each.
func (m *npcMind) answer(genes genome.Genome, situations []arenas.Situation, take func(situation, action int)) {
	m.become(genes, forBank, m.choices)
	for i := range situations {
		if !m.plain {
			m.Reset(random.Derive(forBank, uint64(i)))
		}
		take(i, m.Mind.Decide(&situations[i]).Action)
	}
}
