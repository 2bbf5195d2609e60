// Pool is a tiny game that takes its NPCs from a live pool. The player gets
// better halfway through, and the pool follows.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/npc-emotion-lab/genie/genome"
)

const angry, coward = 0, 1 // positions in the set

type goblin struct {
	genome.NPC
	health, damageDealt float64
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	// A real game would start from genome.ReadLadder, with what `genie tune` wrote.
	classes := genome.Ladder{Classes: map[string]genome.Set{"goblin": genome.Roguelike()}}
	pool, err := genome.NewPool(classes, genome.PoolOptions{WinRate: 0.6, Seed: 1})
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, aim := range []float64{0.45, 0.45, 0.7, 0.7} {
		const waves = 100
		wins := 0.0
		for range waves {
			result, err := fight(pool, aim, rng)
			if err != nil {
				return err
			}
			wins += result
			if err := pool.EndEncounter(result); err != nil {
				return err
			}
		}
		if _, err := fmt.Fprintf(out, "aim %.2f: won %.0f of %d, difficulty %.1f\n", aim, wins, waves, pool.Status().Difficulty); err != nil {
			return err
		}
		// The player quits, and comes back tomorrow.
		var saveGame bytes.Buffer
		if err := pool.Save(&saveGame); err != nil {
			return err
		}
		if pool, err = genome.RestorePool("save game", &saveGame); err != nil {
			return err
		}
	}
	return nil
}

// fight is the game loop. It returns 1 if the player wins the wave.
func fight(pool *genome.Pool, aim float64, rng *rand.Rand) (result float64, err error) {
	wave := make([]goblin, 4)
	for i := range wave {
		if wave[i].NPC, err = pool.Spawn("goblin"); err != nil {
			return 0, err
		}
		wave[i].health = 2
	}
	for health := 10.0; len(wave) > 0 && health > 0; {
		for i := range wave {
			if g := &wave[i]; rng.Float64() < 0.5-0.4*g.Genome[coward] {
				blow := 0.5 + g.Genome[angry]
				health, g.damageDealt = health-blow, g.damageDealt+blow
			}
		}
		if rng.Float64() < aim {
			wave[0].health--
		}
		if wave[0].health <= 0 {
			pool.Report(wave[0].ID, wave[0].damageDealt)
			wave = wave[1:]
		}
	}
	for _, survivor := range wave {
		pool.Report(survivor.ID, survivor.damageDealt)
	}
	if len(wave) == 0 {
		return 1, nil
	}
	return 0, nil
}
