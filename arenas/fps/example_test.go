package fps_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/fps"
)

func Example() {
	fmt.Println(arenas.Names(fps.Arena().Spec.Styles))
	// Output: [balanced rusher sniper]
}
