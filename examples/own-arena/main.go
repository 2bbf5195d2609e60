// Own-arena is genie with one more arena, the bazaar, and a fitness delegate. It has
// every command of genie. It uses only the public API, so a copy of this folder
// builds as a module of its own, as docs/09-your-own-game.md shows.
//
//	go run . run bazaar
package main

import (
	"context"
	"os"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/cmd/cli"
	"github.com/npc-emotion-lab/genie/fitness"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args, cli.Options{Arenas: []arenas.Arena{bazaar()}, Score: profitPerMinute}))
}

// profitPerMinute divides one term by another, which a scoring table cannot.
func profitPerMinute(life fitness.Life) (fitness.Score, error) {
	const wait = 120 // seconds until the next customer
	return fitness.Score{Points: 60 * life.Events["profit"] / (life.Lifespan + wait)}, nil
}
