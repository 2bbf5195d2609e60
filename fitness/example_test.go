package fitness_test

import (
	"fmt"
	"log"

	"github.com/npc-emotion-lab/genie/fitness"
)

// The paper's idea for a shooter: live long, but do not kill the player.
func Example() {
	table := fitness.Table{
		Events:    []fitness.Term{{Event: "damage", Points: 0.1}},
		PerSecond: 1,
		Bar:       []string{"kill_player"},
	}
	score, err := table.Score(fitness.Life{Lifespan: 12, Events: map[string]float64{"damage": 30, "kill_player": 1}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", score)
	// Output: {Points:15 Barred:true}
}
