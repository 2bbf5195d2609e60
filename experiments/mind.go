package experiments

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/genome"
)

// A treeMind is a tree behind the arenas' Mind. Only it holds the genome.
type treeMind struct {
	tree     *dtree.Mind // nil if an outside game decides, and only reads the emotions
	emotions []float64   // the genome, then a 0 for each absent emotion
	choices  []int       // counts the decisions for each action
	observe  func(situation *arenas.Situation, action int)
}

func (e *Experiment) newMind(c *class) *treeMind {
	emotions := make([]float64, len(e.emotions.Names())+len(e.absent))
	if c.tree == nil {
		return &treeMind{emotions: emotions}
	}
	return &treeMind{tree: c.tree.NewMind(emotions, 0), emotions: emotions}
}

// become readies the mind for a life whose decisions are counted in choices.
func (m *treeMind) become(genes genome.Genome, seed uint64, choices []int) {
	copy(m.emotions, genes)
	if m.choices = choices; m.tree != nil {
		m.Reset(seed)
	}
}

func (m *treeMind) Reset(seed uint64) { m.tree.Reset(m.emotions, seed) }

// Notice does nothing: a tree has no memory.
func (m *treeMind) Notice(arenas.Notice) {}

func (m *treeMind) Decide(situation *arenas.Situation) arenas.Decision {
	action := m.tree.Decide(situation.Senses)
	if m.observe != nil {
		m.observe(situation, action)
	}
	m.choices[action]++
	return arenas.Decision{Action: action}
}

func (m *treeMind) Explain() []arenas.Reason {
	var reasons []arenas.Reason
	for _, step := range m.tree.Explain().Steps {
		reasons = append(reasons, arenas.Reason{Text: step.String(), Line: step.Line})
	}
	return reasons
}
