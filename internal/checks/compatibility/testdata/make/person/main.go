// Command person plays one episode of a playtest with fixed inputs, in place of a person at the page.
// Its arguments are the experiment and the playtest's folder.
package main

import (
	"cmp"
	"context"
	"log"
	"os"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

func main() {
	loader := config.Loader{BuiltIn: experiments.Arenas()}
	e, err := loader.Load(os.Args[1])
	check(err)
	p, err := playtest.Open(context.Background(), e, os.Args[2], playtest.Options{Group: "novices"})
	check(err)
	episode, err := p.Begin(1, 0)
	check(err)
	inputs := []arenas.Input{{MoveY: 1, AimY: 1}, {MoveX: 1, MoveY: 1, AimX: 4, AimY: -1}, {MoveX: 1, AimX: 1, Buttons: 1}, {MoveX: 1, MoveY: -1, AimX: 1}}
	for tick := 0; !episode.IsOver; tick++ {
		check(episode.Play(inputs[tick/15%len(inputs)]))
	}
	check(cmp.Or(episode.End(), p.Save(), p.Close()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
