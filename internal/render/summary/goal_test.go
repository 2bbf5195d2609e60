package summary

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

func TestARunSaysWhatItHeldOrLost(t *testing.T) {
	figures := func(winRate, variety float64, episodes int) result.Figures {
		return result.Figures{
			Episodes: episodes, Metrics: map[string]float64{"player_win_rate": winRate, "variety": variety},
			Intervals: map[string][2]float64{"player_win_rate": stats.WilsonOfShare(winRate, float64(episodes))},
		}
	}
	goal := &result.Goal{WinRate: 0.6, Variety: 0.8}
	for _, c := range []struct {
		goal *result.Goal
		end  result.Figures
		want string
	}{
		{nil, figures(0.1, 0.45, 500), "add --win-rate 60%"},
		{nil, figures(0.5, 0.2, 500), "Only 40% of the variety is left. To keep more, add --min-variety"},
		{nil, figures(0.45, 0.45, 500), ""},
		{goal, figures(0.61, 0.41, 5000), "60% is met.It kept 82%"},
		{goal, figures(0.61, 0.41, 100), "seems to be met"},
		{goal, figures(0.53, 0.41, 100), "seems to be missed, at 7 points off"},
		{goal, figures(0.2, 0.41, 500), "60% is missed."},
	} {
		s := Of(&result.Summary{Plan: result.Plan{Generations: 9, Goal: c.goal}, Replicates: []result.Replicate{{Figures: c.end, Start: new(figures(0.5, 0.5, c.end.Episodes))}}})
		if got := s.winRateAdvice() + s.varietyAdvice(); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
