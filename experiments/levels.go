package experiments

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
)

// Levels returns the experiment's level files, in the order that [Match.Level]
// counts them. An arena that makes its own levels has none.
func (e *Experiment) Levels() []arenas.Level {
	levels := slices.Clone(e.levels)
	for i := range levels {
		levels[i].Data = slices.Clone(levels[i].Data)
	}
	return levels
}
