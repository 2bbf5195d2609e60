// Package backstage lets features read parts of an experiment that stay out of
// the public API, where every name is frozen.
package backstage

import (
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

// Parts are those of one experiment. They must not be changed.
type Parts struct {
	Sets     []genome.Set // each class's emotions and bounds, in the plan's order
	Scoring  fitness.Table
	Feelings *feelings.Model // nil if it has none
	Moods    *moods.Table    // nil unless they are on
	// OtherMinds are the classes for which the lab decides by something other than a tree.
	OtherMinds []string
}

// Of takes an *experiments.Experiment. That package sets it, and so cannot be named here.
var Of func(experiment any) Parts
