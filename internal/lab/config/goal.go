package config

import (
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// The defaults and limits of a goal.
const (
	DefaultGoalVariety  = 0.8
	DefaultGoalEpisodes = 300
	// goalFreshEpisodes replace a preset's, which are too few to tell whether a win rate was held.
	goalFreshEpisodes = 2000
	LeastGoalWinRate  = 0.01
	// MaxGoalPopulation bounds the choice of survivors, which compares each member with each child.
	MaxGoalPopulation = 500
)

// readGoal takes an empty value for a missing one, so that an override can remove a goal or a part of it.
func (r *reader) readGoal(file *document.Node) {
	node := file.Get("goal")
	if !r.OK(node.Only("win_rate", "variety", "episodes")) || node == nil {
		return
	}
	node = node.Clone()
	node.Children = slices.DeleteFunc(node.Children, func(key *document.Node) bool { return key.Kind == document.Empty })
	if len(node.Children) == 0 {
		return
	}
	r.Goal = &result.Goal{Variety: DefaultGoalVariety}
	r.readRate(&r.Goal.Variety, node.Get("variety"))
	episodes := DefaultGoalEpisodes
	r.Whole(&episodes, node.Get("episodes"), 1, MaxEpisodes)
	if winRate := node.Get("win_rate"); winRate != nil {
		r.readRate(&r.Goal.WinRate, winRate)
		r.GoalEpisodes = episodes
		if given := file.Get("evaluate").Get("episodes"); r.Outside == nil && (given == nil || r.layerOf(given) == presetLayer) {
			r.FreshEpisodes = max(r.FreshEpisodes, goalFreshEpisodes)
		}
		if !r.Arena.Spec.HasPlayer() {
			r.OK(winRate.Place.Errorf("the arena %s has no player, so it has no win rate to hold", r.Arena.Spec.Name))
		} else if r.Goal.WinRate < LeastGoalWinRate || r.Goal.WinRate > 1-LeastGoalWinRate {
			r.OK(winRate.Place.Errorf("a goal's win rate must be from 1%% to 99%%"))
		}
	} else if given := node.Get("episodes"); given != nil {
		r.warn(given.Place, "episodes does nothing without the goal's win_rate")
	}
	switch {
	case r.Search == RandomSearch || r.Breeding.Islands > 1:
		r.OK(node.KeyPlace.Errorf("a goal needs one population that breeds, so it cannot go with islands or with search: random"))
	case r.Population > MaxGoalPopulation:
		r.OK(r.lastGiven(file, "population", "goal").Errorf("a population of %d is past the limit of %d for a goal", r.Population, MaxGoalPopulation))
	case r.Breeding.Elites > 0 || r.Breeding.SurvivorShare > 0:
		r.warn(node.KeyPlace, "a goal chooses who survives, so elites and replacement do nothing")
	}
}

// readRate takes a share or a percentage, and leaves a value as it is if the key is missing.
func (r *reader) readRate(into *float64, node *document.Node) {
	switch {
	case node == nil:
	case node.Kind != document.Scalar:
		r.OK(node.Expected("a share, such as 0.6 or 60%"))
	default:
		value, err := input.Rate(node.Text)
		if err != nil {
			r.OK(node.Place.Errorf("%v", err))
		}
		*into = value
	}
}

func (e *Experiment) goalText() string {
	var y yamlText
	if e.Goal == nil {
		return ""
	}
	y.line("the population is held to this while it evolves", "goal:")
	if e.Goal.WinRate > 0 {
		y.line("the player's", "  win_rate: %s", number(e.Goal.WinRate))
		y.line("in each generation, at least, to measure that", "  episodes: %d", e.GoalEpisodes)
	}
	y.line("the least, as a share of generation 0's", "  variety: %s", number(e.Goal.Variety))
	return y.String()
}
