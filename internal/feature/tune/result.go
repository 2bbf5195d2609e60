package tune

import (
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// Format is the version of the files that tune writes.
const Format = 1

// A Report is the casts that were found, and how they fare.
type Report struct {
	Format   int      `json:"format"`
	Arena    string   `json:"arena"`
	Seed     uint64   `json:"seed"`
	Episodes int      `json:"episodes"` // all that were played
	Players  []Player `json:"players"`  // the experiment's is first
	// RandomVariety is that of random genomes, within the same bounds.
	RandomVariety float64 `json:"random_variety,omitzero"`
	MinVariety    float64 `json:"min_variety"`
	// GeneratedLevels is set if the figures are for a sample of the levels that the arena can make.
	GeneratedLevels bool    `json:"generated_levels"`
	Tolerance       float64 `json:"tolerance"` // at which the verdicts are judged
	// Inputs hold a hash of each thing that bears on a win rate, so that a later tune can tell what changed.
	Inputs map[string]string `json:"inputs,omitempty"`
	Change *Change           `json:"change,omitempty"` // since the tune that this one started from
	Casts  []Cast            `json:"casts"`

	// Options are those that the search used. A report that was read from a folder has none.
	Options Options `json:"-"`

	experiment *config.Experiment
	archives   []*archive
}

// A Cast is what was found for one target, with its figures against that target's player.
type Cast struct {
	Target     Target                 `json:"target"`
	Verdict    estimate.TargetVerdict `json:"verdict"`
	Needs      int                    `json:"needs,omitempty"` // the episodes with which a tolerance would likely settle an inconclusive verdict
	Met        bool                   `json:"met"`
	WinRateMet bool                   `json:"win_rate_met"`
	SecondsMet bool                   `json:"seconds_met"`
	Figures
	*Diversity // nil where the game makes every decision itself
	// Hardest and Easiest are the ends of what the archives can reach.
	Hardest    Figures               `json:"hardest"`
	Easiest    Figures               `json:"easiest"`
	Against    []Figures             `json:"against"` // in the order of the report's players
	Archetypes []behaviour.Archetype `json:"archetypes"`
	Events     map[string]float64    `json:"events,omitempty"` // the mean amount of each in a life
	// OnceEvents came at most once in a life, so their means are shares of the lives.
	OnceEvents           []string      `json:"once_events,omitempty"`
	Distinctness         *float64      `json:"distinctness,omitempty"`
	DistinctnessInterval [2]float64    `json:"distinctness_interval,omitzero"`
	Margins              *Margins      `json:"margins,omitempty"`
	Limits               []LimitResult `json:"limits,omitempty"`
	// Styles are against the target's player in each other style, which is given as the player's name.
	Styles        []Figures      `json:"styles,omitempty"`
	UntriedStyles []string       `json:"untried_styles,omitempty"`
	Levels        []LevelFigures `json:"levels,omitempty"`
	// Targets are all of them, if the cast has several. Its own target and figures are the first's, and its verdict is the worst.
	Targets []TargetResult `json:"targets,omitempty"`
	// Compromises are other casts that can be reached if those are missed, each with figures for every target.
	Compromises [][]Figures `json:"compromises,omitempty"`

	genomes   config.Cast
	selection *castSelection
	record    *behaviour.Record
	habits    *measure.Habits
}

// A TargetResult is how a cast fares against one of its targets.
type TargetResult struct {
	Target  Target                 `json:"target"`
	Verdict estimate.TargetVerdict `json:"verdict"`
	Met     bool                   `json:"met"`
	Figures
}

// LevelFigures are how a cast fares on one level.
type LevelFigures struct {
	Level int    `json:"level"` // counted from 1
	Name  string `json:"name"`
	Figures
}

// Margins are the means of those that the game reports, from 0 to 1.
type Margins struct {
	Wins   float64 `json:"wins"`
	Losses float64 `json:"losses"`
	Close  float64 `json:"close"` // the share of the episodes with a margin of a quarter or less
}

// A Diversity is how varied a cast is.
type Diversity struct {
	Variety      float64            `json:"variety"`
	VarietyRatio float64            `json:"variety_ratio"` // to the report's RandomVariety
	ClassVariety map[string]float64 `json:"class_variety"`
}

// Figures are how a cast fares against a player. Intervals are 95% ones.
type Figures struct {
	Player          string     `json:"player"`
	Episodes        int        `json:"episodes"`
	WinRate         float64    `json:"player_win_rate"`
	Interval        [2]float64 `json:"interval"`
	TimeoutRate     float64    `json:"timeout_rate"`
	Seconds         float64    `json:"episode_seconds"`
	SecondsInterval [2]float64 `json:"seconds_interval"`
	// Modelled is set if the figures are the model's, and not a count of fresh episodes.
	Modelled bool `json:"modelled,omitempty"`
}
