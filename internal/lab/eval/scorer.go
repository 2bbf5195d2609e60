package eval

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A scorer scores lives by the experiment's delegate, or else by its table.
type scorer struct {
	delegate fitness.Delegate
	life     fitness.Life // reused
	// Filling a life's maps is slow, and no other core helps, so a table is given only what it reads.
	events      []int
	withActions bool
}

func newScorer(e *config.Experiment) scorer {
	s := scorer{delegate: e.Delegate, withActions: e.Delegate != nil, life: fitness.Life{Events: map[string]float64{}, Actions: map[string]int{}}}
	if s.delegate == nil {
		s.delegate = e.Scoring.Score
	}
	for event, entry := range e.Arena.Spec.Events {
		isScored := slices.ContainsFunc(e.Scoring.Events, func(term fitness.Term) bool { return term.Event == entry.Name })
		if e.Delegate != nil || isScored || slices.Contains(e.Scoring.Bar, entry.Name) {
			s.events = append(s.events, event)
		}
	}
	return s
}

func (s *scorer) score(e *config.Experiment, r *Result, slot int) (score fitness.Score, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the scoring delegate crashed: %v", cause)
		}
	}()
	life := &r.Lives[slot]
	s.life.Class = e.Classes[e.Stage.Roster[slot]].Name
	s.life.Lifespan, s.life.Outcome = life.Lifespan, r.Outcome
	for _, event := range s.events {
		s.life.Events[e.Arena.Spec.Events[event].Name] = life.Events[event]
	}
	if s.withActions {
		for action, count := range r.NPCs[slot].Actions {
			s.life.Actions[e.Arena.Spec.Actions[action].Name] = count
		}
	}
	if score, err = s.delegate(s.life); err == nil && !IsSummable(score.Points) {
		err = fmt.Errorf("the scoring delegate gave %v points; a score must be finite, and within ±1e100", score.Points)
	}
	return score, err
}
