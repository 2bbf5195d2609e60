package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
)

// A delegate can score what a table cannot: here, the share of a life spent flanking.
func Example() {
	flanking := func(life fitness.Life) (fitness.Score, error) {
		decisions := 1
		for _, count := range life.Actions {
			decisions += count
		}
		return fitness.Score{Points: float64(life.Actions["flank"]) / float64(decisions)}, nil
	}
	experiment, err := experiments.Load("fps", experiments.LoadOptions{
		Set:   []string{"population=30", "generations=8", "episodes=4", "evaluate.episodes=50"},
		Score: flanking,
	})
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "flankers")
	if err != nil {
		log.Fatal(err)
	}
	summary, err := experiment.Run(context.Background(), dir, experiments.RunOptions{})
	_ = os.RemoveAll(dir)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("tactical rose:", summary.Replicates[0].Metrics["soldier.tactical_mean"] > 0.7)
	// Output: tactical rose: true
}
