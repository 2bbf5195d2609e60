package genome_test

import (
	"fmt"
	"log"

	"github.com/npc-emotion-lab/genie/genome"
)

// A game that rewards fear breeds fearful NPCs.
func Example() {
	set := genome.FPS()
	population := set.Random(100, 1)
	for generation := range 20 {
		scored := make([]genome.Scored, len(population))
		for i, genes := range population {
			scored[i] = genome.Scored{Genome: genes, Fitness: genes[0]} // a real game would play here
		}
		children, err := genome.DefaultBreeding().Next(set, scored, 1, generation)
		if err != nil {
			log.Fatal(err)
		}
		for i, child := range children {
			population[i] = child.Genome
		}
	}
	fearful := 0
	for _, genes := range population {
		if genes[0] > 0.9 {
			fearful++
		}
	}
	fmt.Println("most are", set.Names()[0]+":", fearful > 80)
	// Output: most are afraid: true
}

// A game makes three calls. The program in examples/pool has them in a game loop.
func ExamplePool() {
	classes := genome.Ladder{Classes: map[string]genome.Set{"soldier": genome.FPS()}}
	pool, err := genome.NewPool(classes, genome.PoolOptions{WinRate: 0.6})
	if err != nil {
		log.Fatal(err)
	}
	before := pool.Status().Difficulty
	npc, err := pool.Spawn("soldier")
	if err != nil {
		log.Fatal(err)
	}
	pool.Report(npc.ID, 35)                      // it did 35 damage
	if err := pool.EndEncounter(1); err != nil { // and the player won
		log.Fatal(err)
	}
	fmt.Println(len(npc.Genome), "emotions; harder now:", pool.Status().Difficulty > before)
	// Output: 5 emotions; harder now: true
}
