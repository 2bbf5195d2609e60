//go:build integration

package export

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/genome"
)

// This file lets the tests in package export_test record far more vectors than an export carries.

func (b *Bundle) MoodVectors(lives int) []MoodVector { return b.moodVectors(lives) }

func (b *Bundle) PoolVectors(encounters, size int) ([]PoolVector, error) {
	return b.poolVectors(encounters, size)
}

// SampleDecisions shares the decisions among the classes. A few senses are not finite, as in a careless game.
func (b *Bundle) SampleDecisions(decisions int) (situations []DecisionVector) {
	for tree := range b.Trees {
		classes, s := b.classesOf(tree), b.newSampler(tree)
		for made := 0; made*len(b.Trees) < decisions; {
			at, _ := s.next()
			if s.rng.Chance(0.01) {
				at.inputs = slices.Clone(at.inputs)
				at.inputs[s.rng.Intn(len(b.Senses))] = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}[s.rng.Intn(3)]
			}
			v := b.decide(classes[len(situations)%len(classes)], at)
			situations, made = append(situations, v), made+len(v.Actions)
		}
	}
	return situations
}

// A Handover is a game that another language takes over halfway.
type Handover struct {
	Saved string       // the pool, halfway
	Calls []call       // those of the second half
	Final *genome.Pool // as the game ends in Go
}

func (b *Bundle) RecordHandover() (Handover, error) {
	r, err := b.newRecording(len(b.Casts) > 0, 20)
	if err != nil {
		return Handover{}, err
	}
	r.play(30)
	// Two NPCs come to the edge of what a pool remembers, and the second half takes the older one over it.
	spawn := func() uint64 {
		npc, err := r.pool.Spawn(b.Classes[0].Name)
		r.err = cmp.Or(r.err, err)
		return npc.ID
	}
	forgotten, remembered := spawn(), spawn()
	for range 1<<16 - 2 {
		r.pool.Report(spawn(), r.rng.Float())
	}
	var saved strings.Builder
	err = r.pool.Save(&saved)
	r.Calls = nil
	r.spawn(0)
	r.report(forgotten, 1)
	r.report(remembered, 1)
	r.play(30)
	return Handover{saved.String(), r.Calls, r.pool}, cmp.Or(err, r.err)
}
