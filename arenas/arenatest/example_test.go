package arenatest_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/arenatest"
	"github.com/npc-emotion-lab/genie/arenas/roguelike"
)

func ExampleCheck() {
	arena := roguelike.Arena()
	arena.Spec.Senses = append([]arenas.Entry{{Name: "smell"}}, arena.Spec.Senses...)
	fmt.Println(arenatest.Check(arena, arenas.Setup{}))
	// Output: smell has no About
}
