package cli_test

import (
	"context"
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/fps"
	"github.com/npc-emotion-lab/genie/cmd/cli"
)

// A real program passes os.Args, and gives the code to os.Exit.
func ExampleRun() {
	mine := fps.Arena() // stands for an arena of your own
	mine.Spec.Name = "harbour"
	code := cli.Run(context.Background(), []string{"mylab", "check", "harbour", "--set", "generations=5"}, cli.Options{Arenas: []arenas.Arena{mine}})
	fmt.Println("exit code", code)
	// Output:
	// harbour is valid. Warnings: 0.
	// It evolves soldier in the harbour arena (population 80, generations 5, replicates 1, selection truncation).
	// A run plays at least 1424 episodes.
	// Episodes watched for NPCs that jitter or are stuck: 40.
	// Next: mylab play harbour --set generations=5
	// exit code 0
}
