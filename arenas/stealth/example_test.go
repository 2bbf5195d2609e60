package stealth_test

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/stealth"
)

func Example() {
	fmt.Println(arenas.Names(stealth.Arena().Spec.Styles))
	// Output: [prowler ghost bruiser]
}
