// Package backstage lets features read parts of an experiment that stay out of
// the public API, where every name is frozen.
package backstage

import (
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// Parts are those of one experiment. They must not be changed.
type Parts struct {
	Sets     []genome.Set // each class's emotions and bounds, in the plan's order
	Scoring  fitness.Table
	Feelings *feelings.Model // nil if it has none
}

// Of takes an *experiments.Experiment. That package sets it, and so cannot be named here.
var Of func(experiment any) Parts
