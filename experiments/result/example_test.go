package result_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/experiments/result"
)

func ExampleSummary_Values() {
	summary := result.Summary{Replicates: []result.Replicate{
		{Figures: result.Figures{Metrics: map[string]float64{"player_win_rate": 0.58}}},
		{Figures: result.Figures{Metrics: map[string]float64{"player_win_rate": 0.61}}},
	}}
	fmt.Println(summary.Values("player_win_rate"))
	// Output: [0.58 0.61]
}
