package town_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas/town"
)

func Example() {
	spec := town.Arena().Spec
	fmt.Println(spec.HasPlayer(), spec.Emotions[0].Name)
	// Output: false openness
}
