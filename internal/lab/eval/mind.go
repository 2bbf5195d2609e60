package eval

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// A Mind is a class's mind as the arena meets it. Only it holds the genome. It is
// kept small, since in a crowd most of a decision's time goes to fetching memory.
type Mind struct {
	minds.Mind                // nil if an outside game decides, and only reads the emotions
	plain      bool           // the tree is all there is, so it is asked directly
	actions    []int          // the result's count of the decisions for each
	details    *details       // nil unless more than that is wanted of a decision
	tree       *dtree.Mind    // if there is one, however it is wrapped
	felt       *feelings.Mind // likewise
	emotions   []float64      // the genome, then a 0 for each absent emotion
}

// details are where else the decisions of one slot go.
type details struct {
	*worker
	slot int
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
	if m.details != nil {
		m.details.record(m, situation, decision.Action)
	}
	m.actions[decision.Action]++
	return decision
}

func (d *details) record(m *Mind, situation *arenas.Situation, action int) {
	if d.trial.Collect&Traits != 0 {
		traits := d.result.NPCs[d.slot].Traits
		for trait := range traits {
			traits[trait].Add(d.evaluator.probes[trait].ofDecision(situation.Senses, action))
		}
	}
	if d.trial.Collect&Branches != 0 && m.tree != nil {
		taken := d.result.Branches[d.experiment.Stage.Roster[d.slot]]
		m.tree.Retrace(func(node int, holds bool) {
			if holds {
				taken[node][0]++
			} else {
				taken[node][1]++
			}
		})
	}
	switch {
	case d.trial.Situations == 0 || d.trial.Collect&PlayerSituations != 0:
	case d.trial.Collect&FeltSenses != 0 && m.felt != nil:
		d.keep(m.felt.Situation())
	default:
		d.keep(situation)
	}
	if d.observer != nil && d.observer.Action != nil {
		d.observer.Action(d.slot, situation, action)
	}
}

// keep samples the episode's situations by reservoir sampling.
func (d *details) keep(s *arenas.Situation) {
	position := d.decisions
	d.decisions++
	if position < d.trial.Situations {
		d.result.Situations = append(d.result.Situations, SlotSituation{})
	} else {
		position = int(random.At(uint64(d.trial.Seed), uint64(d.decisions)) * float64(d.decisions))
	}
	if position < d.trial.Situations {
		d.result.Situations[position] = SlotSituation{d.slot, CopySituation(s)}
	}
}

// CopySituation returns what a mind can be asked about again, once the arena has moved on.
func CopySituation(s *arenas.Situation) arenas.Situation {
	return arenas.Situation{Time: s.Time, Senses: slices.Clone(s.Senses), Nearby: slices.Clone(s.Nearby)}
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
