package summary

import (
	"fmt"
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
)

// GoalTolerance is how far from its goal a win rate may end.
const GoalTolerance = 0.04

// GoalVerdict judges the win rate of a run's goal. It is empty if there is none.
func (s Summary) GoalVerdict() estimate.TargetVerdict {
	bounds, goal := estimate.Final("player_win_rate", s.Summary).Interval(), s.Plan.Goal
	if bounds == nil || goal == nil || goal.WinRate == 0 {
		return ""
	}
	return estimate.JudgeTarget(*bounds, goal.WinRate, GoalTolerance)
}

// winRateAdvice judges the goal's win rate or, with no such goal, says if the game has become far too hard.
func (s Summary) winRateAdvice() string {
	const farTooHard = 0.3
	c, goal := s.change("player_win_rate"), s.Plan.Goal
	bounds := c.final.Interval()
	switch {
	case bounds == nil || !s.evolved():
		return ""
	case goal == nil || goal.WinRate == 0:
		if c.final.Mean < farTooHard && c.verdict.IsClear() && c.Difference < 0 {
			return "The game has become very hard. To evolve at a difficulty of your choice, add --win-rate 60%, or another rate."
		}
		return ""
	}
	subject := fmt.Sprintf("The goal of a win rate within %.0f points of %s", 100*GoalTolerance, output.Percent(goal.WinRate, 0))
	switch s.GoalVerdict() {
	case estimate.Met:
		return subject + " is met."
	case estimate.Missed:
		return subject + " is missed. It may need more generations, or lie beyond what these emotions can reach with that variety."
	}
	side := "seems to be met"
	if miss := math.Abs(c.final.Mean - goal.WinRate); miss > GoalTolerance {
		side = fmt.Sprintf("seems to be missed, at %.0f points off", 100*miss)
	}
	return subject + " " + side + "; to be sure, resume with more replicates, or run again with more evaluate.episodes."
}

// varietyAdvice gives the share that was kept, if there is a goal or it is small.
func (s Summary) varietyAdvice() string {
	const farTooUniform = 0.6
	c := s.change("variety")
	if !s.evolved() || c.start.N == 0 || c.start.Mean == 0 {
		return ""
	}
	kept := c.end.Mean / c.start.Mean
	switch goal := s.Plan.Goal; {
	case goal != nil && goal.Variety > 0:
		return fmt.Sprintf("It kept %s of its variety, and the goal is at least %s.", output.Percent(kept, 0), output.Percent(goal.Variety, 0))
	case goal == nil && kept < farTooUniform:
		return fmt.Sprintf("Only %s of the variety is left. To keep more, add --min-variety 80%%.", output.Percent(kept, 0))
	}
	return ""
}
