package suggest

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/treesearch"
)

// An Aim is what the edits should do. Files hold these words.
type Aim string

// The aims.
const (
	Fitness Aim = "fitness"
	Harder  Aim = "harder"
	Easier  Aim = "easier"
	Variety Aim = "variety"
)

// ParseAim reads an aim in any letter case.
func ParseAim(text string) (Aim, error) {
	names := []string{string(Fitness), string(Harder), string(Easier), string(Variety)}
	if i := input.Index(names, text); i >= 0 {
		return Aim(names[i]), nil
	}
	return "", input.Errorf("%s", input.Unknown("aim", text, names))
}

// metric names the figure that an aim moves.
func (a Aim) metric() string {
	if a == Harder || a == Easier {
		return "player_win_rate"
	}
	return string(a)
}

// These limits are on shares of the episodes. Without them, the easiest ways to each aim would spoil the game:
// NPCs that hide until time runs out, or that owe their variety to some who do nothing.
const (
	maxMoreTimeouts    = 0.03
	maxDriftForVariety = 0.05 // of the player's win rate
	// maxDriftToClose is what tuning again can usually make up for.
	maxDriftToClose = 0.25
)

// The search stops short of a game that nobody can win or lose. It aims at these win rates, or from beyond them at half of what is left.
const hardest, easiest = 0.15, 0.85

// score is in units of the win rate, or the like.
func (s *session) score(c, start *treesearch.Candidate, moreVariety float64) float64 {
	const priceOfChange, penalty = 0.008, 3
	now, was := c.Tallies[0], start.Tallies[0]
	drift := math.Abs(now.WinRate() - was.WinRate())
	// A limit counts only beyond the noise, or in the first episodes it would drown the aim.
	// It aims well inside the limit, which fresh episodes must confirm.
	driftBeyond := func(limit float64) float64 {
		return max(0, drift-limit/2-0.4/math.Sqrt(float64(max(1, now.Episodes()))))
	}
	score := -float64(priceOfChange * float64(len(c.Edits)))
	for i, tally := range c.Tallies {
		score -= float64(penalty * max(0, timeoutRate(tally)-timeoutRate(start.Tallies[i])-maxMoreTimeouts/2))
	}
	switch {
	case s.options.Exploit != nil:
		return score - advantage(c.Tallies[1], now)/4 - float64(penalty*driftBeyond(maxDriftToClose))
	case s.options.For == Harder:
		return score - math.Abs(now.WinRate()-min(hardest, was.WinRate()/2))
	case s.options.For == Easier:
		return score - math.Abs(now.WinRate()-max(easiest, (1+was.WinRate())/2))
	case s.options.For == Variety:
		return score + moreVariety/2 - driftBeyond(maxDriftForVariety)/maxDriftForVariety
	}
	return score + fitnessGain(now, was)/2
}

func timeoutRate(t treesearch.Tally) float64 {
	return float64(t.Counts[arenas.TimedOut]) / float64(max(1, t.Episodes()))
}

// advantage is the exploit's over the usual player, in log odds. Unlike a gain in points,
// it does not shrink just because the NPCs got stronger or weaker, which tuning would undo.
func advantage(exploit, usual treesearch.Tally) float64 {
	logOdds := func(t treesearch.Tally) float64 { return stats.LogOdds(float64(t.Wins()+1) / float64(t.Episodes()+2)) }
	return logOdds(exploit) - logOdds(usual)
}

// fitnessGain is in standard deviations of one episode, since a scoring table may have any scale.
func fitnessGain(now, was treesearch.Tally) float64 {
	after, _ := now.Fitness.Mean()
	before, _ := was.Fitness.Mean()
	bounds, _ := was.Fitness.Interval()
	spread := (bounds[1] - before) / stats.Z95 * math.Sqrt(float64(was.Episodes()))
	if !(spread > 0) {
		spread = 1
	}
	return (after - before) / spread
}
