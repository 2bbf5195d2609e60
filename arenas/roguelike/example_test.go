package roguelike_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/roguelike"
)

func Example() {
	fmt.Println(arenas.Names(roguelike.Arena().Spec.Classes))
	// Output: [rat goblin archer ogre shaman ghost bomber]
}
