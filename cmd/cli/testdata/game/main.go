// Game is another module's program, which spawns an NPC, lets it decide and scores it.
package main

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	emotions := genome.FPS()
	pool := must(genome.NewPool(genome.Ladder{Classes: map[string]genome.Set{"soldier": emotions}}, genome.PoolOptions{WinRate: 0.6}))
	npc := must(pool.Spawn("soldier"))
	words := dtree.Vocabulary{Emotions: emotions.Names(), Senses: []dtree.Sense{{Name: "health", Max: 1}}, Actions: []string{"attack", "flee"}}
	tree := must(dtree.Parse("soldier.yaml", []byte("{if: health <= afraid, then: flee, else: attack}"), words))
	action := tree.NewMind(npc.Genome, 1).Decide([]float64{0})
	score := must(fitness.Table{PerSecond: 1}.Score(fitness.Life{Lifespan: 3}))
	fmt.Println(words.Actions[action], score.Points)
}
