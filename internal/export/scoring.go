package export

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/fitness"
)

// Scoring is the experiment's table, with events by position.
type Scoring struct {
	Events    []float64 `json:"events"` // the points for each unit
	PerSecond float64   `json:"per_second"`
	Bands     []Band    `json:"bands"`
	Bar       []int     `json:"bar"`
}

// A Band gives points by lifespan.
type Band struct {
	Limit     *float64 `json:"limit,omitempty"` // nil holds every life
	Inclusive bool     `json:"inclusive"`
	Points    float64  `json:"points"`
}

func scoringOf(table fitness.Table, events []string) Scoring {
	s := Scoring{Events: make([]float64, len(events)), PerSecond: table.PerSecond, Bands: []Band{}, Bar: []int{}}
	for _, term := range table.Events {
		s.Events[slices.Index(events, term.Event)] = term.Points
	}
	for _, from := range table.Bands {
		band := Band{Inclusive: from.Inclusive, Points: from.Points}
		if !math.IsInf(from.Limit, 1) {
			band.Limit = &from.Limit
		}
		s.Bands = append(s.Bands, band)
	}
	for _, event := range table.Bar {
		s.Bar = append(s.Bar, slices.Index(events, event))
	}
	return s
}

func (s Scoring) givesPoints() bool {
	return s.PerSecond != 0 || len(s.Bands) > 0 || slices.ContainsFunc(s.Events, func(points float64) bool { return points != 0 })
}
