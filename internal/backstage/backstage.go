// Package backstage is what genie's own features need of an experiment beyond
// the public API, where every name is frozen. The package experiments implements it.
package backstage

import (
	"context"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

// Of takes an *experiments.Experiment. That package imports this one, and so
// cannot be named here; it sets Of as it starts.
var Of func(experiment any) Experiment

// MaxWorkers limits the games that play at once.
const MaxWorkers = 1024

// A Cast is an experiments.Cast.
type Cast = map[string][]genome.Genome

// An Experiment is the far side of one. Its fields must not be changed.
type Experiment struct {
	Services
	Sets     []genome.Set // each class's emotions and bounds, in the plan's order
	Scoring  fitness.Table
	Feelings *feelings.Model // nil if it has none
	Moods    *moods.Table    // nil unless they are on
	// OtherMinds are the classes for which the lab decides by something other than a tree.
	OtherMinds []string
	// Levels are its level files, as [Match.Level] counts them. An arena that makes its own has none.
	Levels []arenas.Level
}

// Services are what an experiment does for features.
type Services interface {
	// Budget returns the fewest episodes that a run plays. NPCs that the player does not reach add to them.
	Budget() int
	// Names gives each NPC of an episode its name, if the experiment has people or a village.
	Names() []string
	// Layout returns a level, counted from 0, as it is played: in our format, with every marker placed.
	Layout(level int) ([]byte, error)
	// NewReferee returns a referee that uses that many cores, or all for 0. Close it after use.
	NewReferee(workers int) (*Referee, error)
	// PlayFixture returns the episode, counted from 0, that Play plays with that cast and those pins.
	PlayFixture(cast Cast, pin map[string]float64, episode int) (*Fixture, error)
	// Recall finds an episode of the run in a folder, even one that stopped or
	// failed. It fails if the folder no longer fits the experiment.
	Recall(ctx context.Context, dir string, options RecallOptions) (*Fixture, error)
	// CheckResume reports whether the run in a folder, if it holds one, could be resumed as this experiment.
	CheckResume(dir string) error
	// Reserve writes the experiment into a run folder without playing it, so that
	// another process can load it from there and resume it. The folder may already
	// hold this run, on the terms of a resume. For a sweep it writes the experiment
	// into the folder that holds its sweep.json, over any earlier copy.
	Reserve(dir string) error
}
