// Own-arena adds an arena and a fitness delegate to genie, evolves the arena's
// NPCs and plots the run. It uses only the public API, so a copy of this folder
// builds as a module of its own, as docs/own-arena.md shows.
//
//	go run . OUT [KEY=VALUE...]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/reports"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: go run . OUT [KEY=VALUE...]")
	}
	if err := evolve(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func evolve(out string, overrides []string) error {
	experiment, err := experiments.Load("bazaar", experiments.LoadOptions{
		Arenas: []arenas.Arena{bazaar()},
		Score:  profitPerMinute,
		Set:    overrides,
	})
	if err != nil {
		return err
	}
	for _, warning := range experiment.Warnings() {
		log.Println("warning:", warning)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	summary, err := experiment.Run(ctx, out, experiments.RunOptions{LastStep: func(dir string) error {
		_, err := reports.Plot(dir)
		return err
	}})
	if err != nil {
		return err
	}
	for _, sentence := range reports.Story(summary) {
		fmt.Println(sentence)
	}
	return nil
}

// profitPerMinute divides one term by another, which a scoring table cannot.
func profitPerMinute(life fitness.Life) (fitness.Score, error) {
	const wait = 120 // seconds until the next customer
	return fitness.Score{Points: 60 * life.Events["profit"] / (life.Lifespan + wait)}, nil
}
