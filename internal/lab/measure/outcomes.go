// Package measure turns episodes into figures: rates, scores, variety, archetypes and schedules.
//
// It adds results up in the order of their trials, so that sums round the same way
// every time. A rate gets a Wilson interval. A mean over lives is a ratio estimate
// with the episode as its unit, since the lives of one episode depend on each other.
package measure

import (
	"context"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// Outcomes count how some episodes ended.
type Outcomes struct {
	Counts  [arenas.TimedOut + 1]int // by outcome
	Seconds stats.Moments
}

// CountOutcomes plays the trials of a source.
func CountOutcomes(ctx context.Context, evaluator *eval.Evaluator, trials eval.Source) (Outcomes, error) {
	var outcomes Outcomes
	err := evaluator.Play(ctx, trials, outcomes.Add)
	return outcomes, err
}

// Add counts one episode.
func (o *Outcomes) Add(_ *eval.Trial, r *eval.Result) {
	o.Counts[r.Outcome]++
	o.Seconds.Add(r.Seconds)
}

// Episodes returns how many were counted.
func (o Outcomes) Episodes() int { return o.Seconds.N }

// Wins returns how many the player won.
func (o Outcomes) Wins() int { return o.Counts[arenas.PlayerWon] }

// Rate returns the share of the episodes that ended in one way.
func (o Outcomes) Rate(outcome arenas.Outcome) float64 {
	return float64(o.Counts[outcome]) / float64(o.Episodes())
}

// Interval returns the 95% interval of that rate.
func (o Outcomes) Interval(outcome arenas.Outcome) [2]float64 {
	return stats.Wilson(o.Counts[outcome], o.Episodes())
}

// outcomeMetrics names the rate of each outcome.
var outcomeMetrics = map[arenas.Outcome]string{
	arenas.PlayerWon: "player_win_rate", arenas.PlayerLost: "player_loss_rate", arenas.TimedOut: "timeout_rate",
}
