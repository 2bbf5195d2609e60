package rpg_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/rpg"
)

func Example() {
	fmt.Println(arenas.Names(rpg.Arena().Spec.Classes))
	// Output: [minion melee mage healer]
}
