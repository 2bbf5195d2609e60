package eval

import "github.com/npc-emotion-lab/genie/genome"

// Begin starts a life outside any trial.
func (m *Mind) Begin(genes genome.Genome, actions int) {
	m.begin(genes, 1)
	m.actions = make([]int, actions)
}
