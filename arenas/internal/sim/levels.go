package sim

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Levels are an experiment's levels, each laid out as an arena's type L.
type Levels[L any] struct {
	Layouts  []L
	warnings []string
	readers  []*LevelReader
}

// LayOut surveys each level, and has the arena lay it out.
func LayOut[L any](files []arenas.Level, minFloor int, layOut func(*LevelReader) (L, error)) (*Levels[L], error) {
	if len(files) == 0 {
		return nil, input.Errorf("this arena needs a level; name one under map")
	}
	levels := &Levels[L]{}
	for _, file := range files {
		reader, err := NewLevelReader(file, minFloor)
		if err != nil {
			return nil, err
		}
		layout, err := layOut(reader)
		if err != nil {
			return nil, err
		}
		reader.Nav = nil // large, and needed no longer
		levels.Layouts, levels.readers = append(levels.Layouts, layout), append(levels.readers, reader)
		levels.warnings = append(levels.warnings, reader.Warnings()...)
	}
	return levels, nil
}

// Stage returns the stage that plays these levels.
func (l *Levels[L]) Stage(roster []int, warnings []string, newGame func() arenas.Game) arenas.Stage {
	return arenas.Stage{
		Roster:   roster,
		Warnings: slices.Concat(warnings, l.warnings),
		NewGame:  func() (arenas.Game, error) { return newGame(), nil },
		Levels:   len(l.readers),
		Layout:   func(level int) []byte { return l.readers[level].Layout() },
	}
}
