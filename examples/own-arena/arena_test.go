package main

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/arenatest"
)

func TestTheBazaarKeepsTheContract(t *testing.T) {
	setup := arenas.Setup{Classes: []arenas.Class{{Name: "merchant", Like: "merchant"}}}
	if err := arenatest.Check(bazaar(), setup); err != nil {
		t.Fatal(err)
	}
}
