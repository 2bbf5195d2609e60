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
	surveys  []*Survey
}

// LayOut surveys each level, and has the arena lay it out.
func LayOut[L any](files []arenas.Level, leastFloor int, layOut func(*Survey) (L, error)) (*Levels[L], error) {
	if len(files) == 0 {
		return nil, input.Errorf("this arena needs a level; name one under map")
	}
	levels := &Levels[L]{}
	for _, file := range files {
		survey, err := NewSurvey(file, leastFloor)
		if err != nil {
			return nil, err
		}
		layout, err := layOut(survey)
		if err != nil {
			return nil, err
		}
		survey.Nav = nil // large, and needed no longer
		levels.Layouts, levels.surveys = append(levels.Layouts, layout), append(levels.surveys, survey)
		levels.warnings = append(levels.warnings, survey.Warnings()...)
	}
	return levels, nil
}

// Stage returns the stage that plays these levels.
func (l *Levels[L]) Stage(roster []int, warnings []string, newGame func() arenas.Game) arenas.Stage {
	return arenas.Stage{
		Roster:   roster,
		Warnings: slices.Concat(warnings, l.warnings),
		NewGame:  func() (arenas.Game, error) { return newGame(), nil },
		Levels:   len(l.surveys),
		Layout:   func(level int) []byte { return l.surveys[level].Layout() },
	}
}
