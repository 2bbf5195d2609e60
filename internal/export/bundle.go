// Package export takes the trees, casts and live pool of a result folder to a game engine.
//
// It works like a compiler with several back ends. [Read] builds a [Bundle], the
// intermediate form. A back end, one subpackage for each language, turns that into
// an [Export], and [Export.Write] puts it in a folder. Every export carries test
// [Vectors], with which a port checks that it agrees with the Go code.
package export

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
)

const format = 1

// SchemaFile is the JSON Schema that export.json names.
const SchemaFile = "export.schema.json"

// A Bundle is the intermediate form that every back end reads. Written as JSON, it is export.json.
type Bundle struct {
	Schema             string         `json:"$schema"`
	Format             int            `json:"format"`
	Version            string         `json:"version"`
	Arena              string         `json:"arena"`
	Source             string         `json:"source"` // run, tune or adapt
	DecisionsPerSecond float64        `json:"decisions_per_second,omitempty"`
	Emotions           []arenas.Entry `json:"emotions"`
	Senses             []arenas.Entry `json:"senses"`
	Actions            []arenas.Entry `json:"actions"`
	Events             []arenas.Entry `json:"events"`
	Classes            []Class        `json:"classes"` // sorted by name, the order in which a pool breeds them
	Chance             chance         `json:"chance"`
	Trees              []Tree         `json:"trees"`
	Moods              *Moods         `json:"moods,omitempty"`
	Scoring            Scoring        `json:"scoring"`
	Pool               Pool           `json:"pool"`
	Casts              []Cast         `json:"casts"`

	// Warnings say what the export lacks.
	Warnings []string `json:"-"`
	table    fitness.Table
	// arenaSenses counts those that come before any feelings. No exported tree reads a feeling as other than 0.
	arenaSenses int
}

// A Class is a kind of NPC.
type Class struct {
	Name   string         `json:"name"`
	About  string         `json:"about"`
	Bounds []arenas.Range `json:"bounds"`         // of each emotion
	Tree   *int           `json:"tree,omitempty"` // nil if the game must decide for it

	set genome.Set
}

// A Cast is the genomes of one difficulty.
type Cast struct {
	Name    string                     `json:"name"`
	WinRate *float64                   `json:"win_rate,omitempty"` // nil where there is no player
	Genomes map[string][]genome.Genome `json:"genomes"`
}

// PoolWinRate is the cast's place on a pool's ladder. With no player, any will do.
func (c Cast) PoolWinRate() float64 {
	if c.WinRate == nil {
		return 0.5
	}
	return *c.WinRate
}

// Pool is the options that a live pool starts from.
type Pool struct {
	WinRate  float64 `json:"win_rate"`
	Size     int     `json:"size"`
	Pace     float64 `json:"pace"`
	Turnover float64 `json:"turnover"`
}

func (b *Bundle) ladder() genome.Ladder {
	ladder := genome.Ladder{Classes: map[string]genome.Set{}}
	for _, class := range b.Classes {
		ladder.Classes[class.Name] = class.set
	}
	for _, cast := range b.Casts {
		ladder.Rungs = append(ladder.Rungs, genome.Rung{Name: cast.Name, WinRate: cast.PoolWinRate(), Cast: cast.Genomes})
	}
	return ladder
}

// chance specifies the draws of chance(p) to whoever has only the file.
type chance struct {
	Generator string   `json:"generator"`
	Steps     []string `json:"steps"`
}

var splitMix = chance{"splitmix64", []string{
	"Integers are unsigned, have 64 bits and wrap around. G is 0x9e3779b97f4a7c15.",
	"mix(z): z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9; z = (z ^ (z >> 27)) * 0x94d049bb133111eb; return z ^ (z >> 31).",
	"An NPC starts its life with state = mix(seed + G), and counts its decisions from 1.",
	"A chance takes word = mix(state + (decision * tree.draws + chance.draw + 1) * G).",
	"It is true if (word >> 11) / 2^53 is less than its probability.",
}}
